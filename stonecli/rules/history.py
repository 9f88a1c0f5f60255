# cython: boundscheck=True, wraparound=True
"""Plays a turn and writes down what it did, for a `Game`. It is compiled."""

from collections.abc import Iterable
from functools import cache

from stonecli.rules.board import Board
from stonecli.rules.turns import Played, Point, Turn

_new_tuple = tuple.__new__  # three times as fast as calling a NamedTuple
_point_at = cache(Point.at)


def play_into(
    board: Board, packed: int, turn: Turn, history: list[Played], log_sizes: list[int]
) -> int:
    """Returns the board's answer. If that is no refusal, both lists now end with this turn."""
    player, log_size = board.mover, board.log_size
    if refusal := board.play(packed):
        return refusal
    if history and history[-1].player == player:  # the second stone of a split turn
        turn = Turn(history.pop().turn.points + turn.points)
        log_size = log_sizes.pop()
    cells = board.captured_since(log_size)
    captured = tuple(map(_point_at, cells)) if cells else ()
    history.append(_new_tuple(Played, (player, turn, captured, board.repeated, board.occurrence)))
    log_sizes.append(log_size)
    return refusal


def play_all_into(
    board: Board, turns: Iterable[tuple[int, Turn]], history: list[Played], log_sizes: list[int]
) -> tuple[Turn, int] | None:
    """Plays turns, each given packed and not. Stops at one that is refused: returns it, and why."""
    for packed, turn in turns:
        if refusal := play_into(board, packed, turn, history, log_sizes):
            return turn, refusal
    return None
