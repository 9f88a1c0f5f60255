"""`stones replay`"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import (
    encoding_option,
    game_option,
    paths_argument,
    rule_options,
    wants_colour,
)
from stonecli.cli.play import has_full_screen, sit_at
from stonecli.rules.variants import Options
from stonecli.words import printable

if TYPE_CHECKING:
    from stonecli.replay.controller import Position, ReplayController
    from stonecli.replay.game_list import GameList


class Mode(Enum):
    SCREEN = auto()
    COMMANDS = auto()  # one a line, from standard input
    PRINT = auto()  # nothing is read


def _speed(_context: click.Context, _option: click.Parameter, speed: float) -> float:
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
    callback=_speed,
    metavar="N",
    help="Turns a second, for autoplay and .gif.  [default: 1]",
)
@click.option("--plain", is_flag=True, help="Line mode: one command a line, no full screen.")
@click.option("--all", "everything", is_flag=True, help="Print every position, and read no input.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the full screen in ASCII.")
@game_option
@rule_options
@encoding_option
def command(
    paths: tuple[str, ...],
    sample: str | None,
    index: int | None,
    turn: int | None,
    output: str | None,
    numbers: bool,
    speed: float,
    plain: bool,
    everything: bool,
    ascii_only: bool,
    flags: Options,
    encoding: str | None,
) -> None:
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
    _check_output(output, numbers, paths)
    if not paths and sample is None:
        if sys.stdin is None or sys.stdin.isatty():
            raise click.UsageError("Name a file, folder or archive, or try --sample.")
        paths = ("-",)
    mode = Mode.PRINT if output or everything or "-" in paths else _mode(plain)
    shelf = _shelf(paths, sample, flags, encoding)
    with _reporting(shelf):
        if mode is Mode.SCREEN:
            from stonecli.replay.screen import watch

            picking = index is None and turn is None and shelf.has(2)
            study = None if picking else _study(shelf, index, turn)
            position, valid = watch(shelf, study, speed, ascii_only), True
        else:
            study, position = _study(shelf, index, turn), None
            if output:
                _draw(study, output, turn, numbers, speed)
            else:
                position = _print(study, mode, everything or turn is None)
            valid = study.judged.verdict.valid
            if index is None and not position and shelf.has(study.number + 1):
                click.echo("The input holds more games: --index N picks one.", err=True)
    if position:
        from stonecli.play.start import table_after

        sit_at(table_after(*position), mode is not Mode.SCREEN, ascii_only)
    elif status := max([not valid, *(failure.exit_code for failure in shelf.failures)]):
        raise SystemExit(int(status))


def _mode(plain: bool) -> Mode:
    if sys.stdin is None:
        return Mode.PRINT
    if plain or not sys.stdin.isatty():
        return Mode.COMMANDS
    if not sys.stdout.isatty():  # as under a pager, where nobody would see the prompt
        return Mode.PRINT
    return Mode.SCREEN if has_full_screen() else Mode.COMMANDS


@contextmanager
def _reporting(shelf: "GameList") -> Iterator[None]:
    """Files that cannot be read are told last, so that no screen covers the news."""
    from stonecli.terminal.notices import Refused

    try:
        if not shelf.has(1):
            raise SystemExit(2)
        yield
    except Refused as refusal:
        raise InputError(str(refusal)) from None
    finally:
        for failure in shelf.failures:
            click.echo(printable(f"{failure.file}: {failure.code}: {failure.message}"), err=True)


def _check_output(output: str | None, numbers: bool, paths: tuple[str, ...]) -> None:
    if output is None:
        if numbers:
            raise click.UsageError("--numbers is for a picture: add --output FILE.")
        return
    from stonecli.replay.pictures import SUFFIXES

    if Path(output).suffix.lower() not in SUFFIXES:
        raise click.BadParameter("its name must end in .svg, .png or .gif", param_hint="--output")
    if os.path.realpath(output) in map(os.path.realpath, paths):
        raise click.BadParameter("it would replace the record itself", param_hint="--output")


def _shelf(
    paths: tuple[str, ...], sample: str | None, flags: Options, encoding: str | None
) -> "GameList":
    from stonecli.batch.driver import judged_games
    from stonecli.replay.game_list import GameList

    if sample is None:
        return GameList(judged_games(paths, flags, encoding))
    if paths:
        raise click.UsageError("Give a path or --sample, not both.")
    from stonecli.replay.samples import sample_games, sample_names

    try:
        return GameList(sample_games(sample_names(sample), flags))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--sample") from None


def _study(shelf: "GameList", index: int | None, turn: int | None) -> "ReplayController":
    from stonecli.replay.controller import ReplayController, Unplayable
    from stonecli.report.diagnostics import diagnostic

    try:
        study = ReplayController(shelf, index or 1)
    except Unplayable as refusal:
        file, _, verdict = refusal.judged
        lines = diagnostic(file, verdict, verdict.problems[0], wants_colour(sys.stderr))
        click.echo("\n".join(lines), err=True)
        raise SystemExit(1) from None
    study.go_to(turn or 0)
    return study


def _print(study: "ReplayController", mode: Mode, whole: bool) -> "Position | None":
    from stonecli.replay.line_mode import LineReplay, typed_lines

    replay = LineReplay(study, wants_colour(sys.stdout))
    replay.show()
    commands, listening = typed_lines(study.shelf.has(2)), mode is Mode.COMMANDS
    if listening and (first := next(commands, None)) is not None:
        return replay.converse(chain([first], commands))
    if whole and not (listening and sys.stdin.isatty()):
        replay.show_rest()
    return None


def _draw(
    study: "ReplayController", output: str, turn: int | None, numbers: bool, speed: float
) -> None:
    from stonecli.replay.pictures import write_picture
    from stonecli.report.diagnostics import headline

    if turn is None:
        study.end()
    try:
        missing = write_picture(study.cursor, output, numbers, speed)
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror or error}") from None
    if missing:
        message = (
            f"No font here has {missing[:20]}, so the picture shows boxes; .svg keeps any text."
        )
        click.echo(printable(message), err=True)
    for problem in study.judged.verdict.problems:
        click.echo(headline(study.judged.file, problem), err=True)
