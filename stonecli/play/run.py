"""Runs a game on this terminal, and afterwards tells the players where it is saved."""

import shlex
import sys

from stonecli.play import wording
from stonecli.play.commands import Request
from stonecli.play.controller import PlayController
from stonecli.play.line_mode import PlayLineMode
from stonecli.play.pages import page_lines
from stonecli.play.session import Phase
from stonecli.terminal.console import supports_full_screen
from stonecli.words import printable

_NOT_SAVED = 2


def play(controller: PlayController, *, plain: bool, colour: bool, ascii_only: bool) -> int:
    """Plays until the players leave: on the full screen if there is one, unless `plain`.

    Returns the exit code, by which a script can tell that the game could not be saved.
    """
    try:
        if plain or not supports_full_screen():
            PlayLineMode(controller, colour).run()
        else:
            from stonecli.play.screen.app import PlayScreen

            PlayScreen(controller, ascii_only).run()
            _print_result(controller)
    finally:
        if controller.file.error:
            controller.save()  # one last try
        _print_where_saved(controller)
    return _NOT_SAVED if controller.file.error else 0


def _print_result(controller: PlayController) -> None:
    """Repeats the result, which the full screen takes with it when it closes."""
    session = controller.session
    if session.phase is not Phase.OVER:
        return
    if session.in_match:
        print("\n".join(map(printable, page_lines(Request.TRANSCRIPT, controller))))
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
