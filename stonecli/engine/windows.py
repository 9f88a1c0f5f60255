"""The tables for games of two stones a turn: Five Stones and Connect6.

A window is a stretch of cells as long as a winning line. A player's distance from it counts
half turns: 1 for an empty cell, and 2 for another's stone, which takes a turn to replace. So a
window at distance 2 or less is a threat to win, and one at 3 or 4 can become one in a turn.
"""

from stonecli.engine import weights
from stonecli.engine.moves import CELL_BITS, NO_MOVE, REPLACES, SECOND
from stonecli.engine.position import Position, zeros
from stonecli.rules.board import Board
from stonecli.rules.codes import CELLS, EMPTY, STRIDE, WALL

WORTH = weights.WORTH  # Cython fills a C array by assignment, but not by import
WINDOWS = 2200  # more than 25x25 has
THROUGH = 24  # the most windows through one cell
FIXED_STONE = 8  # the distance that another's stone adds where it cannot be replaced


class Windows(Position):
    def __init__(self, board: Board, spent: frozenset[int]) -> None:
        Position.__init__(self, board, spent)
        self.line = board.line
        self.stone_cost = 2 if board.replacing else FIXED_STONE
        self.origins = zeros(WINDOWS)
        self.steps = zeros(WINDOWS)
        self.follows = zeros(WINDOWS)  # whether a window is the one before it, moved along
        self.through = zeros(CELLS * THROUGH)
        self.crossings = zeros(CELLS)
        self.distances = zeros(8 * WINDOWS)
        self.threats = zeros(8)  # windows at distance 2 or less, by player
        self.windows = 0
        for step in (1, STRIDE, STRIDE + 1, STRIDE - 1):
            for index in range(self.area):
                if self.board.cells[self.points[index] - step] == WALL:
                    self._add_line(self.points[index], step)
        for index in range(8 * self.windows):
            self.distances[index] = self.line
        for index in range(self.area):
            cell = self.points[index]
            if self.board.cells[cell] != EMPTY:
                self._change(cell, EMPTY, self.board.cells[cell])

    def _add_line(self, origin: int, step: int) -> None:
        length = 0
        while self.board.cells[origin + length * step] != WALL:
            length += 1
        for start in range(length - self.line + 1):
            self.follows[self.windows] = start > 0
            self._add_window(origin + start * step, step)

    def _add_window(self, origin: int, step: int) -> None:
        window = self.windows
        self.windows += 1
        self.origins[window] = origin
        self.steps[window] = step
        for offset in range(self.line):
            cell = origin + offset * step
            self.through[cell * THROUGH + self.crossings[cell]] = window
            self.crossings[cell] += 1

    def _cost(self, content: int, player: int) -> int:
        return 1 if content == EMPTY else 0 if content == player else self.stone_cost

    def _change(self, cell: int, old: int, new: int) -> None:
        start = cell * THROUGH
        end = start + self.crossings[cell]
        for player in range(1, self.board.players + 1):
            shift = self._cost(new, player) - self._cost(old, player)
            row = player * self.windows
            threats = 0
            for index in range(start, end):
                distance = self.distances[row + self.through[index]]
                self.distances[row + self.through[index]] = distance + shift
                threats += (distance + shift <= 2) - (distance <= 2)
            self.threats[player] += threats

    def make(self, move: int) -> None:
        mover = self.board.mover
        first = move & CELL_BITS
        owner = self.board.cells[first]
        self.play_on_board(move)
        self._change(first, owner, mover)
        if move & REPLACES:
            self.drawn = self.may_repeat and self.board.key() in self.spent
        elif move >> SECOND:
            self._change(move >> SECOND, EMPTY, mover)

    def unmake(self, move: int) -> None:
        self.undo_on_board(move)
        self.drawn = False
        first = move & CELL_BITS
        self._change(first, self.board.mover, self.board.cells[first])
        if move >> SECOND & CELL_BITS:
            self._change(move >> SECOND, self.board.mover, EMPTY)

    def rival(self) -> int:
        player = self.board.mover
        while True:
            player = 1 if player == self.board.players else player + 1
            if not self.board.dropped[player]:
                return player

    def completion(self, window: int, player: int) -> int:
        """The move that fills a window at distance 2 or less, unless it is barred."""
        move = NO_MOVE
        for offset in range(self.line):
            cell = self.origins[window] + offset * self.steps[window]
            if self.board.cells[cell] == EMPTY:
                move = move | cell << SECOND if move else cell
            elif self.board.cells[cell] != player:
                return NO_MOVE if cell == self.barred(player) else cell | REPLACES
        return move

    def completions(self, player: int) -> list[int]:
        """The moves with which this player would win, were it their turn."""
        found = []
        for window in range(self.windows):
            if self.distances[player * self.windows + window] <= 2:
                move = self.completion(window, player)
                if move != NO_MOVE:
                    found.append(move)
        return found

    def winning_move(self) -> int:
        mover = self.board.mover
        if self.threats[mover]:
            for window in range(self.windows):
                if self.distances[mover * self.windows + window] <= self.board.stones_left:
                    move = self.completion(window, mover)
                    if move != NO_MOVE and self.wins(move):
                        return move
        return NO_MOVE

    def threatened(self) -> bool:
        return self.threats[self.rival()] > 0

    def prospects(self, player: int) -> int:
        total = 0
        for window in range(self.windows):
            total += WORTH[self.distances[player * self.windows + window]]
        return total

    def estimate(self) -> int:
        return (self.prospects(self.board.mover) * 5 >> 2) - self.prospects(self.rival())
