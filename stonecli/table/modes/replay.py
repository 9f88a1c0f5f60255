"""Moves about the games of a list, and about their variations."""

from collections.abc import Iterable
from itertools import count, takewhile

from stonecli.batch.driver import Judged
from stonecli.rules.turns import Turn
from stonecli.table import wording
from stonecli.table.commands import ActionRefused, command, typed_number
from stonecli.table.game_list import GameList
from stonecli.table.modes.board import TurnBoard
from stonecli.table.record_tree import RecordTree
from stonecli.table.saving.files import SaveFile
from stonecli.table.saving.notes import Notebook
from stonecli.table.tree import Node
from stonecli.words import counted

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)  # turns a second
_SECONDS_BETWEEN_ROUNDS = 6  # in which to read the question


class UnknownRules(ActionRefused):
    """A game cannot be shown, because its record does not settle what the rules are."""

    def __init__(self, number: int, judged: Judged) -> None:
        super().__init__(f"game {number} cannot be shown: {judged.verdict.problems[0].message}")
        self.judged = judged


class Replay(TurnBoard):
    """Has one game of a list open. A person finds their earlier notes on it, and a script not."""

    tree: RecordTree

    def __init__(self, games: GameList, number: int, has_person: bool) -> None:
        super().__init__()
        self.games = games
        self.has_person = has_person
        self.speed: float = 1
        self.listed: list[int] = []  # the games as the list that led here has them
        self._plays_on = False
        self._line: list[Node] = []  # empty if it has to be worked out again
        self._branches: list[Node] = []  # the first turn of each variation that leads here
        self.open(number)

    # The games.

    def open(self, number: int) -> None:
        """Opens a game of the list, counting from 1, at its start."""
        games = self.games
        if not games.has(number):
            held = f"the input holds {counted(len(games), 'game')}"
            raise ActionRefused(
                f"there is no game {number}: {held if number else 'the first is 1'}"
            )
        judged = games.game(number)
        if judged.verdict.game is None:
            raise UnknownRules(number, judged)
        first = last = number
        while self._goes_on_match(first):
            first -= 1
        is_round = wording.match_round(judged.verdict.record.tag) is not None  # even if unnumbered
        while is_round and self._goes_on_match(last + 1):
            last += 1
        if first not in games.notebooks:
            rounds = [*map(games.game, range(first, last + 1))]
            games.notebooks[first] = Notebook(rounds, self.has_person)
            self.notices += games.notebooks[first].bring_back()
        self.number, self.judged = number, judged
        self.notebook, self._round = games.notebooks[first], number - first
        self._replace_tree(self.notebook.trees[self._round])

    def _replace_tree(self, tree: RecordTree) -> None:
        self.tree = self.notebook.trees[self._round] = tree
        self._line.clear()
        self._show(tree.root)

    def _goes_on_match(self, number: int) -> bool:
        """Whether a game is a later round of the same match as the game before it."""
        if number < 2 or not self.games.has(number):
            return False
        following = self.games.game(number)
        if wording.match_round(following.verdict.record.tag) in (None, "1"):
            return False
        before = self.games.game(number - 1)
        return (
            following.file == before.file
            and bool(before.verdict.game and following.verdict.game)
            and wording.match_round(before.verdict.record.tag) is not None
        )

    def _require_other_games(self) -> None:
        if not self.games.has(2):
            raise ActionRefused("the input holds 1 game")

    @command("game", argument="[N]", label="Next game", key="c-down")
    def open_next(self, number: str) -> None:
        """open the next game of the input, or game N"""
        self.open(typed_number(number) if number else self._neighbour(1))

    @command("previous", label="Previous game", key="c-up", needs=_require_other_games)
    def open_previous(self) -> None:
        """open the game before this one"""
        self.open(self._neighbour(-1))

    def _neighbour(self, step: int) -> int:
        """It passes over any game that cannot be shown."""
        numbers: Iterable[int] = count(self.number + step, step)
        if self.number in (listed := self.listed[::step]):
            numbers = listed[listed.index(self.number) + 1 :]
        for number in takewhile(self.games.has, numbers):
            if self.games.game(number).verdict.game:
                return number
        raise ActionRefused(f"this is the {'last' if step > 0 else 'first'} game")

    @property
    def files(self) -> list[SaveFile]:
        return [notebook.file for notebook in self.games.notebooks.values()]

    # The turns.

    @property
    def line(self) -> list[Node]:
        return self._line

    def _show(self, node: Node) -> None:
        tree = self.tree
        tree.go(node)
        line, since = self._line, self._branches[-1].index if self._branches else 0
        if not (since <= node.index < len(line) and line[node.index] is node):
            self._line = [*tree.path, *node.onward()]
            self._branches = [each for each in tree.path if each.starts_variation]
        self.first_stone, self._plays_on = None, False
        self.showings += 1

    def _meaning_of(self, line: str) -> str:
        return f"turn {line}" if line.isdecimal() else super()._meaning_of(line)

    @property
    def _round_follows(self) -> bool:
        return self.tree.at_end and self._round + 1 < len(self.notebook.trees)

    @property
    def _can_go_forward(self) -> bool:
        return bool(self.tree.node.next) or self._round_follows

    def forward(self, turns: str = "") -> None:
        if self._round_follows:
            self.open(self.number + 1)
        else:
            super().forward(turns)

    def go_to(self, number: str) -> None:
        """An illegal turn, or one after it, leads to the fault."""
        legal, written = self.tree.end.index, len(self.tree.verdict.record.moves)
        if not self._branches and legal < typed_number(number) <= written:
            self.end()
        else:
            super().go_to(number)

    def _require_variations(self) -> None:
        if not self.tree.variations:
            raise ActionRefused("this turn has no variation")

    @command(
        "variation", "v", argument="[N]", label="Variation", key="down", needs=_require_variations
    )
    def enter_variation(self, number: str) -> None:
        """enter a variation of this turn"""
        variations, index = self.tree.variations, typed_number(number or "1") - 1
        if index not in range(len(variations)):
            raise ActionRefused(f"this turn has {counted(len(variations), 'variation')}")
        first = variations[index]
        if not first.played and first.parent and isinstance(first.step, Turn):
            (before := self.tree.twin()).go(first.parent)
            raise ActionRefused(f"that variation is illegal: {before.refusal(first.step)}")
        self._show(first)

    def _require_branch(self) -> None:
        if not self._branches:
            raise ActionRefused("this is the main line")

    @command("leave", "l", label="Leave", key="up", needs=_require_branch)
    def leave_variation(self) -> None:
        """leave the variation"""
        first = self._branches[-1]
        assert first.parent
        self._show(first.parent.next or first.parent)

    @property
    def progress(self) -> str:
        depth = len(self._branches)
        if depth > 1:
            return f"{super().progress}, variation {depth} deep"
        return f"{super().progress}, in a variation" if depth else super().progress

    # Autoplay.

    @command("all", "a", "auto", label="Auto", key="f5")
    def toggle_autoplay(self) -> None:
        """play through the rest of the game, or stop"""
        if self._plays_on:
            self._plays_on = False
        elif self._can_go_forward:
            self.tick()
        elif self.full_screen:
            self.start()
            self._plays_on = self._can_go_forward

    @command("speed", label="Speed", screen_only=True)
    def change_speed(self) -> None:
        """play through faster, and after the fastest slowly"""
        self.speed = next((speed for speed in _SPEEDS if speed > self.speed), _SPEEDS[0])
        self.notify(f"Auto plays {self.speed:g} turns a second.")

    @property
    def pause(self) -> float | None:
        if not self._plays_on:
            return None
        return _SECONDS_BETWEEN_ROUNDS if self._round_follows else 1 / self.speed

    def tick(self) -> None:
        self.forward()
        self._plays_on = self._can_go_forward

    def on_typing(self, text: str) -> None:
        self._plays_on = False  # or a comment would land on a later turn

    def cancel(self) -> bool:
        was_playing, self._plays_on = self._plays_on, False
        return super().cancel() or was_playing
