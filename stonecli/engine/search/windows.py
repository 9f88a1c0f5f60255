"""Threats and the evaluation in the games of two stones a turn: Five Stones and Connect6.

A *window* is a stretch of cells as long as a winning line. A player's *distance* from filling it
counts half turns: 1 for each empty cell, and ONE_TURN for each enemy stone, which takes a turn to
replace. So a window within ONE_TURN is a threat, and one within two turns can become a threat.
"""

from stonecli.engine.search import constants
from stonecli.engine.search.position import Position
from stonecli.rules import codes, packed
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board


def by_distance(*nearest: int) -> list[int]:
    """A table of values by distance: these for 0, 1, 2 and so on, and 0 for the rest."""
    return [*nearest, *filled(constants.DISTANCES - len(nearest), 0)]


WORTH = by_distance(200, 70, 48, 22, 9, 3, 1)  # of a window to a player


class WindowPosition(Position):
    """Keeps every player's distance from every window. two_stones.py adds the move lists."""

    def __init__(self, board: Board, drawing_keys: frozenset[int]) -> None:
        Position.__init__(self, board, drawing_keys)
        self.line = board.line
        self.enemy_distance = constants.ONE_TURN if board.replacing else constants.UNREACHABLE
        # By window: its first cell, its axis, and whether it is the one before moved along a cell.
        self.origins = filled(constants.MAX_WINDOWS, codes.NO_CELL)
        self.steps = filled(constants.MAX_WINDOWS, 0)
        self.overlaps_previous = filled(constants.MAX_WINDOWS, False)
        self.window_count = 0
        # By cell: the windows through it, and how many they are.
        self.cell_windows = filled(codes.CELLS * constants.WINDOWS_PER_CELL, 0)
        self.cell_window_counts = filled(codes.CELLS, 0)
        # By player: their distance from each window, and how many of those are threats.
        self.distances = filled(codes.PLAYER_SLOTS * constants.MAX_WINDOWS, self.line)
        self.threats = filled(codes.PLAYER_SLOTS, 0)

        for step in (codes.ACROSS, codes.UP, codes.RISING, codes.FALLING):
            for index in range(self.area):
                cell = self.playing_cells[index]
                if self.board.cells[cell - step] == codes.WALL:
                    self._add_windows(cell, step)
        for index in range(self.area):
            cell = self.playing_cells[index]
            if self.board.cells[cell] != codes.EMPTY:
                self._update_cell(cell, codes.EMPTY, self.board.cells[cell])

    def _add_windows(self, origin: int, step: int) -> None:
        """Adds every window of the line that runs from this cell to the far wall."""
        length = 0
        while self.board.cells[origin + length * step] != codes.WALL:
            length += 1
        for start in range(length - self.line + 1):
            window = self.window_count
            self.window_count += 1
            self.origins[window] = origin + start * step
            self.steps[window] = step
            self.overlaps_previous[window] = start > 0
            for offset in range(start, start + self.line):
                cell = origin + offset * step
                slot = cell * constants.WINDOWS_PER_CELL + self.cell_window_counts[cell]
                self.cell_windows[slot] = window
                self.cell_window_counts[cell] += 1

    # Keeping the distances in step with the board.

    def make(self, move: int) -> None:
        kind, first, second = packed.unpack(move)
        mover = self.board.mover
        self._update_cell(first, self.board.cells[first], mover)
        if second != codes.NO_CELL:
            self._update_cell(second, codes.EMPTY, mover)
        self._play(kind, first, second)
        if kind == codes.REPLACE:
            self.drawn = self.may_repeat and self.board.key() in self.drawing_keys

    def unmake(self, move: int) -> None:
        _, first, second = packed.unpack(move)
        self._undo(second)
        self.drawn = False
        mover = self.board.mover
        self._update_cell(first, mover, self.board.cells[first])
        if second != codes.NO_CELL:
            self._update_cell(second, mover, codes.EMPTY)

    def _play(self, kind: int, first: int, second: int) -> None:
        if kind == codes.REPLACE:
            self.board.replace(first)
        else:
            self.board.place(first)
        if second != codes.NO_CELL:
            self.board.place(second)

    def _undo(self, second: int) -> None:
        if second != codes.NO_CELL:
            self.board.undo()
        self.board.undo()

    def _update_cell(self, cell: int, old: int, new: int) -> None:
        start = cell * constants.WINDOWS_PER_CELL
        end = start + self.cell_window_counts[cell]
        for player in range(1, self.board.players + 1):
            change = self._cell_distance(new, player) - self._cell_distance(old, player)
            row = player * self.window_count
            threats = 0
            for index in range(start, end):
                before = self.distances[row + self.cell_windows[index]]
                after = before + change
                self.distances[row + self.cell_windows[index]] = after
                threats += (after <= constants.ONE_TURN) - (before <= constants.ONE_TURN)
            self.threats[player] += threats

    def _cell_distance(self, content: int, player: int) -> int:
        if content == codes.EMPTY:
            return 1
        return 0 if content == player else self.enemy_distance

    # Threats.

    def next_player(self) -> int:
        """Who moves after the mover."""
        player = self.board.mover
        while True:
            player = 1 if player == self.board.players else player + 1
            if not self.board.dropped[player]:
                return player

    def completing_move(self, window: int, player: int) -> int:
        """The move that fills a window within ONE_TURN, or NO_TURN if it loses by stalemate."""
        first = second = codes.NO_CELL
        for offset in range(self.line):
            cell = self.origins[window] + offset * self.steps[window]
            if self.board.cells[cell] == player:
                continue
            if self.board.cells[cell] != codes.EMPTY:
                if cell == self.stalemating_cell(player):
                    return codes.NO_TURN
                return packed.pack(codes.REPLACE, cell, codes.NO_CELL)
            if first == codes.NO_CELL:
                first = cell
            else:
                second = cell
        return packed.pack(codes.PLACE, first, second)

    def completing_moves(self, player: int) -> list[int]:
        """The moves with which this player would win, were it their turn."""
        found = []
        for window in range(self.window_count):
            if self.distances[player * self.window_count + window] <= constants.ONE_TURN:
                move = self.completing_move(window, player)
                if move != codes.NO_TURN:
                    found.append(move)
        return found

    def winning_move(self) -> int:
        mover = self.board.mover
        if self.threats[mover]:
            for window in range(self.window_count):
                if self.distances[mover * self.window_count + window] <= self.board.stones_left:
                    move = self.completing_move(window, mover)
                    if move != codes.NO_TURN and self._board_confirms_win(move):
                        return move
        return codes.NO_TURN

    def _board_confirms_win(self, move: int) -> bool:
        kind, first, second = packed.unpack(move)
        mover = self.board.mover
        self._play(kind, first, second)
        winner = self.board.winner
        self._undo(second)
        return winner == mover

    def threatened(self) -> bool:
        return self.threats[self.next_player()] > 0

    # The evaluation.

    def evaluate_side(self, player: int) -> int:
        total = 0
        for window in range(self.window_count):
            total += WORTH[self.distances[player * self.window_count + window]]
        return total

    def evaluate(self) -> int:
        worth = self.evaluate_side(self.board.mover)
        tempo = worth // constants.TEMPO_DIVISOR
        return worth + tempo - self.evaluate_side(self.next_player())
