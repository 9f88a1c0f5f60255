"""A small neural network that evaluates a position and ranks its moves. tools/ trains it.

1. Each line (see features.py) has a row of *channels*, once as player 1 sees it and once as
   player 2 does. They come from its features, through a layer of *line units*.
2. A point's *sums* are its four lines' channels less a threshold, and its *activations* are the
   sums above zero. So a channel can answer to two threats that meet, or to a stone of a three that
   can be captured.
3. The activations are totalled over the board. The totals, the mover's first, go with each player's
   captures into one hidden layer.
4. That layer gives the evaluation, and a weight for each channel by which to rank the points.

This module holds the weights and step 1. The rest is in learned.py, which redoes only the points in
line with a move. Both answers are logarithms: UNIT more multiplies by e the odds that the mover
wins, or that a move is the best.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import chain, count

from stonecli.engine.search import constants, features
from stonecli.rules.arrays import filled

Weights = Mapping[str, Sequence[Sequence[int]]]  # matrices, by name


def _flat(matrix: Sequence[Sequence[int]]) -> list[int]:
    return list(chain.from_iterable(matrix))


class Network:
    """The weights, and the row of each line that has been met. It holds nothing of a position."""

    def __init__(self, weights: Weights) -> None:
        self.feature_weights = _flat(weights["features"])
        self.channel_weights = _flat(weights["channels"])
        # What the sums of a point are while all its lines are bare.
        self.bare_sums = [-threshold for threshold in _flat([*weights["thresholds"]] * 2)]
        self.hidden_weights = _flat(weights["hidden"])
        self.own_capture_biases = _flat(weights["own_captures"])
        self.enemy_capture_biases = _flat(weights["enemy_captures"])
        self.value_weights = _flat(weights["value"])
        self.ranking_weights = _flat(weights["ranking"])

        # Few lines occur, so each is given its row when met. Row 0 is for all the bare ones.
        self.line_rows = array("H", [constants.NO_ROW]) * constants.LINES
        self.channels = array("h", [0]) * (constants.POSSIBLE_LINES * constants.BOTH_CHANNELS)
        self._free_rows = count(1)

    def add_row(self, line: int) -> int:
        """Works out the channels of a line that has NO_ROW, and returns its row."""
        row = 0
        if not features.is_bare(line):
            row = next(self._free_rows)
            for side in range(2):
                self._write_channels(line, side + 1, (2 * row + side) * constants.CHANNELS)
        self.line_rows[line] = row
        return row

    def _write_channels(self, line: int, player: int, start: int) -> None:
        units = filled(constants.LINE_UNITS, 0)
        for feature in features.features_of(line, player):
            for unit in range(constants.LINE_UNITS):
                units[unit] += self.feature_weights[feature * constants.LINE_UNITS + unit]
        totals = filled(constants.CHANNELS, constants.UNIT // 2)  # so that the shift rounds
        for unit in range(constants.LINE_UNITS):
            if units[unit] > 0:
                first = unit * constants.CHANNELS
                for channel in range(constants.CHANNELS):
                    totals[channel] += self.channel_weights[first + channel] * units[unit]
        for channel in range(constants.CHANNELS):
            total = min(totals[channel] >> constants.UNIT_BITS, constants.MAX_CHANNEL)
            self.channels[start + channel] = max(total, -constants.MAX_CHANNEL)
