"""The table a line at a time: for pipes, screen readers and plain terminals."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from stonecli.draw.text import BOLD, BOLD_RED, board_lines, glyph, styled
from stonecli.rules.variants import Rules
from stonecli.table.modes.board import BoardMode
from stonecli.table.modes.mode import Mode
from stonecli.table.table import Table
from stonecli.table.view import Note, Seat, Tone
from stonecli.table.wording import seat_label
from stonecli.words import printable

_LONGEST_ECHO = 200
_STYLES = {Tone.RESULT: BOLD, Tone.ALERT: BOLD_RED}


def is_terminal(stream: TextIO | None) -> bool:
    """False also for a stream that the shell has closed, which Python gives as None."""
    return stream is not None and stream.isatty()


def can_draw_full_screen() -> bool:
    """Whether the output is a terminal that can show a full screen."""
    return is_terminal(sys.stdout) and os.environ.get("TERM") not in ("dumb", "unknown")


class LineMode:
    """Prints whatever has changed, and enters each line of input."""

    def __init__(self, table: Table, colour: bool, reads_input: bool = True) -> None:
        self._table, self._colour = table, colour
        self._reads_input = reads_input and sys.stdin is not None
        self._is_interactive = table.mode.has_person
        # What has been printed already, so that it is not printed again.
        self._mode: Mode | None = None
        self._heading, self._position, self._said = "", object(), list[str]()

    def run(self, if_no_input: str = "") -> None:
        """Goes on until the user leaves or the input ends. `if_no_input` is a command."""
        if self._reads_input:
            self._prepare_input()
        while self._table.modes:
            mode = self._table.mode
            self._print_changes(mode)
            if task := mode.task:
                mode.finish_task(task, task.run())
            elif mode.pause is not None:
                mode.tick()
            elif mode.is_done:
                self._print_prompt(mode)
                return
            elif (line := self._read_line(mode)) is not None:
                mode.enter(line)
                if_no_input = ""
            elif if_no_input and not self._is_interactive:
                self._reads_input = False
                mode.enter(if_no_input)
                if_no_input = ""
            else:
                return

    def _print_changes(self, mode: Mode) -> None:
        heading = ": ".join(filter(None, [mode.title, mode.subtitle]))
        if mode is not self._mode:
            if self._mode:
                print()
            self._print(Note(heading, Tone.RESULT), *mode.introduction())
            self._mode, self._heading, self._position = mode, heading, None
        self._print_notices(mode)
        if isinstance(mode, BoardMode):
            self._print_board(mode, heading)
        elif (lines := mode.lines()) != self._position:
            self._print(*lines)
            self._position = lines
        if mode.page:
            self._print("", *mode.page)
            mode.page = None
        sys.stdout.flush()

    def _print_notices(self, mode: Mode) -> None:
        for notice in mode.notices:
            if notice.tone is Tone.ALERT:
                sys.stdout.flush()
                print(printable(notice.text), file=sys.stderr)
            else:
                self._print(notice)
        mode.notices = []

    def _print_board(self, mode: BoardMode, heading: str) -> None:
        scene, caption, notes = mode.scene, mode.caption, mode.notes()
        seats = _seats_line(mode.rules, mode.seats())
        position = heading, scene, caption, seats, mode.showings
        if position != self._position:
            above = [heading if heading != self._heading else "", caption]
            self._print("", *(Note(text, Tone.RESULT) for text in above if text))
            print("\n".join(board_lines(scene, self._colour)))
            self._print(seats)
            self._heading, self._position, self._said = heading, position, []
        self._print(*(note for note in notes if note.text not in self._said))
        self._said = [caption, *(note.text for note in notes)]

    def _print_prompt(self, mode: Mode) -> None:
        prompt = mode.prompt
        if prompt.choices and not prompt.takes_text:
            self._print(f"{prompt.text} [{'/'.join(prompt.choices)}]")
        elif prompt.text not in self._said:
            self._print(prompt.text)
        if prompt.offers:
            self._print(f"[{'/'.join(prompt.offers)}]")

    def _print(self, *notes: Note | str) -> None:
        for note in (Note(each) if isinstance(each, str) else each for each in notes):
            style = _STYLES.get(note.tone, "")
            print(styled(printable(note.text), style, self._colour and bool(style)))

    def _read_line(self, mode: Mode) -> str | None:
        """The next line of input, or None at its end."""
        if not self._reads_input:
            return None
        self._print_prompt(mode)
        try:
            line = input("> " if self._is_interactive else "")
        except EOFError:
            if self._is_interactive:
                print()
            return None
        if not self._is_interactive:
            self._print(f"> {line.strip()[:_LONGEST_ECHO]}")
        return line

    def _prepare_input(self) -> None:
        if hasattr(sys.stdin, "reconfigure"):
            ascii_only = sys.stdin.encoding.lower() in ("ascii", "ansi_x3.4-1968")
            sys.stdin.reconfigure(encoding="utf-8" if ascii_only else None, errors="replace")
        if self._is_interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives input() line editing)


def _seats_line(rules: Rules, seats: list[Seat]) -> str:
    """`O Ana (White): 1 of 5 pairs`, and so on."""
    names, summaries = [seat.name for seat in seats], []
    for seat in seats:
        text = f"{glyph(rules, seat.number)} {seat_label(rules, names, seat.number)}"
        if seat.captures:
            text += f": {seat.captures}"
        summaries.append(f"{text}, out" if seat.is_out else text)
    return "   ".join(summaries)
