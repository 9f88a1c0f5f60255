"""`stones puzzle`"""

import sys

import click

from stonecli.cli import options
from stonecli.cli.inputs import InputError, Inputs
from stonecli.cli.output import force_option, output_option, path_of, telling_refusal
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, Puzzle, shipped_puzzles
from stonecli.notation.writer import write_record
from stonecli.output.guard import Destination
from stonecli.output.writers import record_output
from stonecli.rules.variants import Options
from stonecli.table.commands import ActionRefused
from stonecli.table.modes.puzzle import Puzzles
from stonecli.table.puzzle_records import puzzles_from, record_of_puzzle
from stonecli.ui.run import Manner, run_table
from stonecli.words import counted

_SECONDS = 0.2


@click.command("puzzle")
@click.argument("game", required=False, type=options.GAME)
@click.option("--index", type=click.IntRange(1), metavar="N", help="Start at this puzzle.")
@click.option(
    "--source",
    "sources",
    multiple=True,
    metavar="PATH",
    type=click.Path(readable=False, allow_dash=True),
    callback=options.expanded,
    help="Make puzzles of the wins that were missed in these games. May be repeated.",
)
@click.option("--player", metavar="NAME", help="With --source: only this player's missed wins.")
@click.option(
    "--time",
    "seconds",
    type=options.SECONDS,
    help=f"With --source: for each position.  [default: {_SECONDS}]",
)
@output_option("Write the puzzles as records, each with its solution, and don't play.")
@force_option
@click.option("--plain", is_flag=True, help="No full screen: one turn or command a line.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
@options.encoding_option
def command(
    game: str | None,
    index: int | None,
    sources: tuple[str, ...],
    player: str | None,
    seconds: float | None,
    output: str | None,
    force: bool,
    plain: bool,
    ascii_only: bool,
    encoding: str | None,
) -> None:
    """Find the forced win, against the computer's longest defence.

    GAME is five-stones or dragon-stones; with --source it keeps to the games of one kind. Any turn
    that still wins in time is right. What you have solved is remembered.

    \b
    Examples:
      stones puzzle
      stones puzzle dragon-stones
      stones puzzle --source club.zip --player Ana
      stones puzzle --source club.zip --output missed.txt
    """
    inputs = Inputs(sources, Options(), encoding)
    if sources:
        try:
            puzzles = puzzles_from(inputs.valid_games(), game, player, seconds or _SECONDS)
        except ActionRefused as refusal:
            raise InputError(str(refusal)) from None
    elif player or seconds or encoding:
        raise click.UsageError("--player, --time and --encoding go with --source.")
    elif game and game not in SHIPPED_GAMES:
        raise InputError(f"there are puzzles for {' and '.join(SHIPPED_GAMES)}; or use --source")
    else:
        puzzles = shipped_puzzles(game or SHIPPED_GAMES[0])
    if puzzles and index and index > len(puzzles):
        raise InputError(f"there is no puzzle {index}: there are {len(puzzles)}")
    status = 0
    if not puzzles:
        click.echo("No missed win was found, so there is no puzzle.", err=True)
    elif output is not None:
        destination = Destination(path_of(output), sources, encoding, force=force)
        _write(puzzles[(index or 1) - 1 :], destination)
    else:
        mode = Puzzles(puzzles, are_shipped=not sources)
        if index:
            mode.open(index)
        status = run_table(mode, Manner.detect(plain, options.wants_colour(sys.stdout), ascii_only))
    if status := max(status, inputs.exit_code):
        raise SystemExit(status)


def _write(puzzles: list[Puzzle], destination: Destination) -> None:
    with telling_refusal(), record_output(destination) as records:
        for number, puzzle in enumerate(puzzles, 1):
            records.write_game(write_record(record_of_puzzle(puzzle)), "puzzle", number, False)
    click.echo(f"Wrote {counted(len(puzzles), 'puzzle')}.", err=True)
