"""Fits the network of stonecli/engine/search/network.py to samples from self-play.

The model here is that network in floating point. Most lines and most points of a batch are alike,
so each distinct one is worked out once, and sparse matrices add them up.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

from stonecli.engine.search import constants, features, patterns
from stonecli.engine.search.network import Weights
from stonecli.rules import codes

BATCH_SAMPLES = 512
RANDOM_MOVES = 24  # ranked against the best one, beside those that were searched
RANKING_SHARE = 0.1  # of the ranking's loss, beside the evaluation's
WEIGHT_DECAY = 0.02
SHAPES = {
    "features": (constants.FEATURES, constants.LINE_UNITS),
    "channels": (constants.LINE_UNITS, constants.CHANNELS),
    "thresholds": (1, constants.CHANNELS),
    "hidden": (constants.HIDDEN_UNITS, constants.BOTH_CHANNELS),
    "own_captures": (constants.CAPTURE_COUNTS, constants.HIDDEN_UNITS),
    "enemy_captures": (constants.CAPTURE_COUNTS, constants.HIDDEN_UNITS),
    "value": (1, constants.HIDDEN_UNITS),
    "ranking": (constants.BOTH_CHANNELS, constants.HIDDEN_UNITS),
}


class SparseProduct(torch.autograd.Function):
    """A SciPy matrix of ones times a tensor, with the gradient of the tensor."""

    @staticmethod
    def forward(context, matrix: csr_array, dense: torch.Tensor) -> torch.Tensor:
        context.matrix = matrix
        return _row_sums(matrix, dense.detach())

    @staticmethod
    def backward(context, gradient: torch.Tensor) -> tuple[None, torch.Tensor]:
        return None, _row_sums(context.matrix.T.tocsr(), gradient)


def _row_sums(matrix: csr_array, dense: torch.Tensor) -> torch.Tensor:
    """Quicker than SciPy's own product."""
    rows, starts = torch.from_numpy(matrix.indices), torch.from_numpy(matrix.indptr)
    return functional.embedding_bag(rows, dense, starts, mode="sum", include_last_offset=True)


class Batch(NamedTuple):
    """Some samples. Each matrix adds up the things of its second name into those of its first."""

    lines_features: csr_array  # two rows for each line: the mover's view, and the opponent's
    points_lines: csr_array
    samples_points: csr_array
    moves_points: csr_array
    captured: torch.Tensor
    is_move: torch.Tensor  # by sample and move. The first is the best
    chances: torch.Tensor


def batch_of(samples: np.ndarray, rng: np.random.Generator) -> Batch:
    cells = _as_mover_sees(samples)
    playing = np.flatnonzero(cells[0] != constants.WALL_DIGIT)
    line_features, is_bare = _line_tables()
    all_lines = _lines(cells, playing)
    all_lines[is_bare[all_lines]] = 0
    is_active = all_lines.any(axis=0)

    # A point is known by its four lines in any order, whose numbers are packed into one key.
    lines = np.flatnonzero(np.bincount(all_lines.ravel()))
    numbers = np.zeros(constants.LINES, np.uint16)
    numbers[lines] = np.arange(len(lines))
    keys = np.ascontiguousarray(np.sort(numbers[all_lines[:, is_active].T])).view(np.uint64)
    keys, points = np.unique(keys.ravel(), return_inverse=True)
    point_lines = keys.view(np.uint16).reshape(-1, constants.AXIS_COUNT)

    point_at = np.full(cells.shape, -1)
    sample_numbers, places = np.nonzero(is_active)
    point_at[sample_numbers, playing[places]] = points
    moves = np.hstack([samples["moves"], rng.choice(playing, (len(samples), RANDOM_MOVES))])
    is_move = np.take_along_axis(cells, moves, axis=1) == codes.EMPTY
    is_move[:, 1:] &= moves[:, 1:] != moves[:, :1]
    return Batch(
        _adder(line_features[lines].reshape(2 * len(lines), -1), constants.FEATURES),
        _adder(np.where(point_lines > 0, point_lines.astype(int), -1), len(lines)),
        _adder(point_at, len(keys)),
        _adder(np.take_along_axis(point_at, moves, axis=1).reshape(-1, 1), len(keys)),
        torch.tensor(samples["captured"], dtype=torch.long),
        torch.tensor(is_move),
        torch.tensor(samples["chance"].copy()),
    )


def _as_mover_sees(samples: np.ndarray) -> np.ndarray:
    """The boards in the digits of a line code, with the mover as player 1."""
    digits = np.zeros((3, codes.WALL + 1), np.int32)
    digits[1, [1, 2]] = digits[2, [2, 1]] = 1, 2
    digits[:, codes.WALL] = constants.WALL_DIGIT
    return digits[samples["mover"][:, None], samples["cells"]]


def _lines(cells: np.ndarray, playing: np.ndarray) -> np.ndarray:
    """The line through each playing cell, by axis, sample and cell."""
    first, end = playing[0], playing[-1] + 1
    found = []
    for step in (codes.ACROSS, codes.UP, codes.RISING, codes.FALLING):
        lines = cells[:, first:end].copy()
        for digit in reversed(range(constants.DIGITS)):
            offset = patterns.neighbour_distance(digit) * step
            lines *= constants.DIGIT_VALUES
            lines += cells[:, first + offset : end + offset]
        found.append(lines[:, playing - first])
    return np.stack(found)


@cache
def _line_tables() -> tuple[np.ndarray, np.ndarray]:
    """By line: its features for each player, and whether it is bare."""
    lines = range(constants.LINES)
    by_player = [[features.features_of(line, player) for player in (1, 2)] for line in lines]
    return np.array(by_player), np.array([features.is_bare(line) for line in lines])


def _adder(parts: np.ndarray, columns: int) -> csr_array:
    """A matrix each of whose rows adds up the things numbered in that row of `parts`, but -1."""
    present = parts >= 0
    starts = np.concatenate([[0], present.sum(axis=1).cumsum()]).astype(np.int32)
    ones = np.ones(starts[-1], bool)
    return csr_array((ones, parts[present].astype(np.int32), starts), (len(parts), columns))


def _clamped(values: torch.Tensor, low: int, high: int) -> torch.Tensor:
    """The limits are in the engine's integers."""
    return functional.hardtanh(values, low / constants.UNIT, high / constants.UNIT)


class Model:
    def __init__(self, weights: Weights | None, seed: int) -> None:
        """It starts from these weights, or else from small random ones."""
        torch.manual_seed(seed)
        self.weights = {name: 0.1 * torch.randn(shape) for name, shape in SHAPES.items()}
        # Arms and middles start at 0, so that one which never occurs counts for nothing.
        by_content = self.weights["features"].view(constants.CONTENTS, -1, constants.LINE_UNITS)
        by_content[:, : constants.OWN_SHAPES_AT] = 0
        for name, matrix in (weights or {}).items():
            self.weights[name] = torch.tensor(matrix) / constants.UNIT
        self._keep_within_limits()
        for matrix in self.weights.values():
            matrix.requires_grad_()

    def whole_weights(self) -> Weights:
        """The weights in the engine's integers."""
        return {
            name: (matrix * constants.UNIT).round().int().tolist()
            for name, matrix in self.weights.items()
        }

    def judge(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """Each sample's evaluation, and its moves' ranks, as logarithms of odds."""
        weights, add = self.weights, SparseProduct.apply
        lines = add(batch.lines_features, weights["features"]).relu() @ weights["channels"]
        lines = _clamped(lines, -constants.MAX_CHANNEL, constants.MAX_CHANNEL)
        points = add(batch.points_lines, lines.view(-1, constants.BOTH_CHANNELS))
        points = _clamped(points - weights["thresholds"].repeat(1, 2), 0, constants.MAX_ACTIVATION)
        totals = add(batch.samples_points, points) / 2**constants.TOTAL_HALVINGS
        hidden = _clamped(totals, 0, constants.MAX_SUM) @ weights["hidden"].T
        hidden = hidden + weights["own_captures"][batch.captured[:, 0]]
        hidden = hidden + weights["enemy_captures"][batch.captured[:, 1]]
        hidden = _clamped(hidden, 0, constants.MAX_HIDDEN)
        moves = add(batch.moves_points, points).view(len(hidden), -1, constants.BOTH_CHANNELS)
        ranks = (moves * (hidden @ weights["ranking"].T)[:, None, :]).sum(dim=2)
        return hidden @ weights["value"][0], ranks.masked_fill(~batch.is_move, -torch.inf)

    def losses(self, batch: Batch) -> torch.Tensor:
        """The log-loss of the evaluations, and of the ranks."""
        values, ranks = self.judge(batch)
        value_loss = functional.binary_cross_entropy_with_logits(values, batch.chances)
        return torch.stack([value_loss, -ranks.log_softmax(dim=1)[:, 0].mean()])

    @torch.no_grad()
    def mean_losses(self, batches: Sequence[Batch]) -> list[float]:
        return torch.stack([self.losses(batch) for batch in batches]).mean(dim=0).tolist()

    def fit(self, batches: Sequence[Batch], epochs: int, learning_rate: float, rng: Random) -> None:
        optimiser = torch.optim.AdamW(self.weights.values(), weight_decay=WEIGHT_DECAY)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, learning_rate, epochs * len(batches), pct_start=0.05
        )
        for _ in range(epochs):
            for batch in rng.sample(batches, len(batches)):
                value_loss, ranking_loss = self.losses(batch)
                optimiser.zero_grad()
                (value_loss + RANKING_SHARE * ranking_loss).backward()
                optimiser.step()
                schedule.step()
                self._keep_within_limits()

    @torch.no_grad()
    def _keep_within_limits(self) -> None:
        most = constants.MAX_WEIGHT / constants.UNIT
        for matrix in self.weights.values():
            matrix.clamp_(-most, most)
        self.weights["thresholds"].clamp_(min=0)  # or points far from any stone would be active
