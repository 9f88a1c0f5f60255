"""Nodes a second of CPU time, and how well an analysis keeps its time limit.

python bench/engine_speed.py

A node is a turn made on the board. The positions come from seeded games at level 3.
"""

import time
from random import Random

import click

from stonecli.arena.openings import random_opening
from stonecli.engine.analysis import analyse
from stonecli.engine.player import choose_turn
from stonecli.rules.variants import find_game

GAMES = ("five-stones", "dragon-stones", "pente", "keryo", "gomoku", "connect6")
SECONDS = 1.0


def position(name, seed):
    """A random opening and then a few turns, more for a higher seed."""
    game = random_opening(find_game(name), Random(seed))
    for _ in range(2 * seed // game.rules.turn_stones**2):
        game.play(choose_turn(game, "3", seed))
    return game


def main():
    for name in GAMES:
        nodes = cpu = longest = 0
        for game in [position(name, seed) for seed in range(6)]:
            started, cpu_started = time.monotonic(), time.process_time()
            nodes += analyse(game, SECONDS).nodes
            cpu += time.process_time() - cpu_started
            longest = max(longest, time.monotonic() - started)
        click.echo(
            f"{name:14} {nodes / cpu:12,.0f} nodes/s; at most {longest:.2f} s of {SECONDS:g}"
        )


if __name__ == "__main__":
    main()
