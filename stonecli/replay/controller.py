"""The replayer's controller. It has no terminal in it: line mode and the screen both drive it."""

from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.replay import story
from stonecli.replay.cursor import Cursor
from stonecli.replay.game_list import GameList
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.notices import Refused
from stonecli.words import counted


class Unplayable(Refused):
    """A game whose rules are not known."""

    def __init__(self, number: int, judged: Judged) -> None:
        super().__init__(f"game {number} cannot be shown: {judged.verdict.problems[0].message}")
        self.judged = judged


class Position(NamedTuple):
    """What the table needs to play on from a place in a record."""

    rules: Rules
    turns: list[Turn]
    names: tuple[str | None, ...]


class ReplayController:
    """One game of a shelf is open, and `cursor` is the place in it."""

    def __init__(self, shelf: GameList, number: int = 1) -> None:
        self.shelf = shelf
        self.open(number)

    def open(self, number: int) -> None:
        if not self.shelf.has(number):
            held = f"the input holds {counted(len(self.shelf.entries), 'game')}"
            raise Refused(
                f"there is no game {number}: {held if number > 0 else 'they count from 1'}"
            )
        judged = self.shelf.game(number)
        if judged.verdict.game is None:
            raise Unplayable(number, judged)
        self.number, self.judged, self.cursor = number, judged, Cursor(judged.verdict)

    @property
    def round_follows(self) -> bool:
        """Whether the cursor is at the end of a round, and the match has another."""
        cursor = self.cursor
        if cursor.depth or not cursor.at_end or story.match_round(cursor.record) is None:
            return False
        if not self.shelf.has(self.number + 1):
            return False
        file, _, verdict = self.shelf.game(self.number + 1)
        continues = story.match_round(verdict.record) not in (None, "1")
        return continues and file == self.judged.file and verdict.game is not None

    @property
    def can_go_on(self) -> bool:
        return not self.cursor.at_end or self.round_follows

    def forward(self, turns: int = 1) -> None:
        if not self.can_go_on:
            raise Refused(f"this is the end of the {'variation' if self.cursor.depth else 'game'}")
        if self.cursor.at_end:
            self.open(self.number + 1)
        else:
            self.cursor.step(turns)

    def back(self, turns: int = 1) -> None:
        cursor = self.cursor
        if cursor.turn > cursor.branch.shared:
            cursor.step(-turns)
        elif cursor.depth:  # a variation without one legal turn
            cursor.leave()
        else:
            raise Refused("this is the start of the game")

    def start(self) -> None:
        while self.cursor.depth:
            self.cursor.leave()
        self.cursor.go_to(0)

    def end(self) -> None:
        self.cursor.go_to(self.cursor.last_turn)

    def go_to(self, turn: int) -> None:
        """An illegal turn, or one after it, leads to the fault."""
        cursor = self.cursor
        if turn > len(cursor.moves):
            line = "variation" if cursor.depth else "game"
            turns = counted(len(cursor.moves), "turn")
            raise Refused(f"there is no turn {turn}: the {line} has {turns}")
        cursor.go_to(turn)

    def enter(self, choice: int = 1) -> None:
        variations = self.cursor.variations
        if not variations:
            raise Refused("this turn has no variation")
        if not 1 <= choice <= len(variations):
            raise Refused(f"this turn has {counted(len(variations), 'variation')}")
        self.cursor.enter(variations[choice - 1])

    def leave(self) -> None:
        if not self.cursor.depth:
            raise Refused("this is the main line")
        self.cursor.leave()

    def position(self) -> Position:
        cursor = self.cursor
        if cursor.game.outcome:
            raise Refused("the game is over here; step back to play on")
        turns = [played.turn for played in cursor.game.history]
        return Position(cursor.rules, turns, cursor.record.players)
