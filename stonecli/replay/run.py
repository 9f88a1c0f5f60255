"""Opens the input, and shows it in the way that the options and the terminal call for."""

import sys
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import click

from stonecli.batch.driver import judged_games
from stonecli.output.guard import Destination
from stonecli.replay.controller import GameSoFar, ReplayController, UnknownRules
from stonecli.replay.game_list import GameList
from stonecli.replay.line_mode import ReplayLineMode
from stonecli.replay.pictures import write_picture
from stonecli.replay.samples import sample_games, sample_names
from stonecli.report.diagnostics import diagnostic, headline
from stonecli.rules.variants import Options
from stonecli.terminal.console import supports_full_screen
from stonecli.words import printable

_INVALID, _NO_GAMES = 1, 2  # exit codes


@dataclass
class ReplayOptions:
    """The options of `stones replay`, and whether each output stream should be in colour."""

    paths: tuple[str, ...]
    sample: str | None
    flags: Options
    encoding: str | None
    index: int | None
    turn: int | None
    output: str | None
    numbers: bool
    speed: float
    plain: bool
    print_all: bool
    ascii_only: bool
    colour: bool
    error_colour: bool


class ReplayResult(NamedTuple):
    """How a replay ended: with an exit code, or else with a game that is to be played on."""

    exit_code: int = 0
    play_on: GameSoFar | None = None
    full_screen: bool = False


class _Display(Enum):
    FULL_SCREEN = auto()
    LINE_MODE = auto()
    PRINTOUT = auto()  # or a picture: no commands are read


def replay(options: ReplayOptions) -> ReplayResult:
    """Carries out `stones replay`.

    Raises OptionError for an unknown sample, ActionRefused if the game, the turn or the picture
    that the options ask for cannot be had, and CannotWrite if the picture cannot be written.
    """
    if options.sample is None:
        games = GameList(judged_games(options.paths, options.flags, options.encoding))
    else:
        games = GameList(sample_games(sample_names(options.sample), options.flags))
    try:
        if not games.has(1):
            return ReplayResult(_NO_GAMES)
        display = _choose_display(options)
        if display is _Display.FULL_SCREEN:
            result = _show_full_screen(games, options)
        else:
            result = _show_one_game(games, options, display)
    except UnknownRules as refusal:
        file, verdict = refusal.judged.file, refusal.judged.verdict
        _warn("\n".join(diagnostic(file, verdict, verdict.problems[0], options.error_colour)))
        return ReplayResult(_INVALID)
    finally:
        for failure in games.failures:  # told last, so that no screen covers them
            _warn(str(failure))
    exit_codes = [result.exit_code, *(failure.exit_code for failure in games.failures)]
    return result._replace(exit_code=max(exit_codes))


def _choose_display(options: ReplayOptions) -> _Display:
    if options.output or options.print_all or "-" in options.paths or sys.stdin is None:
        return _Display.PRINTOUT
    if options.plain or not sys.stdin.isatty():
        return _Display.LINE_MODE
    if not sys.stdout.isatty():  # as under a pager, where nobody would see the prompt
        return _Display.PRINTOUT
    return _Display.FULL_SCREEN if supports_full_screen() else _Display.LINE_MODE


def _open(games: GameList, options: ReplayOptions) -> ReplayController:
    controller = ReplayController(games, options.index or 1)
    controller.go_to(options.turn or 0)
    return controller


def _show_full_screen(games: GameList, options: ReplayOptions) -> ReplayResult:
    from stonecli.replay.screen.app import ReplayScreen

    starts_at_list = options.index is None and options.turn is None and games.has(2)
    controller = None if starts_at_list else _open(games, options)
    play_on = ReplayScreen(games, controller, options.speed, options.ascii_only).run()
    return ReplayResult(play_on=play_on, full_screen=True)


def _show_one_game(games: GameList, options: ReplayOptions, display: _Display) -> ReplayResult:
    controller = _open(games, options)
    if options.output:
        _draw_picture(controller, options.output, options)
    else:
        line_mode = ReplayLineMode(controller, options.colour)
        line_mode.print_position()
        whole_game = options.print_all or options.turn is None
        if display is _Display.LINE_MODE:
            if play_on := line_mode.run(print_rest_if_no_input=whole_game):
                return ReplayResult(play_on=play_on)
        elif whole_game:
            line_mode.print_rest()
    if options.index is None and games.has(controller.number + 1):
        _warn("The input holds more games: --index N picks one.")
    return ReplayResult(0 if controller.judged.verdict.valid else _INVALID)


def _draw_picture(controller: ReplayController, path: str, options: ReplayOptions) -> None:
    if options.turn is None:
        controller.end()
    destination = Destination(path, options.paths, options.encoding)
    missing = write_picture(controller.cursor, destination, options.numbers, options.speed)
    if missing:
        boxes = f"No font here has {missing[:20]}, so the picture shows boxes"
        _warn(printable(f"{boxes}; .svg keeps any text."))
    for problem in controller.judged.verdict.problems:
        _warn(headline(controller.judged.file, problem))


def _warn(message: str) -> None:
    click.echo(message, err=True)
