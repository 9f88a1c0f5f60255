"""A position of one stone a turn that a network evaluates and orders. See network.py."""

from array import array

from stonecli.engine.search import constants, features, one_stone, patterns
from stonecli.engine.search.network import Network
from stonecli.engine.search.one_stone import OneStonePosition
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board

# What a stone of player 1's adds to a line, at each of the line's places from back to front.
PLACE_VALUES = [
    constants.DIGIT_VALUES ** features.digit_at(distance)
    for distance in range(-constants.REACH, constants.REACH + 1)
]
NO_GAINS = filled(constants.BOTH_CHANNELS, 0)


def _clamped(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _activation(total: int) -> int:
    """The busiest function here, so it does without `min` and `max`, which are slow uncompiled."""
    total = total if total > 0 else 0
    return total if total < constants.MAX_ACTIVATION else constants.MAX_ACTIVATION


class LearnedPosition(OneStonePosition):
    """It catches up with the changes to the board only when it is asked for an opinion."""

    def __init__(self, board: Board, drawing_keys: frozenset[int], network: Network) -> None:
        OneStonePosition.__init__(self, board, drawing_keys)
        self.network = network
        self.changes_seen = 0
        # By cell and axis, after the changes seen: the line, and where its channels start.
        self.lines = filled(codes.CELLS * constants.AXIS_COUNT, 0)
        self.starts = filled(codes.CELLS * constants.AXIS_COUNT, 0)
        # The totals after each of those changes, so that taking one back needs no arithmetic.
        self.totals = array("i", [0]) * (constants.MAX_CHANGES * constants.BOTH_CHANNELS)
        self.inputs = filled(constants.BOTH_CHANNELS, 0)
        self.products = filled(constants.HIDDEN_UNITS, 0)
        self.hidden = filled(constants.HIDDEN_UNITS, 0)
        self.hidden_key = 0  # of the position that `hidden` was last worked out for
        self.rank_weights = filled(constants.BOTH_CHANNELS, 0)
        for index in range(self.area):
            cell = self.playing_cells[index]
            for axis in range(constants.AXIS_COUNT):
                code = patterns.wall_code(board, cell, one_stone.STEPS[axis])
                self.lines[cell * constants.AXIS_COUNT + axis] = code
        self.early_stones = codes.CELLS  # the network can tell which lone neighbours matter

    # Keeping the totals in step with the board.

    def unmake(self, move: int) -> None:
        OneStonePosition.unmake(self, move)
        while self.changes_seen > self.change_count:
            self.changes_seen -= 1
            self._forget_change(self.changes_seen)

    def _forget_change(self, number: int) -> None:
        cell, change = self.changed_cells[number], self.changes[number]
        for axis in range(constants.AXIS_COUNT):
            step = one_stone.STEPS[axis]
            for place in range(constants.DIGITS + 1):
                point = cell + (constants.REACH - place) * step
                if self.stones[point] != codes.WALL:
                    slot = point * constants.AXIS_COUNT + axis
                    self._add_to_line(slot, -change * PLACE_VALUES[place])

    def _see_change(self, number: int) -> None:
        """The gains are gathered apart, since 16 bits are quicker and one change's fit in them."""
        cell, change = self.changed_cells[number], self.changes[number]
        gains = NO_GAINS[:]
        for axis in range(constants.AXIS_COUNT):
            step = one_stone.STEPS[axis]
            for place in range(constants.DIGITS + 1):
                point = cell + (constants.REACH - place) * step
                if self.stones[point] != codes.WALL:
                    slot = point * constants.AXIS_COUNT + axis
                    old = self.starts[slot]
                    self._add_to_line(slot, change * PLACE_VALUES[place])
                    new = self.starts[slot]
                    a, b, c, d = self._starts_of(point)
                    for channel in range(constants.BOTH_CHANNELS):
                        after = self._sum(a, b, c, d, channel)
                        before = after - self.network.channels[new + channel]
                        before += self.network.channels[old + channel]
                        gains[channel] += _activation(after) - _activation(before)
        old = number * constants.BOTH_CHANNELS
        new = old + constants.BOTH_CHANNELS
        for channel in range(constants.BOTH_CHANNELS):
            self.totals[new + channel] = self.totals[old + channel] + gains[channel]

    def _add_to_line(self, slot: int, amount: int) -> None:
        line = self.lines[slot] + amount
        row = self.network.line_rows[line]
        if row == constants.NO_ROW:
            row = self.network.add_row(line)
        self.lines[slot] = line
        self.starts[slot] = row * constants.BOTH_CHANNELS

    def _starts_of(self, point: int) -> tuple[int, int, int, int]:
        starts, slot = self.starts, point * constants.AXIS_COUNT
        return starts[slot], starts[slot + 1], starts[slot + 2], starts[slot + 3]

    def _sum(self, a: int, b: int, c: int, d: int, channel: int) -> int:
        """One of a point's sums, given where its four lines' channels start."""
        total = self.network.bare_sums[channel]
        total += self.network.channels[a + channel] + self.network.channels[b + channel]
        total += self.network.channels[c + channel] + self.network.channels[d + channel]
        return total

    # The network's opinion.

    def _update_hidden_layer(self) -> None:
        while self.changes_seen < self.change_count:
            self._see_change(self.changes_seen)
            self.changes_seen += 1
        key = self.key()
        if key == self.hidden_key:
            return
        self.hidden_key = key
        self._update_inputs()
        network, mover = self.network, self.board.mover
        for unit in range(constants.HIDDEN_UNITS):
            total = 0
            start = unit * constants.BOTH_CHANNELS
            for channel in range(constants.BOTH_CHANNELS):
                total += network.hidden_weights[start + channel] * self.inputs[channel]
            self.products[unit] = total
        # A loop of its own, so that the compiler can take several units at once.
        own = self._capture_count(mover) * constants.HIDDEN_UNITS
        enemy = self._capture_count(3 - mover) * constants.HIDDEN_UNITS
        for unit in range(constants.HIDDEN_UNITS):
            total = self.products[unit] >> constants.UNIT_BITS
            total += network.own_capture_biases[own + unit]
            total += network.enemy_capture_biases[enemy + unit]
            self.hidden[unit] = _clamped(total, 0, constants.MAX_HIDDEN)

    def _update_inputs(self) -> None:
        for side in range(2):
            start = self.changes_seen * constants.BOTH_CHANNELS + self._half(side)
            for channel in range(constants.CHANNELS):
                total = self.totals[start + channel] >> constants.TOTAL_HALVINGS
                self.inputs[side * constants.CHANNELS + channel] = min(total, constants.MAX_SUM)

    def _half(self, side: int) -> int:
        """Where the mover's channels start, for side 0, or else the opponent's."""
        return (side ^ (self.board.mover - 1)) * constants.CHANNELS

    def _capture_count(self, player: int) -> int:
        return min(self.board.captured[player], constants.CAPTURE_COUNTS - 1)

    def evaluate(self) -> int:
        self._update_hidden_layer()
        total = 0
        for unit in range(constants.HIDDEN_UNITS):
            total += self.network.value_weights[unit] * self.hidden[unit]
        return total >> constants.UNIT_BITS

    def _order_moves(self, start: int) -> None:
        # The work has its own method, since an override cannot change its type to ask for AVX2.
        if self.top - start > 1:
            self._rank_moves(start)

    def _rank_moves(self, start: int) -> None:
        """Scores each listed move by how far it ranks below the best."""
        self._update_rank_weights()
        best = -constants.WON
        for index in range(start, self.top):
            total = 0
            a, b, c, d = self._starts_of(self.moves[index])
            for channel in range(constants.BOTH_CHANNELS):
                total += self.rank_weights[channel] * _activation(self._sum(a, b, c, d, channel))
            self.scores[index] += total >> constants.UNIT_BITS
            best = max(best, self.scores[index])
        for index in range(start, self.top):
            self.scores[index] -= best

    def _update_rank_weights(self) -> None:
        self._update_hidden_layer()
        for side in range(2):
            half = self._half(side)
            for channel in range(constants.CHANNELS):
                total = 0
                first = (side * constants.CHANNELS + channel) * constants.HIDDEN_UNITS
                for unit in range(constants.HIDDEN_UNITS):
                    total += self.network.ranking_weights[first + unit] * self.hidden[unit]
                weight = total >> constants.UNIT_BITS
                weight = _clamped(weight, -constants.MAX_SUM, constants.MAX_SUM)
                self.rank_weights[half + channel] = weight
