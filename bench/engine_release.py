"""This build's level 8 against another build, over GTP at equal time, each opening from both sides.

    python bench/engine_release.py PATH-TO-stones PENTE-OPENINGS [--level 8] [ROW]...

Pente starts from the openings in that file, and the other games from random ones.
"""

import json
import shlex
import subprocess
from typing import NamedTuple

import click
from verify import ISOLATED, STONES


class Row(NamedTuple):
    game: str
    seconds: float
    games: int | None  # None for all the openings


ROWS = {
    "pente": Row("pente", 0.1, None),
    "pente-slow": Row("pente", 1, 50),
    **{game: Row(game, 0.1, 100) for game in ("dragon-stones", "keryo")},
    **{game: Row(game, 0.1, 60) for game in ("five-stones", "gomoku", "connect6")},
}


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.argument("openings", type=click.Path(exists=True))
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--level", default="8", help="The other build's.")
@click.option("--jobs", default=2)
def main(other: str, openings: str, rows: tuple[str, ...], level: str, jobs: int) -> None:
    theirs = [*ISOLATED, other, "engine", "--level", level]
    match = [*STONES, "match", shlex.join([*STONES, "engine"]), shlex.join(theirs)]
    for game, seconds, games in map(ROWS.get, rows or ROWS):
        options = [f"--time={seconds}", f"--jobs={jobs}", "--format=json"]
        options += ["--openings", openings] if game == "pente" else ["--game", game]
        options += [f"--games={games}"] if games else []
        done = subprocess.run([*match, *options], capture_output=True, text=True, check=True)
        result = json.loads(done.stdout)
        ours, others = result["seconds_per_move"]
        forfeits = done.stderr.count(" wins: ")  # said of a win that was not on the board
        click.echo(
            f"{game} at {seconds:g} s: {result['score']:.1%}, "
            f"{result['wins']} won, {result['draws']} drawn, {result['losses']} lost; "
            f"{forfeits} forfeited; {ours:.3f} s a move against {others:.3f}"
        )


if __name__ == "__main__":
    main()
