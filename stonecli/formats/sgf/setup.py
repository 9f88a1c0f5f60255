"""Makes a start position of the setup properties that stand before a game's first move."""

from stonecli import limits
from stonecli.formats.sgf.moves import BadSgfMove, MoveReader
from stonecli.formats.sgf.properties import SEATS
from stonecli.notation.record import Tag
from stonecli.problems import OverLimit, Problem
from stonecli.rules.position_text import TO_MOVE, read_position
from stonecli.rules.setups import Setup, board_at
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_PLAYERS = {"B": 1, "W": 2, "BLACK": 1, "WHITE": 2, "1": 1, "2": 2}  # as PL; FF[1] has the digits
_OWNERS = {"AB": 1, "AW": 2, "AE": 0}


class BadSetup(Exception):
    """Setup properties that no game can start from."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def read_setup(
    nodes: list[list[Tag]],
    to_move: Tag | None,
    other_parts: Tag | None,
    reader: MoveReader,
    rules: Rules,
) -> Setup:
    """The position after these nodes' AB, AW and AE. Raises BadSetup and OverLimit.

    `to_move` names a colour as PL does. `other_parts` is the text of those that SGF lacks.
    """
    owners = _owners(nodes, reader, rules)
    stones = tuple(
        tuple(sorted(point for point, owner in owners.items() if owner == player))
        for player in range(1, rules.players + 1)
    )
    player = _player(to_move) if to_move else 1 + (len(stones[1]) < len(stones[0]))
    text = f"{TO_MOVE}: {rules.colour(player)}; {other_parts.value if other_parts else ''}"
    place = other_parts or nodes[0][0]
    try:
        setup = read_position(text, rules)._replace(stones=stones)
        place = nodes[0][0]
        board_at(rules, setup)
    except ValueError as error:
        raise BadSetup(place.problem("bad-tag", str(error))) from None
    return setup


def _player(to_move: Tag) -> int:
    if player := _PLAYERS.get(to_move.value.strip().upper()):
        return player
    message = f"{to_move.name} is {quoted(to_move.value)}, and must be {' or '.join(SEATS)}"
    raise BadSetup(to_move.problem("bad-tag", message))


def _owners(nodes: list[list[Tag]], reader: MoveReader, rules: Rules) -> dict[Point, int]:
    """A later node overrides an earlier one, but the properties of one node have no order."""
    owners: dict[Point, int] = {}
    count = 0
    for node in nodes:
        changed: dict[Point, int] = {}
        for written in node:
            owner = _OWNERS[written.name]
            for value in filter(None, written.value.split(", ")):
                points = _points(written, value, reader)
                if (count := count + len(points)) > limits.TURNS:
                    raise OverLimit(f"this record sets up more than {limits.TURNS:,} points")
                for point in points:
                    if changed.setdefault(point, owner) != owner:
                        message = f"this node sets up {rules.spell(point)} in two ways"
                        raise BadSetup(written.problem("bad-tag", message))
        owners |= changed
    return owners


def _points(written: Tag, value: str, reader: MoveReader) -> list[Point]:
    try:
        return reader.points_of(value)
    except BadSgfMove as fault:
        raise BadSetup(written.problem("bad-tag", fault.message)) from None
