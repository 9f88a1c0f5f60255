"""Finds the moves that really meet a threat, by playing them on the board."""

from collections.abc import Iterable, Iterator

from stonecli.engine.search.constants import FULL_WIDTH, MAX_LIST, UNPROVED
from stonecli.engine.search.position import Position
from stonecli.engine.search.proof import ProofSearch
from stonecli.engine.search.table import TranspositionTable
from stonecli.engine.search.tree import SearchTree

TABLE_BITS = 10
MOST_NODES = MAX_LIST * MAX_LIST  # for one move: every five, and every reply to each


def evasions(position: Position, moves: Iterable[int]) -> Iterator[int]:
    """Those of the moves that neither lose on the spot nor leave the opponent a win in one."""
    # A tree of its own, so that even a search with no time or nodes left meets a threat.
    tree = SearchTree(position, TranspositionTable(TABLE_BITS), out_of_time=lambda: False)
    prover = ProofSearch(tree)
    for move in moves:
        tree.set_budget(MOST_NODES)
        if prover.try_defence(move, 1, FULL_WIDTH) == UNPROVED:
            yield move
