"""Opens a table on this terminal, and says where the game is when it closes."""

import shlex
import sys
from collections.abc import Sequence

from stonecli.play import guide, wording
from stonecli.play.commands import Request
from stonecli.play.controller import Table
from stonecli.play.saving import SaveFile
from stonecli.play.seating import told_apart
from stonecli.play.session import Person, Session, Stage
from stonecli.play.stored import play_through
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import printable


def table_after(rules: Rules, turns: Sequence[Turn], names: Sequence[str | None]) -> Table:
    """A new game between people that starts after these legal turns. It is saved on its own."""
    people = [Person(name) for name in (*names, *[None] * rules.players)[: rules.players]]
    sitting = Session(rules, told_apart(people) if rules.swap else people)
    play_through(sitting, turns)
    table = Table(sitting, SaveFile())
    table.tell(f"Playing on after turn {len(turns)}, in a new game. The record is left as it is.")
    return table


def open_table(table: Table, plain: bool, colour: bool, ascii_only: bool) -> None:
    try:
        if plain:
            from stonecli.play.line_mode import LineMode

            LineMode(table, colour).run()
        else:
            from stonecli.play.screen import PlayScreen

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
    if table.file.error:
        table.save()
    sys.stdout.flush()
    if table.file.error:
        warning = f"The game could not be saved ({table.file.error}), so here is its record:"
        print(warning, *map(printable, table.text.split("\n")), sep="\n", file=sys.stderr)
    elif table.file.path:
        path = str(table.file.path)
        path = f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
        over = table.sitting.stage is Stage.OVER
        command = "See it again: stones replay" if over else "Go on with: stones play --resume"
        print(printable(f"Saved. {command} {path}"), file=sys.stderr)
