"""Learns the engine's weights from self-play, and writes them into the package.

    python tools/learn_weights.py pente
    python tools/learn_weights.py keryo --start-from pente

Needs the `learn` extra. Each round plays games with the last round's network, and fits the next to
the latest games. Unless it starts from a file, the first round is played by counting shapes.
"""

import json
import time
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import click
import numpy as np
import selfplay
import torch
from fitting import BATCH_SAMPLES, Batch, Model, batch_of

from stonecli.arena.openings import random_opening
from stonecli.engine.search.constants import UNIT
from stonecli.engine.search.network import Network, Weights
from stonecli.engine.search.root import position_of
from stonecli.engine.weights import TRAINED_GAMES, read_weights, weights_file
from stonecli.rules.variants import Options, configure
from stonecli.workers import CONTEXT

# The games of each round. Early networks improve quickly, so little is spent on them.
ROUNDS = {
    "pente": [3000, 3000, 4000, 6000, 10_000, 15_000, 25_000, 30_000, 35_000],
    "keryo": [2000, 4000, 6000],
}
NODES = 500  # for each move
GAMES_A_TASK = 100
ROUNDS_KEPT = 3
EPOCHS = 4
HELD_OUT_BATCHES = 8
MOVES_CHECKED = 30


def play_games(game: str, weights: Weights | None, seed: str) -> np.ndarray:
    rules = configure(Options(game, tournament=True))
    network = Network(weights) if weights else None
    seeds = (f"{seed} {number}" for number in range(GAMES_A_TASK))
    return np.concatenate([selfplay.play(rules, network, NODES, each) for each in seeds])


def batches_of(samples: np.ndarray, seed: int) -> list[Batch]:
    """The first HELD_OUT_BATCHES are whole games, and the rest are shuffled."""
    rng = np.random.default_rng(seed)
    order = np.arange(len(samples) - len(samples) % BATCH_SAMPLES)
    rng.shuffle(order[HELD_OUT_BATCHES * BATCH_SAMPLES :])
    return [batch_of(samples[part], rng) for part in order.reshape(-1, BATCH_SAMPLES)]


def require_agreement(game: str, weights: Weights) -> None:
    """Stops unless the engine evaluates some positions as the model does, but for rounding."""
    rules, network = configure(Options(game)), Network(weights)
    position = position_of(random_opening(rules, Random(0)), network)
    samples, scores = np.zeros(MOVES_CHECKED, selfplay.SAMPLE), []
    while len(scores) < MOVES_CHECKED and not position.is_over():
        selfplay.describe(position, samples[len(scores)])
        scores.append(position.evaluate() / UNIT)
        position.make(position.candidates(1, True)[0])
    values, _ = Model(weights, 0).judge(batch_of(samples[: len(scores)], np.random.default_rng(0)))
    np.testing.assert_allclose(values.detach(), scores, atol=0.1)


def write_weights(weights: Weights, path: Path) -> None:
    """JSON, with a line for each row of a matrix."""
    text = json.dumps(weights, separators=(",", ":"))
    path.write_text(text.replace("],", "],\n") + "\n", encoding="ascii")


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(ROUNDS)))
@click.option("--start-from", type=click.Choice(list(TRAINED_GAMES.values())))
@click.option("--round", "schedule", type=int, multiple=True, help="Its games. May be repeated.")
@click.option("--learning-rate", default=0.006)
@click.option("--seed", default=0)
@click.option("--jobs", default=2, help="Processes for self-play. It changes no result.")
@click.option("--output", type=click.Path(path_type=Path), help="In place of the package's file.")
def main(
    game: str,
    start_from: str | None,
    schedule: Sequence[int],
    learning_rate: float,
    seed: int,
    jobs: int,
    output: Path | None,
) -> None:
    schedule = schedule or ROUNDS[game]
    torch.set_num_threads(1)  # so that its sums are always taken in the same order
    torch.set_flush_denormal(True)  # tiny gradients would slow it
    weights = read_weights(weights_file(start_from)) if start_from else None
    model = Model(weights, seed)
    rounds: list[list[Batch]] = []
    started = time.monotonic()
    with CONTEXT.Pool(jobs) as pool:
        for number, games in enumerate(schedule, 1):
            seeds = [f"{seed} {number} {task}" for task in range(games // GAMES_A_TASK)]
            samples = np.concatenate(pool.map(partial(play_games, game, weights), seeds, 1))
            batches = batches_of(samples, seed)
            held_out = batches[:HELD_OUT_BATCHES]
            rounds = [*rounds, batches[HELD_OUT_BATCHES:]][-ROUNDS_KEPT:]

            before = model.mean_losses(held_out)
            model.fit(list(chain.from_iterable(rounds)), EPOCHS, learning_rate, Random(seed))
            after = model.mean_losses(held_out)
            weights = model.whole_weights()
            require_agreement(game, weights)
            write_weights(weights, output or weights_file(game))
            click.echo(
                f"round {number}, {time.monotonic() - started:.0f} s: {len(samples):,} positions; "
                f"held-out log-loss of evaluation {before[0]:.3f} to {after[0]:.3f}, "
                f"of ranking {before[1]:.3f} to {after[1]:.3f}"
            )


if __name__ == "__main__":
    main()
