"""Opens a table on this terminal, and says where the game is when it closes."""

import os
import shlex
import sys
from collections.abc import Sequence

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


def play_on(rules: Rules, turns: Sequence[Turn], names: Sequence[str | None], plain: bool) -> None:
    """A new game between people that starts after these legal turns. It is saved on its own."""
    people = [Person(name) for name in (*names, *[None] * rules.players)[: rules.players]]
    sitting = Sitting(rules, told_apart(people) if rules.swap else people)
    play_through(sitting, turns)
    open_table(Table(sitting, SaveFile()), plain)


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    on_terminal = all(stream is not None and stream.isatty() for stream in streams)
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")


def open_table(table: Table, plain: bool, ascii_only: bool = False) -> None:
    try:
        if plain or not has_screen():
            from stonecli.table.lines import LineMode

            LineMode(table, colour=has_screen() and not os.environ.get("NO_COLOR")).run()
        else:
            from stonecli.table.playing.screen import PlayScreen

            PlayScreen(table, ascii_only).run()
            if table.sitting.decided and not table.sitting.round:
                print(printable(wording.result(table.sitting)))
    finally:
        _close(table)


def _close(table: Table) -> None:
    if table.save_error:
        table.save()
    sitting = table.sitting
    if sitting.round and sitting.stage is Stage.OVER:
        print("", *map(printable, guide.page(Request.TRANSCRIPT, table)), sep="\n")
    sys.stdout.flush()
    if table.save_error:
        warning = f"The game could not be saved ({table.save_error}), so here is its record:"
        print(warning, *map(printable, table.text.split("\n")), sep="\n", file=sys.stderr)
    elif table.file.path:
        path = str(table.file.path)
        path = f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
        over = sitting.stage is Stage.OVER
        command = "See it again: stones replay" if over else "Go on with: stones play --resume"
        print(printable(f"Saved. {command} {path}"), file=sys.stderr)
