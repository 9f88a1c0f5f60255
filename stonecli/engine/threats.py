"""What each player could do with their next turn, read from the position without searching."""

from collections.abc import Iterator
from typing import NamedTuple

from stonecli.engine.search.one_stone import OneStonePosition
from stonecli.engine.search.root import position_of, turn_of
from stonecli.engine.search.two_stones import TwoStonePosition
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
        if isinstance(position, TwoStonePosition):
            found.update(_two_stone_threats(position, player))
        elif isinstance(position, OneStonePosition):
            found.update(_one_stone_threats(position, player))
    return sorted(found, key=lambda threat: (KINDS.index(threat.kind), threat.player, threat.point))


def _two_stone_threats(position: TwoStonePosition, player: int) -> Iterator[Threat]:
    for move in position.completing_moves(player):
        for point in turn_of(move).points:
            yield Threat(point, player, WIN)


def _one_stone_threats(position: OneStonePosition, player: int) -> Iterator[Threat]:
    board = position.board
    lacking = board.capture_goal - board.captured[player]
    for point in board.rules.points():
        captured = position.stones_captured(point.cell, player)
        if position.makes_five(point.cell, player) or (captured and captured >= lacking):
            yield Threat(point, player, WIN)
        elif position.makes_open_four(point.cell, player):
            yield Threat(point, player, OPEN_FOUR)
        elif captured:
            yield Threat(point, player, CAPTURE)
