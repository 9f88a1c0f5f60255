"""What the proof search and alpha-beta share as they walk the game tree."""

from collections.abc import Callable

from stonecli.engine.search import constants
from stonecli.engine.search.position import Position
from stonecli.engine.search.table import TranspositionTable
from stonecli.rules import codes
from stonecli.rules.arrays import filled


class SearchTree:
    """Makes and unmakes moves on a position, counting them against a budget.

    Once it has `stopped`, a search unwinds at once, and its answer means nothing.
    """

    def __init__(
        self, position: Position, table: TranspositionTable, out_of_time: Callable[[], bool]
    ) -> None:
        """`out_of_time` is called every few nodes. Being Python code, it lets other threads run."""
        self.position = position
        self.table = table
        self.ply = 0
        self.killers = filled(constants.MAX_PLY, codes.NO_TURN)
        self.nodes = 0
        self.stopped = False
        self._out_of_time = out_of_time
        self._node_limit = 0
        self._next_check = 0

    def set_budget(self, nodes: int) -> None:
        """Allows so many more nodes, counting from now."""
        self._node_limit = self.nodes + nodes
        self._check_limits()

    def spend(self, nodes: int) -> None:
        """Counts against the budget so many nodes that were searched in another tree."""
        self.nodes += nodes
        self._check_limits()

    def make(self, move: int) -> None:
        self.position.make(move)
        self.ply += 1
        self.nodes += 1
        if self.nodes >= self._next_check and not self.stopped:
            self._check_limits()

    def unmake(self, move: int) -> None:
        self.position.unmake(move)
        self.ply -= 1

    def _check_limits(self) -> None:
        self.stopped = self.nodes >= self._node_limit or self._out_of_time()
        self._next_check = min(self.nodes + constants.NODES_BETWEEN_CHECKS, self._node_limit)
