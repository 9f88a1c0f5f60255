"""`stones replay`: opens the input, and shows it as the options and the terminal call for."""

import os
import sys
from dataclasses import dataclass
from shutil import copyfileobj
from tempfile import TemporaryFile

import click

from stonecli.batch.driver import games_up_to
from stonecli.output.guard import Destination
from stonecli.report.diagnostics import diagnostic, headline
from stonecli.rules.variants import Options
from stonecli.table.commands import ActionRefused
from stonecli.table.game_list import GameList
from stonecli.table.modes.picker import Picker
from stonecli.table.modes.replay import UnknownRules
from stonecli.table.modes.study import Study
from stonecli.table.pictures import missing_characters, write_picture
from stonecli.table.samples import sample_games, sample_names
from stonecli.ui.line_mode import can_draw_full_screen, is_terminal
from stonecli.ui.run import Manner, run_table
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


def replay(options: ReplayOptions) -> int:
    """Carries out `stones replay`, and returns its exit code. With no input, it lists My games.

    Raises OptionError for an unknown sample, ActionRefused if the game, the turn or the picture
    that the options ask for cannot be had, and CannotWrite if the picture cannot be written.
    """
    manner = _manner(options)
    if manner.full_screen and "-" in options.paths:
        _spool_input()
    wants_list = options.index is None and options.turn is None and manner.reads_input
    games = _games(options, manner)
    try:
        if wants_list and (games.is_mine or (manner.full_screen and games.has(2))):
            exit_code = run_table(Picker(games), manner, speed=options.speed)
        elif games.has(1):
            exit_code = _show_one_game(games, options, manner)
        elif games.is_mine:
            raise ActionRefused("No game has been played yet. Name a file, or try --sample.")
        else:
            exit_code = _NO_GAMES
    except UnknownRules as refusal:
        file, verdict = refusal.judged.file, refusal.judged.verdict
        _warn("\n".join(diagnostic(file, verdict, verdict.problems[0], options.error_colour)))
        return _INVALID
    finally:
        for failure in games.failures:  # told last, so that no screen covers them
            _warn(str(failure))
    return max([exit_code, *(failure.exit_code for failure in games.failures)])


def _manner(options: ReplayOptions) -> Manner:
    full_screen = can_draw_full_screen() and not options.plain
    if options.output or options.print_all or sys.stdin is None:
        full_screen = reads_input = False
    elif "-" in options.paths:  # the keys can still come from the terminal
        reads_input = full_screen
    elif is_terminal(sys.stdin):  # under a pager, nobody would see the prompt
        reads_input = options.plain or is_terminal(sys.stdout)
    else:
        full_screen, reads_input = False, True
    return Manner(full_screen, options.colour, options.ascii_only, reads_input)


def _spool_input() -> None:
    """Lets the program that feeds our input finish first: its messages would spoil the screen."""
    if not is_terminal(sys.stdin):
        with TemporaryFile() as spool:
            copyfileobj(sys.stdin.buffer, spool)
            spool.seek(0)
            os.dup2(spool.fileno(), sys.stdin.fileno())


def _games(options: ReplayOptions, manner: Manner) -> GameList:
    if options.sample is not None:
        return GameList.of(sample_games(sample_names(options.sample), options.flags))
    if not options.paths:
        return GameList.mine()
    if manner.full_screen or not options.index:
        return GameList.under(options.paths, options.flags, options.encoding)
    return GameList.of(games_up_to(options.index, options.paths, options.flags, options.encoding))


def _show_one_game(games: GameList, options: ReplayOptions, manner: Manner) -> int:
    study = Study(games, options.index or 1, manner.has_person)
    study.go_to(str(options.turn or 0))
    if options.output:
        _draw_picture(study, options)
    else:
        rest = "all" if options.print_all or options.turn is None else ""
        exit_code = run_table(study, manner, speed=options.speed, if_no_input=rest)
        if exit_code or manner.full_screen:
            return exit_code
    if options.index is None and games.has(study.number + 1):
        _warn("The input holds more games: --index N picks one.")
    return 0 if study.judged.verdict.valid else _INVALID


def _draw_picture(study: Study, options: ReplayOptions) -> None:
    if options.turn is None:
        study.end()
    if missing := write_picture(study.tree, options.destination(), options.numbers, options.speed):
        _warn(printable(missing_characters(missing)))
    for problem in study.judged.verdict.problems:
        _warn(headline(study.judged.file, problem))


def _warn(message: str) -> None:
    click.echo(message, err=True)
