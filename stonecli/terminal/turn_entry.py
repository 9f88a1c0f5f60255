"""Makes whole, legal turns of what a person clicks or types, one stone at a time if need be."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from stonecli.notation import spelling
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import Point, Turn
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.words import printable

_COMMENT = re.compile(f"{spelling.COMMENT}|{spelling.LINE_COMMENT}")


class Annotation(NamedTuple):
    """What is written after a turn: marks such as `!?`, and comments."""

    marks: str = ""
    comments: tuple[str, ...] = ()

    def joined(self, later: "Annotation") -> "Annotation":
        return Annotation(later.marks or self.marks, self.comments + later.comments)


def tidy(text: str) -> str:
    """Typed text as it is saved: on one line, and harmless to a terminal."""
    return printable(" ".join(text.split()))


def split_annotation(line: str) -> tuple[str, Annotation]:
    """The turn in a line such as `O8! {my idea}`, still as text, and what is said of it."""
    turn = _COMMENT.sub("", line).strip()
    written = _COMMENT.findall(line)
    comments = (tidy(text[1:-1] if text[0] == "{" else text[1:]) for text in written)
    marks = turn[len(turn.rstrip("!?")) :]
    return turn, Annotation(marks, tuple(filter(None, comments)))


class TurnEntry(Controller, ABC):
    """The controller of a place where a person makes turns."""

    def __init__(self) -> None:
        super().__init__()
        self.first_stone: Point | None = None  # of a turn of two

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game as it stands on the board."""

    @abstractmethod
    def _require_turn(self) -> None:
        """Raises ActionRefused unless the person may make a turn now."""

    @abstractmethod
    def _take_turn(self, turn: Turn) -> None:
        """Acts on a whole turn that is legal."""

    def click(self, point: Point) -> None:
        """Places a stone, takes back a first stone, or replaces an opponent's stone."""
        replacement = Turn((point,), replaces=True)
        can_replace = not self.first_stone and not self.game.check(replacement)
        self.play(replacement if can_replace else Turn((point,)))

    def play(self, turn: Turn) -> None:
        """Plays a whole turn, or one stone of a turn of two."""
        self._require_turn()
        is_one_stone = len(turn.points) == 1 and not turn.replaces
        if is_one_stone and turn.points[0] == self.first_stone:
            self.cancel()
            self.notify(f"Took back {self.game.rules.spell(turn)}.")
        elif is_one_stone and self.first_stone:
            self._play_whole(Turn((self.first_stone, *turn.points)))
        elif is_one_stone and self._needs_second_stone(turn):
            self.cancel()
            self.first_stone = turn.points[0]
        else:
            self._play_whole(turn)

    def cancel(self) -> bool:
        half_done, self.first_stone = self.first_stone is not None, None
        return half_done

    def _needs_second_stone(self, turn: Turn) -> bool:
        game = self.game
        if illegal := game.check(turn):
            return illegal.code == "short-turn"
        if not game.rules.split_turns:
            return False
        game.play(turn)  # to see whether it wins, or fills the board
        mid_turn = game.mid_turn
        game.undo()
        return mid_turn

    def _play_whole(self, turn: Turn) -> None:
        if illegal := self.game.check(turn):
            raise self._refusal(illegal)
        self.first_stone = None
        self._take_turn(turn)

    def _refusal(self, illegal: IllegalTurn) -> ActionRefused:
        hint = illegal.hint
        if hint and self.first_stone and illegal.code == "occupied":
            hint = f"to replace it, take back {self.game.rules.spell(self.first_stone)} first"
        reason = f"{illegal.message}; {hint}" if hint else illegal.message
        return ActionRefused(f"Illegal: {reason}.", illegal.point)
