"""Runs the table on this terminal, and afterwards tells the user where their work is kept."""

import shlex
import sys
from typing import NamedTuple

from stonecli.rules.variants import Options
from stonecli.table.modes.mode import Mode
from stonecli.table.modes.play import Play
from stonecli.table.table import Table
from stonecli.table.tree import Phase
from stonecli.ui.line_mode import LineMode, can_draw_full_screen, is_terminal
from stonecli.words import printable

_NOT_SAVED = 2


class Manner(NamedTuple):
    """How the table is shown."""

    full_screen: bool
    colour: bool  # in line mode
    ascii_only: bool = False
    reads_input: bool = True

    @classmethod
    def detect(cls, plain: bool, colour: bool, ascii_only: bool) -> "Manner":
        full_screen = not plain and is_terminal(sys.stdin) and can_draw_full_screen()
        return cls(full_screen, colour, ascii_only)

    @property
    def has_person(self) -> bool:
        return self.full_screen or (self.reads_input and is_terminal(sys.stdin))


def run_table(
    first: Mode,
    manner: Manner,
    flags: Options | None = None,
    speed: float = 1,
    if_no_input: str = "",
) -> int:
    """Opens the table in one mode, and goes on until the user leaves.

    Returns the exit code, by which a script can tell that something could not be saved.
    """
    table = Table(first, flags, manner.has_person, manner.full_screen, speed)
    try:
        if manner.full_screen:
            from stonecli.ui.screen import Screen

            Screen(table, manner.ascii_only).run()
            for line in next(filter(None, (mode.farewell() for mode in table.visited[::-1])), []):
                print(printable(line))
        else:
            LineMode(table, manner.colour, manner.reads_input).run(if_no_input)
    finally:
        is_all_saved = _tell_where_saved(table.visited)
    return 0 if is_all_saved else _NOT_SAVED


def _tell_where_saved(modes: list[Mode]) -> bool:
    """Whatever still cannot be saved is printed. Returns whether there was none."""
    owners = {file: mode for mode in modes for file in mode.files if file.text or file.path}
    messages, last_game = [], ""
    for file, mode in owners.items():
        if file.error:
            file.save(file.text)  # one last try
        path = f'"{file.path}"' if sys.platform == "win32" else shlex.quote(str(file.path))
        if file.error:
            messages.append(f"The game could not be saved ({file.error}), so here is its record:")
            messages += file.text.split("\n")
        elif not isinstance(mode, Play):
            if file.text:
                messages.append(f"Your notes are kept. See them again: stones replay {path}")
        elif mode.session.phase is Phase.OVER:
            last_game = f"Saved. See it again: stones replay {path}"
        else:
            last_game = f"Saved. Go on with: stones play --resume {path}"
    sys.stdout.flush()
    for message in [*messages, *filter(None, [last_game])]:
        print(printable(message), file=sys.stderr)
    return not any(file.error for file in owners)
