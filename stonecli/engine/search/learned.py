"""A position of one stone a turn that a network evaluates and orders. See network.py."""

from stonecli.engine.search import constants, one_stone
from stonecli.engine.search.network import Network
from stonecli.engine.search.one_stone import OneStonePosition
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board


def _clamped(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


class LearnedPosition(OneStonePosition):
    """It notes which cells change, and catches up with them only when asked for an opinion."""

    def __init__(self, board: Board, drawing_keys: frozenset[int], network: Network) -> None:
        self.network = network
        self.seen = filled(codes.CELLS, codes.EMPTY)  # the board, as the network last saw it
        self.changed_cells = filled(codes.CELLS, codes.NO_CELL)  # those that may differ from it
        self.changed_count = 0
        self.is_changed = filled(codes.CELLS, False)

        self.neighbours = filled(constants.AXIS_COUNT * constants.DIGITS, codes.NO_CELL)
        self.rows = filled(codes.CELLS * constants.AXIS_COUNT, 0)  # of each cell's lines
        self.activations = filled(codes.CELLS * constants.BOTH_CHANNELS, 0)
        self.totals = filled(constants.BOTH_CHANNELS, 0)
        self.inputs = filled(constants.BOTH_CHANNELS, 0)
        self.hidden = filled(constants.HIDDEN_UNITS, 0)
        self.hidden_key = 0  # of the position that `hidden` was last worked out for
        self.rank_weights = filled(constants.BOTH_CHANNELS, 0)
        OneStonePosition.__init__(self, board, drawing_keys)
        self.early_stones = codes.CELLS  # the network can tell which lone neighbours matter
        self.base_width = constants.NETWORK_BASE_WIDTH
        self.width_per_depth = constants.NETWORK_WIDTH_PER_DEPTH
        self.quiescence_width = constants.NETWORK_QUIESCENCE_WIDTH
        self.futility_margin = constants.FUTILITY_MARGIN
        self.extends_evasions = True

    # Keeping the totals in step with the board.

    def _apply_change(self, cell: int, change: int) -> None:
        OneStonePosition._apply_change(self, cell, change)
        if not self.is_changed[cell]:
            self.is_changed[cell] = True
            self.changed_cells[self.changed_count] = cell
            self.changed_count += 1

    def _catch_up(self) -> None:
        for index in range(self.changed_count):
            cell = self.changed_cells[index]
            self.is_changed[cell] = False
            if self.seen[cell] != self.stones[cell]:
                self.seen[cell] = self.stones[cell]
                self._update_lines_through(cell)
        self.changed_count = 0

    def _update_lines_through(self, cell: int) -> None:
        """Finds all the rows before it reads any, so that their trips to memory overlap."""
        count = 0
        for axis in range(constants.AXIS_COUNT):
            self._update_row(cell, axis)
            step = one_stone.STEPS[axis]
            for distance in range(-constants.REACH, constants.REACH + 1):
                neighbour = cell + distance * step
                if distance and self.stones[neighbour] != codes.WALL:
                    self._update_row(neighbour, axis)
                    self.neighbours[count] = neighbour
                    count += 1
        self._activate(cell)
        for index in range(count):
            self._activate(self.neighbours[index])

    def _update_row(self, cell: int, axis: int) -> None:
        slot = cell * constants.AXIS_COUNT + axis
        line = self.stones[cell] * constants.LINE_CODES + self.line_codes[slot]
        row = self.network.line_rows[line]
        self.rows[slot] = self.network.add_row(line) if row == constants.NO_ROW else row

    def _activate(self, cell: int) -> None:
        """Works out a cell's activations. The four rows are named so that this loop vectorises."""
        slot = cell * constants.AXIS_COUNT
        across = self.rows[slot] * constants.BOTH_CHANNELS
        up = self.rows[slot + 1] * constants.BOTH_CHANNELS
        rising = self.rows[slot + 2] * constants.BOTH_CHANNELS
        falling = self.rows[slot + 3] * constants.BOTH_CHANNELS
        start = cell * constants.BOTH_CHANNELS
        network = self.network
        for channel in range(constants.BOTH_CHANNELS):
            active = network.channels[across + channel] + network.channels[up + channel]
            active += network.channels[rising + channel] + network.channels[falling + channel]
            active -= network.thresholds[channel]
            active = min(max(active, 0), constants.MAX_ACTIVATION)
            change = active - self.activations[start + channel]
            self.activations[start + channel] = active
            self.totals[channel] += change

    # The network's opinion.

    def _update_hidden_layer(self) -> None:
        key = self.key()
        if key == self.hidden_key:
            return
        self.hidden_key = key
        self._catch_up()
        network, mover = self.network, self.board.mover
        for channel in range(constants.BOTH_CHANNELS):
            total = self.totals[self._as_mover_sees(channel)] >> constants.TOTAL_HALVINGS
            self.inputs[channel] = min(total, constants.MAX_SUM)
        own = self._capture_count(mover) * constants.HIDDEN_UNITS
        enemy = self._capture_count(3 - mover) * constants.HIDDEN_UNITS
        for unit in range(constants.HIDDEN_UNITS):
            total = 0
            start = unit * constants.BOTH_CHANNELS
            for channel in range(constants.BOTH_CHANNELS):
                total += network.hidden_weights[start + channel] * self.inputs[channel]
            total >>= constants.UNIT_BITS
            total += network.own_capture_biases[own + unit]
            total += network.enemy_capture_biases[enemy + unit]
            self.hidden[unit] = _clamped(total, 0, constants.MAX_ACTIVATION)

    def _as_mover_sees(self, channel: int) -> int:
        """Swaps the players' halves of the channels when player 2 is to move."""
        return (channel + (self.board.mover - 1) * constants.CHANNELS) % constants.BOTH_CHANNELS

    def _capture_count(self, player: int) -> int:
        return min(self.board.captured[player], constants.CAPTURE_COUNTS - 1)

    def evaluate(self) -> int:
        self._update_hidden_layer()
        total = 0
        for unit in range(constants.HIDDEN_UNITS):
            total += self.network.value_weights[unit] * self.hidden[unit]
        return total >> constants.UNIT_BITS

    def _order_moves(self, start: int) -> None:
        """Scores each listed move by how far it ranks below the best."""
        if self.top - start < 2:
            return
        self._update_rank_weights()
        best = -constants.WON
        for index in range(start, self.top):
            total = 0
            first = self.moves[index] * constants.BOTH_CHANNELS
            for channel in range(constants.BOTH_CHANNELS):
                total += self.rank_weights[channel] * self.activations[first + channel]
            self.scores[index] += total >> constants.UNIT_BITS
            best = max(best, self.scores[index])
        for index in range(start, self.top):
            self.scores[index] -= best

    def _update_rank_weights(self) -> None:
        self._update_hidden_layer()
        for channel in range(constants.BOTH_CHANNELS):
            total = 0
            first = channel * constants.HIDDEN_UNITS
            for unit in range(constants.HIDDEN_UNITS):
                total += self.network.ranking_weights[first + unit] * self.hidden[unit]
            weight = _clamped(total >> constants.UNIT_BITS, -constants.MAX_SUM, constants.MAX_SUM)
            self.rank_weights[self._as_mover_sees(channel)] = weight

    def reduction(self, start: int, index: int, depth: int) -> int:
        return max(-self.scores[index], 0) // constants.RANK_PER_REDUCTION
