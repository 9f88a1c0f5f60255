"""What each player could do with their next turn, read straight from the search's tables."""

from typing import NamedTuple

from stonecli.engine.moves import turn_of
from stonecli.engine.pairs import Pairs
from stonecli.engine.shapes import FIVES, OPEN_FOURS, TAKEN, TAKINGS
from stonecli.engine.singles import Singles
from stonecli.engine.thinking import position_of
from stonecli.rules.game import Game
from stonecli.rules.turns import Point

WIN, OPEN_FOUR, CAPTURE = KINDS = ("win", "open four", "capture")


class Threat(NamedTuple):
    """A stone of `player` on `point` would be, or be half of, a turn that does `kind`."""

    point: Point
    player: int
    kind: str


def threats(game: Game) -> list[Threat]:
    """Every player's threats, the gravest first."""
    if game.outcome:
        return []
    position = position_of(game)
    found: set[Threat] = set()
    for player in set(range(1, game.rules.players + 1)).difference(game.dropped):
        if isinstance(position, Pairs):
            turns = map(turn_of, position.completions(player))
            found.update(Threat(point, player, WIN) for turn in turns for point in turn.points)
        elif isinstance(position, Singles):
            for point in game.rules.points():
                if kind := _kind(position, point.cell, player):
                    found.add(Threat(point, player, kind))
    return sorted(found, key=lambda threat: (KINDS.index(threat.kind), threat.player, threat.point))


def _kind(position: Singles, cell: int, player: int) -> str | None:
    shapes, board = position.shapes_at(cell, player), position.board
    taken = (shapes & TAKINGS) // TAKEN
    if shapes & FIVES and board.makes_line(cell, player):
        return WIN
    if taken and board.captured[player] + taken >= board.capture_goal:
        return WIN
    return OPEN_FOUR if shapes & OPEN_FOURS else CAPTURE if taken else None
