"""`stones replay`"""

import sys
from pathlib import Path
from typing import Any

import click

from stonecli.cli.inputs import InputError, Inputs
from stonecli.cli.options import (
    alias_option,
    bad_option,
    copies_option,
    encoding_option,
    game_option,
    paths_argument,
    rule_options,
    wants_colour,
)
from stonecli.cli.output import force_option
from stonecli.output.guard import CannotWrite
from stonecli.report.diagnostics import headline
from stonecli.rules.variants import OptionError
from stonecli.table.commands import ActionRefused
from stonecli.table.pictures import is_picture
from stonecli.table.samples import sample_games, sample_names
from stonecli.ui.line_mode import is_terminal
from stonecli.ui.replaying import ReplayOptions, replay
from stonecli.words import counted, printable

_PAGE_SUFFIXES = (".html", ".htm")


def _check_speed(_context: click.Context, _option: click.Parameter, speed: float) -> float:
    if not 0.1 <= speed <= 50:  # FloatRange would let nan through
        raise click.BadParameter("it must be from 0.1 to 50 turns a second")
    return speed


@click.command("replay")
@paths_argument
@click.option(
    "--sample",
    metavar="[NAME]",
    is_flag=False,
    flag_value="",
    help="Open the games that come with stones, or one of them.",
)
@click.option("--index", type=click.IntRange(1), metavar="N", help="Which game of the input.")
@click.option(
    "--turn", type=click.IntRange(0), metavar="N", help="The position after so many turns."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False),
    help="Write a position as .svg or .png, a game as .gif, or all the games as an .html page.",
)
@force_option
@alias_option
@copies_option
@click.option("--numbers", is_flag=True, help="Number the stones of a picture by turn.")
@click.option(
    "--speed",
    default=1.0,
    callback=_check_speed,
    metavar="N",
    help="Turns a second, for autoplay, .gif and .html.  [default: 1]",
)
@click.option("--plain", is_flag=True, help="Line mode: one command a line, no full screen.")
@click.option("--all", "print_all", is_flag=True, help="Print every position, and read no input.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the full screen in ASCII.")
@game_option
@rule_options
@encoding_option
def command(aliases: tuple[str, ...], counts_copies: bool, **given: Any) -> None:
    """Step through a recorded game, study it, or draw it as a picture.

    In a terminal this is an analysis board, with a list to pick from if there are many games; with
    no PATH, those that you have played. Otherwise it reads commands from standard input, and
    prints the whole game if there are none.

    \b
    Examples:
      stones replay
      stones replay --sample
      stones replay game.txt
      stones replay club.zip --index 12 --turn 20
      stones find club.zip --player Ana | stones replay
      stones replay game.txt --output diagram.svg --numbers
      stones replay game.txt --output game.gif
      stones replay club/ --output club.html
    """
    colour, error_colour = wants_colour(sys.stdout), wants_colour(sys.stderr)
    options = ReplayOptions(**given, colour=colour, error_colour=error_colour)
    is_page = Path(options.output or "").suffix.lower() in _PAGE_SUFFIXES
    if (aliases or counts_copies) and not is_page:
        flag = "--alias" if aliases else "--count-copies"
        raise click.UsageError(f"{flag} is for the standings of a page: add --output FILE.html.")
    if options.numbers and (is_page or options.output is None):
        raise click.UsageError("--numbers is for a picture: add --output FILE.svg, .png or .gif.")
    if options.output is not None and not (is_page or is_picture(options.output)):
        message = "its name must end in .svg, .png or .gif, or in .html"
        raise click.BadParameter(message, param_hint="--output")
    if options.paths and options.sample is not None:
        raise click.UsageError("Give a path or --sample, not both.")
    if not options.paths and options.sample is None:
        if sys.stdin is None or (
            is_terminal(sys.stdin) and (is_page or not is_terminal(sys.stdout))
        ):
            raise click.UsageError("Name a file, folder or archive, or try --sample.")
        options.paths = () if is_terminal(sys.stdin) else ("-",)
    try:
        status = _write_page(options, aliases, counts_copies) if is_page else replay(options)
    except OptionError as error:
        raise bad_option(error) from None
    except (ActionRefused, CannotWrite) as refusal:
        raise InputError(str(refusal)) from None
    if status:
        raise SystemExit(status)


def _write_page(options: ReplayOptions, aliases: tuple[str, ...], counts_copies: bool) -> int:
    """Returns the exit code. An invalid game is on the page with its fault, and is named here."""
    from stonecli.webpage.exporting import tables_for, within_limits, write_page

    inputs = Inputs(options.paths, options.flags, options.encoding, True, options.index)
    if options.sample is not None:
        inputs.events = sample_games(sample_names(options.sample), options.flags)
    games = within_limits(inputs)
    if not games:
        return max(inputs.exit_code, 2)
    tables = tables_for(games, aliases, counts_copies)
    write_page(games, tables, options.destination(), aliases, options.speed, options.turn)
    invalid = [judged for judged in games if not judged.verdict.valid]
    faults = (headline(judged.file, judged.verdict.problems[0]) for judged in invalid)
    done = f"Wrote {options.output}: {counted(len(games), 'game')}."
    for line in [*faults, *tables.warnings, done]:
        click.echo(printable(line), err=True)
    return max(inputs.exit_code, 1 if invalid or tables.has_disputes else 0)
