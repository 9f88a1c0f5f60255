"""Runs the table on this terminal, and afterwards tells the players where their game is saved."""

import shlex
import sys
from typing import NamedTuple

from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.pages import page_lines
from stonecli.play.session import Phase
from stonecli.rules.variants import Options
from stonecli.table.lines import run_lines
from stonecli.table.navigation import Table
from stonecli.terminal.commands import Page
from stonecli.terminal.console import Console
from stonecli.terminal.controller import Controller
from stonecli.words import printable

_NOT_SAVED = 2


class TableOptions(NamedTuple):
    """How the table is shown, and the command's rule options."""

    full_screen: bool
    colour: bool  # in line mode
    ascii_only: bool = False
    flags: Options = Options()
    speed: float = 1  # of autoplay
    print_rest_if_no_input: bool = False  # of a replay in line mode


def run_table(first: Controller, options: TableOptions) -> int:
    """Opens the table at one place, and goes on until the user leaves.

    Returns the exit code, by which a script can tell that a game could not be saved.
    """
    console = Console(options.colour)
    table = Table(first, options.flags, asks_first=options.full_screen or console.interactive)
    games = table.games_played
    try:
        if options.full_screen:
            from stonecli.table.screens import TableScreens

            TableScreens(table, options.ascii_only, options.speed).run()
            if games:
                _print_result(games[-1])
        else:
            run_lines(table, console, options.print_rest_if_no_input)
    finally:
        if any(replay.unsaved for replay in table.replays):
            print("Notes or variations made in a replay were not saved.", file=sys.stderr)
        for game in games:
            if game.file.error:
                game.save()  # one last try
        saved = [game for game in games if game.file.path and not game.file.error]
        for game in [*(game for game in games if game.file.error), *saved[-1:]]:
            _print_where_saved(game)
    return _NOT_SAVED if any(game.file.error for game in games) else 0


def _print_result(controller: PlayController) -> None:
    """Repeats the result, which the full screen takes with it when it closes."""
    session = controller.session
    if session.phase is not Phase.OVER:
        return
    if session.in_match:
        print("\n".join(map(printable, page_lines(Page.TRANSCRIPT, controller))))
    else:
        print(printable(wording.result(session)))


def _print_where_saved(controller: PlayController) -> None:
    file = controller.file
    sys.stdout.flush()
    if file.error:
        warning = f"The game could not be saved ({file.error}), so here is its record:"
        record = map(printable, controller.file_text.split("\n"))
        print(warning, *record, sep="\n", file=sys.stderr)
    elif file.path:
        path = f'"{file.path}"' if sys.platform == "win32" else shlex.quote(str(file.path))
        if controller.session.phase is Phase.OVER:
            message = f"Saved. See it again: stones replay {path}"
        else:
            message = f"Saved. Go on with: stones play --resume {path}"
        print(printable(message), file=sys.stderr)
