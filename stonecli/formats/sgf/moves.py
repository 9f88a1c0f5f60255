"""Grows a record's main line and variations from the moves of an SGF tree."""

import re
from functools import lru_cache

from stonecli.formats.imported import from_top
from stonecli.formats.sgf.header import LITTLE_GOLEM, PENTE_DB
from stonecli.notation.record import Line, Move
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

COLOUR_NAMES = {"B": "Black", "W": "White"}

Variations = dict[Move, list[Line]]


class Refused(Exception):
    """A node that cannot be made a turn, with the code of its problem."""

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = message


class Branch:
    """A place in the tree: the line that the next move extends, and what came before it."""

    __slots__ = ("colour", "count", "ended", "half", "line", "owner", "played", "started")

    def __init__(self, line: Line) -> None:
        self.line = line
        self.count = 0  # moves of the line up to here
        self.played = 0  # turns of the game up to here
        self.colour = ""  # of the last stone
        self.half: Turn | None = None  # the last turn, while it lacks its second stone
        self.owner: Move | None = None  # the move that the line is a variation of
        self.ended = False  # nothing more can be kept
        self.started = False  # one continuation has been read, so the next is a variation

    def continuation(self, variations: Variations) -> "Branch":
        """Where the next bracket opened here goes on: the first in this line, others beside it."""
        branch = Branch(self.line)
        branch.count, branch.played, branch.colour = self.count, self.played, self.colour
        branch.half, branch.owner, branch.ended = self.half, self.owner, self.ended
        if self.started and not self.ended:
            branch._become_variation(variations)
        self.started = True
        return branch

    def _become_variation(self, variations: Variations) -> None:
        moves = self.line.moves
        # A variation replaces a whole turn, so it repeats the last if it has no other to replace.
        repeats = self.count > 0 and (self.half is not None or self.count == len(moves))
        index = self.count - repeats
        owner = self.owner if index == 0 and self.owner else moves[index] if moves else None
        self.line, self.count, self.owner = Line(), int(repeats), owner
        if owner is None:
            self.ended = True
            return
        if repeats:
            last = moves[index]
            self.line.moves.append(Move(self.half or last.turn, last.line, last.column, last.text))
        variations.setdefault(owner, []).append(self.line)

    def play(self, colour: str, move: Move, rules: Rules) -> None:
        turn = move.turn
        if self.half and colour == self.colour:
            self.line.moves[-1].turn = Turn(self.half.points + turn.points)
            self.half = None
            return
        if colour == self.colour:
            raise Refused("wrong-turn", f"{COLOUR_NAMES[colour]} moves twice in a row")
        if self.half:
            message = f"{COLOUR_NAMES[self.colour]} has placed one stone, and a turn has two"
            raise Refused("short-turn", message)
        stones = rules.turn_stones if self.played else rules.first_turn_stones
        self.half = turn if len(turn.points) < stones else None
        self.line.moves.append(move)
        self.count += 1
        self.played += 1
        self.colour = colour


@lru_cache(maxsize=4096)
def read_stones(value: str, dialect: str, width: int, height: int) -> Turn:
    """The stones that the value of a move names. Raises Refused."""
    word = "".join(value.lower().split())
    if word in ("", "pass") or (word == "tt" and width < 20 and height < 20):
        raise Refused("wrong-turn", "this move is a pass, which the game does not have")
    if dialect in (PENTE_DB, LITTLE_GOLEM) and re.fullmatch("(?:[a-z][0-9]{1,2}){1,2}", word):
        names = re.findall("[a-z][0-9]+", word)
        if dialect == PENTE_DB:
            return Turn(tuple(map(Point.named, names)))
        return Turn(tuple(Point(_index(name[0]), int(name[1:]) - 1) for name in names))
    if re.fullmatch("(?:[a-z]{2}){1,2}", word) and word != "swap":
        pairs = zip(word[::2], word[1::2], strict=True)
        return Turn(tuple(from_top(_index(x), _index(y), height) for x, y in pairs))
    example = {PENTE_DB: "K10", LITTLE_GOLEM: "j10"}.get(dialect, "hh, column and row as letters")
    raise Refused("syntax", f"{quoted(value)} is not a point such as {example}")


def _index(letter: str) -> int:
    return ord(letter) - ord("a")
