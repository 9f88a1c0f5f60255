"""Each level against the one below it in Dragon Stones, every opening from both sides.

python bench/engine_levels.py [--games 100] [LEVEL]...
"""

import time

import click

from stonecli.arena.entrants import LevelEntrant
from stonecli.arena.match import MatchSettings, play_match
from stonecli.arena.report import MatchReport
from stonecli.rules.variants import Options, configure


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.IntRange(2, 8))
@click.option("--games", default=100)
@click.option("--seed", default=0)
@click.option("--game", default="dragon-stones")
def main(levels, games, seed, game):
    rules = configure(Options(game, repetition=True))
    settings = MatchSettings(rules, games, seed, most_turns=400)
    for level in levels or range(2, 9):
        started = time.process_time()
        # The limit is far too long to bind, so that a busy machine changes no turn.
        entrants = [LevelEntrant(str(each), seconds=600) for each in (level, level - 1)]
        report = MatchReport(entrants)
        for finished in play_match(entrants, settings):
            report.add(finished)
        click.echo(f"{report.as_text()}\nCPU time: {time.process_time() - started:.0f} s\n")


if __name__ == "__main__":
    main()
