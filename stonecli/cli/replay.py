"""`stones replay`"""

import sys
from pathlib import Path
from typing import Any

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import (
    bad_option,
    encoding_option,
    game_option,
    paths_argument,
    rule_options,
    wants_colour,
)
from stonecli.output.guard import CannotWrite
from stonecli.replay.pictures import SUFFIXES
from stonecli.replay.run import ReplayOptions, replay
from stonecli.rules.variants import OptionError
from stonecli.terminal.notices import ActionRefused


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
    help="Write a position as .svg or .png, or the game as an animated .gif.",
)
@click.option("--numbers", is_flag=True, help="Number the stones of a picture by turn.")
@click.option(
    "--speed",
    default=1.0,
    callback=_check_speed,
    metavar="N",
    help="Turns a second, for autoplay and .gif.  [default: 1]",
)
@click.option("--plain", is_flag=True, help="Line mode: one command a line, no full screen.")
@click.option("--all", "print_all", is_flag=True, help="Print every position, and read no input.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the full screen in ASCII.")
@game_option
@rule_options
@encoding_option
def command(**given: Any) -> None:
    """Step through a recorded game, or draw it as a picture.

    In a terminal this is a full screen, with a list to pick from if there are many games.
    Otherwise it reads commands from standard input, and prints the whole game if there are none.

    \b
    Examples:
      stones replay --sample
      stones replay game.txt
      stones replay club.zip --index 12 --turn 20
      stones replay game.txt --output diagram.svg --numbers
      stones replay game.txt --output game.gif
    """
    colour, error_colour = wants_colour(sys.stdout), wants_colour(sys.stderr)
    options = ReplayOptions(**given, colour=colour, error_colour=error_colour)
    _check_output(options.output, options.numbers)
    if options.paths and options.sample is not None:
        raise click.UsageError("Give a path or --sample, not both.")
    if not options.paths and options.sample is None:
        if sys.stdin is None or sys.stdin.isatty():
            raise click.UsageError("Name a file, folder or archive, or try --sample.")
        options.paths = ("-",)
    try:
        result = replay(options)
    except OptionError as error:
        raise bad_option(error) from None
    except (ActionRefused, CannotWrite) as refusal:
        raise InputError(str(refusal)) from None
    status = result.exit_code
    if game := result.play_on:
        # Imported late, because play needs the grammar and a replay may not.
        from stonecli.play.new_game import play_on
        from stonecli.play.run import play

        controller = play_on(game.rules, game.turns, game.names)
        status = play(
            controller, plain=not result.full_screen, colour=colour, ascii_only=options.ascii_only
        )
    if status:
        raise SystemExit(status)


def _check_output(output: str | None, numbers: bool) -> None:
    if output is None:
        if numbers:
            raise click.UsageError("--numbers is for a picture: add --output FILE.")
        return
    if Path(output).suffix.lower() not in SUFFIXES:
        raise click.BadParameter("its name must end in .svg, .png or .gif", param_hint="--output")
