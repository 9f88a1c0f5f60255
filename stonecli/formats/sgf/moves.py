"""Grows a record's main line and variations from the moves of an SGF tree.

SGF forks after a move, and its branches are equals. A record has one line that goes on, and
variations that each replace a turn of it. So the first branch continues the line, and each later
one becomes a variation.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_lowercase

from stonecli.formats.importing import point_from_top
from stonecli.formats.sgf.header import Dialect
from stonecli.formats.sgf.properties import COLOURS
from stonecli.notation.record import Line, Move
from stonecli.notation.spelling import COLUMN
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_NAMED_POINT = rf"{COLUMN}[0-9]{{1,2}}"  # PenteDB's and Little Golem's
_LETTER_PAIR = "[a-z]{2}"  # the standard's: a column, and a row from the top
_EXAMPLE_POINTS = {
    Dialect.STANDARD: "hh, column and row as letters",
    Dialect.PENTE_DB: "K10",
    Dialect.LITTLE_GOLEM: "j10",
}


class BadSgfMove(Exception):
    """A move that cannot be made part of a turn, with the code and message of its problem."""

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = message


@dataclass(slots=True)
class TreePlace:
    """A place in an SGF tree: the line that the next move extends, and what came before it."""

    line: Line
    moves_before: int = 0  # in the line
    turns_before: int = 0  # in the game
    last_colour: str = ""
    unfinished_turn: Turn | None = None  # the last turn, while it lacks its second stone
    replaced_move: Move | None = None  # the move that the line is a variation of
    is_cut_short: bool = False  # no more of this line can be kept
    has_branch: bool = False  # a branch has been read from here, so the next is a variation

    @property
    def last_move(self) -> Move | None:
        return self.line.moves[self.moves_before - 1] if self.moves_before else None

    def open_branch(self, variations: dict[Move, list[Line]]) -> "TreePlace":
        """The start of the next branch from here. If it is a variation, it joins `variations`."""
        branch = replace(self, has_branch=False)
        if self.has_branch and not self.is_cut_short:
            branch._start_variation(variations)
        self.has_branch = True
        return branch

    def _start_variation(self, variations: dict[Move, list[Line]]) -> None:
        moves = self.line.moves
        # A variation replaces a whole turn. So it repeats the last one if the fork is inside that
        # turn, or if the line has no next turn to replace.
        has_next_turn = self.unfinished_turn is None and self.moves_before < len(moves)
        repeated = None if has_next_turn else self.last_move
        index = self.moves_before - 1 if repeated else self.moves_before
        # An alternative to a variation's first move stands beside that variation, not inside it.
        if index > 0 or not self.replaced_move:
            self.replaced_move = moves[index] if moves else None
        self.line = Line()
        if repeated:
            turn = self.unfinished_turn or repeated.turn
            self.line.moves.append(Move(turn, repeated.line, repeated.column, repeated.text))
        self.moves_before = len(self.line.moves)
        if self.replaced_move:
            variations.setdefault(self.replaced_move, []).append(self.line)
        else:
            self.is_cut_short = True

    def play(self, colour: str, move: Move, rules: Rules) -> None:
        """Adds a move, as a new turn or as the second stone of the last. Raises BadSgfMove."""
        if colour == self.last_colour:
            if not self.unfinished_turn:
                raise BadSgfMove("wrong-turn", f"{COLOURS[colour]} moves twice in a row")
            self.line.moves[-1].turn = Turn(self.unfinished_turn.points + move.turn.points)
            self.unfinished_turn = None
            return
        if self.unfinished_turn:
            message = f"{COLOURS[self.last_colour]} has placed one stone, and a turn has two"
            raise BadSgfMove("short-turn", message)
        if len(move.turn.points) < rules.stones_in_turn(self.turns_before):
            self.unfinished_turn = move.turn
        self.line.moves.append(move)
        self.moves_before += 1
        self.turns_before += 1
        self.last_colour = colour


def is_pass(value: str, width: int, height: int) -> bool:
    """Whether the value of a move is a pass. On a board that reaches it, `tt` is a point."""
    word = "".join(value.lower().split())
    return word in ("", "pass") or (word == "tt" and max(width, height) <= _letter_index("t"))


def looks_like_a_point(value: str) -> bool:
    return bool(re.fullmatch(f"{_NAMED_POINT}|{_LETTER_PAIR}", value))


@lru_cache(maxsize=4096)
def read_stones(value: str, dialect: Dialect, width: int, height: int) -> Turn:
    """The one or two stones that the value of a move names. Raises BadSgfMove."""
    word = "".join(value.lower().split())
    if is_pass(word, width, height):
        raise BadSgfMove("wrong-turn", "this move is a pass, which the game does not have")
    if dialect is Dialect.PENTE_DB and (names := _one_or_two(_NAMED_POINT, word)):
        points = [Point.named(name) for name in names]
    elif dialect is Dialect.LITTLE_GOLEM and (names := _one_or_two(_NAMED_POINT, word)):
        points = [Point(_letter_index(name[0]), int(name[1:]) - 1) for name in names]  # with an i
    elif word != "swap" and (pairs := _one_or_two(_LETTER_PAIR, word)):
        points = [_lettered_point(pair, height) for pair in pairs]
    else:
        message = f"{quoted(value)} is not a point such as {_EXAMPLE_POINTS[dialect]}"
        raise BadSgfMove("syntax", message)
    return Turn(tuple(points))


def _one_or_two(pattern: str, word: str) -> list[str]:
    """The matches of a pattern, if one or two of them make up the whole word."""
    return re.findall(pattern, word) if re.fullmatch(f"(?:{pattern}){{1,2}}", word) else []


def _lettered_point(pair: str, height: int) -> Point:
    return point_from_top(_letter_index(pair[0]), _letter_index(pair[1]), height)


def _letter_index(letter: str) -> int:
    return ascii_lowercase.index(letter)
