# cython: boundscheck=True, wraparound=True
"""Grows a record's main line and variations from the moves of an SGF tree.

SGF forks after a move, and its branches are equals. A record has one line that goes on, and
variations that each replace a turn of it. So the first branch continues the line, and each later
one becomes a variation. It is compiled.
"""

import re
from functools import lru_cache
from string import ascii_lowercase

from stonecli.formats.importing import point_from_top
from stonecli.formats.sgf.header import Dialect
from stonecli.formats.sgf.properties import COLOURS
from stonecli.notation.record import Line, Move
from stonecli.notation.spelling import COLUMN
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_NAMED_POINT = rf"{COLUMN}[0-9]{{1,2}}"  # PenteDB's and Little Golem's
_LETTER_PAIR = "[a-z]{2}"  # the standard's: a column, and a row from the top
_LONGEST_MOVE = 40
_MOST_KNOWN_MOVES = 2048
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


class TreePlace:
    """A place in an SGF tree: the line that the next move extends, and what came before it."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.moves_before = 0  # in the line
        self.turns_before = 0  # in the game
        self.last_colour = ""
        self.unfinished_turn: Turn | None = None  # the last turn, while it lacks its second stone
        self.replaced_move: Move | None = None  # the move that the line is a variation of
        self.is_cut_short = False  # no more of this line can be kept
        self.has_branch = False  # a branch has been read from here, so the next is a variation

    @property
    def last_move(self) -> Move | None:
        return self.line.moves[self.moves_before - 1] if self.moves_before else None

    def open_branch(self, variations: dict[Move, list[Line]]) -> "TreePlace":
        """The start of the next branch from here. If it is a variation, it joins `variations`."""
        branch = TreePlace(self.line)
        branch.moves_before, branch.turns_before = self.moves_before, self.turns_before
        branch.last_colour, branch.unfinished_turn = self.last_colour, self.unfinished_turn
        branch.replaced_move, branch.is_cut_short = self.replaced_move, self.is_cut_short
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

    def play(self, colour: str, move: Move, rules: Rules, first_stones: int) -> None:
        """Adds a move, as a new turn or as the second stone of the last. Raises BadSgfMove.

        The game's first turn has `first_stones`.
        """
        if colour == self.last_colour:
            if not self.unfinished_turn:
                raise BadSgfMove("wrong-turn", f"{COLOURS[colour]} moves twice in a row")
            self.line.moves[-1].turn = Turn(self.unfinished_turn.points + move.turn.points)
            self.unfinished_turn = None
            return
        if self.unfinished_turn:
            message = f"{COLOURS[self.last_colour]} has placed one stone, and a turn has two"
            raise BadSgfMove("short-turn", message)
        stones = rules.turn_stones if self.turns_before else first_stones
        if len(move.turn.points) < stones:
            self.unfinished_turn = move.turn
        self.line.moves.append(move)
        self.moves_before += 1
        self.turns_before += 1
        self.last_colour = colour


class MoveReader:
    """Reads the values of moves, in one dialect and on one board. It remembers what they meant."""

    def __init__(self, dialect: Dialect, rules: Rules) -> None:
        self._dialect = dialect
        self.rules = rules
        self._known: dict[str, Turn] = {}

    def is_pass(self, value: str) -> bool:
        """On a board that reaches it, `tt` is a point."""
        if value in self._known:
            return False
        word, side = _bare(value), max(self.rules.width, self.rules.height)
        return word in ("", "pass") or (word == "tt" and side <= _letter_index("t"))

    def turn_of(self, value: str) -> Turn:
        """The one or two stones that a value names, or RESIGNATION. Raises BadSgfMove."""
        turn = self._known.get(value)
        if turn is None:
            if len(self._known) >= _MOST_KNOWN_MOVES:
                self._known.clear()
            turn = self._known[value] = self._read(value)
        return turn

    def points_of(self, value: str) -> list[Point]:
        """The point that a setup value names, or the rectangle `aa:cc`. Raises BadSgfMove."""
        corners: list[Point] = []
        for corner in value.split(":", 1):
            if self.is_pass(corner) or len(points := self.turn_of(corner).points) != 1:
                raise self._no_point(value)
            corners += points
        columns, rows = (range(min(side), max(side) + 1) for side in zip(*corners, strict=True))
        return [Point(column, row) for column in columns for row in rows]

    def _no_point(self, value: str) -> BadSgfMove:
        example = _EXAMPLE_POINTS[self._dialect]
        return BadSgfMove("syntax", f"{quoted(value)} is not a point such as {example}")

    def _read(self, value: str) -> Turn:
        if len(value) > _LONGEST_MOVE:
            raise BadSgfMove("syntax", f"{quoted(value)} is not a point")
        if value.strip().lower() == "resign":
            return RESIGNATION
        if self.is_pass(value):
            raise BadSgfMove("wrong-turn", "this move is a pass, which the game does not have")
        word, dialect = _bare(value), self._dialect
        if dialect is Dialect.PENTE_DB and (names := _one_or_two(_NAMED_POINT, word)):
            points = [Point.named(name) for name in names]
        elif dialect is Dialect.LITTLE_GOLEM and (names := _one_or_two(_NAMED_POINT, word)):
            points = [Point(_letter_index(name[0]), int(name[1:]) - 1) for name in names]  # with i
        elif word != "swap" and (pairs := _one_or_two(_LETTER_PAIR, word)):
            points = [_lettered_point(pair, self.rules.height) for pair in pairs]
        else:
            raise self._no_point(value)
        return Turn(tuple(points))


move_reader = lru_cache(maxsize=32)(MoveReader)


def looks_like_a_point(value: str) -> bool:
    return bool(re.fullmatch(f"{_NAMED_POINT}|{_LETTER_PAIR}", value))


def _bare(value: str) -> str:
    return "".join(value.lower().split())


def _one_or_two(pattern: str, word: str) -> list[str]:
    """The matches of a pattern, if one or two of them make up the whole word."""
    return re.findall(pattern, word) if re.fullmatch(f"(?:{pattern}){{1,2}}", word) else []


def _lettered_point(pair: str, height: int) -> Point:
    return point_from_top(_letter_index(pair[0]), _letter_index(pair[1]), height)


def _letter_index(letter: str) -> int:
    return ascii_lowercase.index(letter)
