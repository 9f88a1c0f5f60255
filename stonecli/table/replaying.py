"""`stones replay`: opens the input, and shows it as the options and the terminal call for."""

import os
import sys
from dataclasses import dataclass
from enum import Enum, auto
from shutil import copyfileobj
from tempfile import TemporaryFile

import click

from stonecli.batch.driver import games_up_to
from stonecli.output.guard import Destination
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.controller import UnknownRules
from stonecli.replay.game_list import GameList
from stonecli.replay.line_mode import ReplayLineMode
from stonecli.replay.picker import GamePicker
from stonecli.replay.pictures import missing_characters, write_picture
from stonecli.replay.samples import sample_games, sample_names
from stonecli.report.diagnostics import diagnostic, headline
from stonecli.rules.variants import Options
from stonecli.terminal.console import Console, can_draw_full_screen, is_terminal
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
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
    force: bool
    numbers: bool
    speed: float
    plain: bool
    print_all: bool
    ascii_only: bool
    colour: bool
    error_colour: bool

    def destination(self) -> Destination:
        return Destination(self.output, self.paths, self.encoding, force=self.force)


class _Display(Enum):
    FULL_SCREEN = auto()
    LINE_MODE = auto()
    PRINTOUT = auto()  # or a picture: no commands are read


def replay(options: ReplayOptions) -> int:
    """Carries out `stones replay`, and returns its exit code. With no input, it lists My games.

    Raises OptionError for an unknown sample, ActionRefused if the game, the turn or the picture
    that the options ask for cannot be had, and CannotWrite if the picture cannot be written.
    """
    display = _choose_display(options)
    if display is _Display.FULL_SCREEN and "-" in options.paths:
        _spool_input()
    picker = _picker(options)
    games = picker.games
    try:
        if picker.is_my_games and display is not _Display.PRINTOUT and _wants_list(options):
            exit_code = _run(picker, options, display)
        elif not games.has(1):
            if picker.is_my_games:
                raise ActionRefused("No game has been played yet. Name a file, or try --sample.")
            exit_code = _NO_GAMES
        elif display is _Display.FULL_SCREEN:
            starts_at_list = _wants_list(options) and games.has(2)
            exit_code = _run(picker if starts_at_list else _open(picker, options), options, display)
        else:
            exit_code = _show_one_game(_open(picker, options), options, display)
    except UnknownRules as refusal:
        file, verdict = refusal.judged.file, refusal.judged.verdict
        _warn("\n".join(diagnostic(file, verdict, verdict.problems[0], options.error_colour)))
        return _INVALID
    finally:
        for failure in games.failures:  # told last, so that no screen covers them
            _warn(str(failure))
    return max([exit_code, *(failure.exit_code for failure in games.failures)])


def _choose_display(options: ReplayOptions) -> _Display:
    if options.output or options.print_all or sys.stdin is None:
        return _Display.PRINTOUT
    if "-" in options.paths:  # the keys can still come from the terminal
        has_screen = can_draw_full_screen() and not options.plain
        return _Display.FULL_SCREEN if has_screen else _Display.PRINTOUT
    if options.plain or not is_terminal(sys.stdin):
        return _Display.LINE_MODE
    if not is_terminal(sys.stdout):  # as under a pager, where nobody would see the prompt
        return _Display.PRINTOUT
    return _Display.FULL_SCREEN if can_draw_full_screen() else _Display.LINE_MODE


def _spool_input() -> None:
    """Lets the program that feeds our input finish first: its messages would spoil the screen."""
    if not is_terminal(sys.stdin):
        with TemporaryFile() as spool:
            copyfileobj(sys.stdin.buffer, spool)
            spool.seek(0)
            os.dup2(spool.fileno(), sys.stdin.fileno())


def _picker(options: ReplayOptions) -> GamePicker:
    if options.sample is not None:
        return GamePicker(GameList(sample_games(sample_names(options.sample), options.flags)))
    if options.paths:
        games = games_up_to(options.index or 1, options.paths, options.flags, options.encoding)
        return GamePicker(GameList(games))
    from stonecli.lobby.my_games import my_games

    return my_games()


def _wants_list(options: ReplayOptions) -> bool:
    return options.index is None and options.turn is None


def _open(picker: GamePicker, options: ReplayOptions) -> AnalysisBoard:
    board = AnalysisBoard(picker.games, options.index or 1, picker)
    board.go_to(options.turn or 0)
    return board


def _run(first: Controller, options: ReplayOptions, display: _Display) -> int:
    from stonecli.table.run import TableOptions, run_table  # a printout needs no other place

    table_options = TableOptions(
        full_screen=display is _Display.FULL_SCREEN,
        colour=options.colour,
        ascii_only=options.ascii_only,
        speed=options.speed,
        print_rest_if_no_input=options.turn is None,
    )
    return run_table(first, table_options)


def _show_one_game(board: AnalysisBoard, options: ReplayOptions, display: _Display) -> int:
    if options.output:
        _draw_picture(board, options)
    elif display is _Display.LINE_MODE:
        if exit_code := _run(board, options, display):
            return exit_code
    else:
        line_mode = ReplayLineMode(board, Console(options.colour))
        line_mode.print_position()
        if options.print_all or options.turn is None:
            line_mode.print_rest()
    if options.index is None and board.games.has(board.number + 1):
        _warn("The input holds more games: --index N picks one.")
    return 0 if board.judged.verdict.valid else _INVALID


def _draw_picture(controller: AnalysisBoard, options: ReplayOptions) -> None:
    if options.turn is None:
        controller.end()
    missing = write_picture(
        controller.cursor, options.destination(), options.numbers, options.speed
    )
    if missing:
        _warn(printable(missing_characters(missing)))
    for problem in controller.judged.verdict.problems:
        _warn(headline(controller.judged.file, problem))


def _warn(message: str) -> None:
    click.echo(message, err=True)
