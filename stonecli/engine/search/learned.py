"""A position of one stone a turn that a network evaluates and orders. See network.py."""

from stonecli.engine.search import constants, one_stone
from stonecli.engine.search.network import Network
from stonecli.engine.search.one_stone import OneStonePosition
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board


def _clamped(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _activation(total: int) -> int:
    """The busiest function here, so it does without `min` and `max`, which are slow uncompiled."""
    total = total if total > 0 else 0
    return total if total < constants.MAX_ACTIVATION else constants.MAX_ACTIVATION


class LearnedPosition(OneStonePosition):
    """It notes which cells change, and catches up with them only when asked for an opinion."""

    def __init__(self, board: Board, drawing_keys: frozenset[int], network: Network) -> None:
        self.network = network
        self.seen = filled(codes.CELLS, codes.EMPTY)  # the board, as the network last saw it
        self.changed_cells = filled(codes.CELLS, codes.NO_CELL)  # those that may differ from it
        self.changed_count = 0
        self.is_changed = filled(codes.CELLS, False)

        self.rows = filled(codes.CELLS * constants.AXIS_COUNT, 0)  # of each cell's lines
        self.sums = self.network.bare_sums * codes.CELLS
        self.gains = filled(constants.BOTH_CHANNELS, 0)  # not yet in the totals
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
        """The gains are gathered apart, since 16 bits are quicker and one cell's fit in them."""
        for axis in range(constants.AXIS_COUNT):
            for distance in range(-constants.REACH, constants.REACH + 1):
                neighbour = cell + distance * one_stone.STEPS[axis]
                if self.stones[neighbour] != codes.WALL:
                    self._update_line(neighbour, axis)
        for channel in range(constants.BOTH_CHANNELS):
            self.totals[channel] += self.gains[channel]
            self.gains[channel] = 0

    def _update_line(self, cell: int, axis: int) -> None:
        """Exchanges one line's old row for its new one, in the sums of its cell."""
        network = self.network
        slot = cell * constants.AXIS_COUNT + axis
        line = self.stones[cell] * constants.LINE_CODES + self.line_codes[slot]
        row = network.line_rows[line]
        if row == constants.NO_ROW:
            row = network.add_row(line)
        added, removed = row * constants.BOTH_CHANNELS, self.rows[slot] * constants.BOTH_CHANNELS
        self.rows[slot] = row
        start = cell * constants.BOTH_CHANNELS
        for channel in range(constants.BOTH_CHANNELS):
            before = self.sums[start + channel]
            after = before + network.channels[added + channel] - network.channels[removed + channel]
            self.sums[start + channel] = after
            self.gains[channel] += _activation(after) - _activation(before)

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
            self.hidden[unit] = _clamped(total, 0, constants.MAX_HIDDEN)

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
                total += self.rank_weights[channel] * _activation(self.sums[first + channel])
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
