"""Moves about the games of a list, with no terminal in it."""

from stonecli.batch.driver import Judged
from stonecli.replay import wording
from stonecli.replay.cursor import Cursor
from stonecli.replay.game_list import GameList
from stonecli.rules.turns import Point
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.words import counted


class UnknownRules(ActionRefused):
    """A game cannot be shown, because its record does not settle what the rules are."""

    def __init__(self, number: int, judged: Judged) -> None:
        super().__init__(f"game {number} cannot be shown: {judged.verdict.problems[0].message}")
        self.judged = judged


class ReplayController(Controller):
    """Has one game of a list open: `number` says which, and `cursor` is the place in it."""

    def __init__(self, games: GameList, number: int = 1) -> None:
        super().__init__()
        self.games = games
        self.open(number)

    def _arrived(self) -> None:
        """Is called whenever the cursor has moved."""

    def open(self, number: int) -> None:
        """Opens a game of the list, counting from 1, at its start."""
        if number < 1:
            raise ActionRefused(f"there is no game {number}: they count from 1")
        if not self.games.has(number):
            held = counted(len(self.games), "game")
            raise ActionRefused(f"there is no game {number}: the input holds {held}")
        judged = self.games.game(number)
        if judged.verdict.game is None:
            raise UnknownRules(number, judged)
        self.number = number
        self.judged = judged
        self.cursor = Cursor(judged.verdict)
        self._arrived()

    def open_neighbour(self, step: int) -> None:
        """Opens the next game (1) or the previous one (-1), passing any that cannot be shown."""
        number = self.number + step
        while self.games.has(number) and self.games.game(number).verdict.game is None:
            number += step
        if not self.games.has(number):
            raise ActionRefused(f"this is the {'last' if step > 0 else 'first'} game")
        self.open(number)

    @property
    def round_follows(self) -> bool:
        """Whether the cursor is at the end of a round, and the match has another."""
        cursor = self.cursor
        if cursor.depth or not cursor.at_end or wording.match_round(cursor.record) is None:
            return False
        return self._goes_on_match(self.number + 1)

    @property
    def match_numbers(self) -> range:
        """The numbers in the list of this match's rounds, or else of this one game."""
        first = last = self.number
        while self._goes_on_match(first):
            first -= 1
        while self._goes_on_match(last + 1):
            last += 1
        return range(first, last + 1)

    def _goes_on_match(self, number: int) -> bool:
        """Whether a game is a later round of the same match as the game before it."""
        if number < 2 or not self.games.has(number):
            return False
        before, following = self.games.game(number - 1), self.games.game(number)
        return (
            wording.match_round(before.verdict.record) is not None
            and following.file == before.file
            and following.verdict.game is not None
            and wording.match_round(following.verdict.record) not in (None, "1")
        )

    @property
    def can_go_forward(self) -> bool:
        return not self.cursor.at_end or self.round_follows

    def forward(self, turns: int = 1) -> None:
        """Steps forward or, from the end of a round, opens the next."""
        if not self.can_go_forward:
            raise ActionRefused(f"this is the end of the {self._line_name}")
        if self.cursor.at_end:
            self.open(self.number + 1)
        else:
            self.cursor.step(turns)
            self._arrived()

    def back(self, turns: int = 1) -> None:
        cursor = self.cursor
        if cursor.turn > cursor.line.shared_turns:
            cursor.step(-turns)
        elif cursor.depth:  # a variation without one legal turn
            cursor.leave()
        else:
            raise ActionRefused("this is the start of the game")
        self._arrived()

    def start(self) -> None:
        self.cursor.leave_all()
        self.go_to(0)

    def end(self) -> None:
        self.go_to(self.cursor.last_turn)

    def go_to(self, turn: int) -> None:
        """Goes to a turn of this line. An illegal turn, or one after it, leads to the fault."""
        written = len(self.cursor.moves)
        if turn > written:
            raise ActionRefused(
                f"there is no turn {turn}: the {self._line_name} has {counted(written, 'turn')}"
            )
        self.cursor.go_to(turn)
        self._arrived()

    def go_to_stone(self, point: Point) -> None:
        """Goes back to the turn that last used a point."""
        history = enumerate(self.cursor.game.history, 1)
        self.go_to(
            max((turn for turn, played in history if point in played.turn.points), default=0)
        )

    def enter_variation(self, number: int = 1) -> None:
        """Enters one of this turn's variations, counting from 1."""
        variations = self.cursor.variations
        if not variations:
            raise ActionRefused("this turn has no variation")
        if not 1 <= number <= len(variations):
            raise ActionRefused(f"this turn has {counted(len(variations), 'variation')}")
        self.cursor.enter(variations[number - 1])
        self._arrived()

    def leave_variation(self) -> None:
        if not self.cursor.depth:
            raise ActionRefused("this is the main line")
        self.cursor.leave()
        self._arrived()

    @property
    def _line_name(self) -> str:
        return "variation" if self.cursor.depth else "game"
