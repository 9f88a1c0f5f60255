"""Finds out what kind of terminal there is, if any, and reads and prints for line mode."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from stonecli.draw.text import BOLD_RED, styled
from stonecli.terminal.controller import Controller
from stonecli.words import printable

_LONGEST_ECHO = 200


def is_terminal(stream: TextIO | None) -> bool:
    """False also for a stream that the shell has closed, which Python gives as None."""
    return stream is not None and stream.isatty()


def can_draw_full_screen() -> bool:
    """Whether the output is a terminal that can show a full screen."""
    return is_terminal(sys.stdout) and os.environ.get("TERM") not in ("dumb", "unknown")


def supports_full_screen() -> bool:
    return is_terminal(sys.stdin) and can_draw_full_screen()


class Console:
    """Standard input and output, which every place shares in line mode."""

    def __init__(self, colour: bool) -> None:
        self.colour = colour
        self.interactive = is_terminal(sys.stdin)
        self.has_ended = False  # whether the input has
        self._has_read = False

    def read_line(self, prompt: str = "", echo: bool = True) -> str | None:
        """The next line of input, or None at its end. With `echo`, a piped line is printed."""
        if self.has_ended or sys.stdin is None:
            self.has_ended = True
            return None
        if not self._has_read:
            self._has_read = True
            self._prepare_input()
        try:
            line = input(f"{prompt}> " if self.interactive else "")
        except EOFError:
            self.has_ended = True
            if self.interactive:
                print()
            return None
        if echo and not self.interactive:
            self.print(f"> {line.strip()[:_LONGEST_ECHO]}")
        return line

    def print(self, *lines: str) -> None:
        for line in lines:
            print(printable(line))

    def print_notices(self, controller: Controller) -> list[str]:
        """Prints the notices that are waiting, and returns their texts."""
        notices = controller.take_notices()
        for notice in notices:
            print(styled(printable(notice.text), BOLD_RED, self.colour and notice.alert))
        return [notice.text for notice in notices]

    def _prepare_input(self) -> None:
        if hasattr(sys.stdin, "reconfigure"):
            ascii_only = sys.stdin.encoding.lower() in ("ascii", "ansi_x3.4-1968")
            sys.stdin.reconfigure(encoding="utf-8" if ascii_only else None, errors="replace")
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives input() line editing)
