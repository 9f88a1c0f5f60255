"""Opens a table on this terminal, and says where the game is when it closes."""

import os
import shlex
import sys
from collections.abc import Sequence
from typing import TextIO

from stonecli.rules.games import Rules
from stonecli.rules.turns import Turn
from stonecli.table import guide, wording
from stonecli.table.commands import Request
from stonecli.table.controller import Table
from stonecli.table.saving import SaveFile
from stonecli.table.seating import told_apart
from stonecli.table.sitting import Person, Sitting, Stage
from stonecli.table.stored import play_through
from stonecli.words import printable


def play_on(
    rules: Rules,
    turns: Sequence[Turn],
    names: Sequence[str | None],
    plain: bool,
    ascii_only: bool = False,
) -> None:
    """A new game between people that starts after these legal turns. It is saved on its own."""
    people = [Person(name) for name in (*names, *[None] * rules.players)[: rules.players]]
    sitting = Sitting(rules, told_apart(people) if rules.swap else people)
    play_through(sitting, turns)
    open_table(Table(sitting, SaveFile()), plain, ascii_only)


def _is_terminal(stream: TextIO | None) -> bool:
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return stream is not None and stream.isatty() and not dumb


def open_table(table: Table, plain: bool, ascii_only: bool = False) -> None:
    try:
        if plain or not (_is_terminal(sys.stdin) and _is_terminal(sys.stdout)):
            from stonecli.table.lines import LineMode

            LineMode(table, _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")).run()
        else:
            from stonecli.table.playing.screen import PlayScreen

            PlayScreen(table, ascii_only).run()
            _leave_result(table)
    finally:
        _close(table)


def _leave_result(table: Table) -> None:
    """The full screen takes everything with it when it goes."""
    sitting = table.sitting
    if sitting.stage is Stage.OVER:
        lines = (
            guide.page(Request.TRANSCRIPT, table) if sitting.round else [wording.result(sitting)]
        )
        print("\n".join(map(printable, lines)))


def _close(table: Table) -> None:
    if table.save_error:
        table.save()
    sys.stdout.flush()
    if table.save_error:
        warning = f"The game could not be saved ({table.save_error}), so here is its record:"
        print(warning, *map(printable, table.text.split("\n")), sep="\n", file=sys.stderr)
    elif table.file.path:
        path = str(table.file.path)
        path = f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
        over = table.sitting.stage is Stage.OVER
        command = "See it again: stones replay" if over else "Go on with: stones play --resume"
        print(printable(f"Saved. {command} {path}"), file=sys.stderr)
