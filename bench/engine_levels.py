"""Each level against the one below it in Dragon Stones, every opening from both sides.

python bench/engine_levels.py [--games 100] [LEVEL]...
"""

import time

import click

from stonecli.arena.entrants import entrant
from stonecli.arena.match import Score, Terms, play_match
from stonecli.rules.variants import Options, configure


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.IntRange(2, 8))
@click.option("--games", default=100)
@click.option("--seed", default=0)
@click.option("--game", default="dragon-stones")
def main(levels, games, seed, game):
    rules = configure(Options(game, repetition=True))
    terms = Terms(rules, games, seed, 4 // rules.turn_stones, most_turns=400)
    for level in levels or range(2, 9):
        started, score = time.process_time(), Score()
        # The limit is far too long to bind, so that a busy machine changes no turn.
        for finished in play_match([entrant(str(level - n), 600) for n in (0, 1)], terms):
            score = score.plus(finished)
        elo = "{:+.0f} Elo ({:+.0f} to {:+.0f})".format(*score.elo())
        cpu = time.process_time() - started
        click.echo(f"{level} against {level - 1}: {score.share:.1%}, {score}, {elo}, {cpu:.0f} s")


if __name__ == "__main__":
    main()
