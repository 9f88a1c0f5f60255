"""Finds out whether the program is talking to a terminal, and of what kind."""

import os
import sys
from typing import TextIO


def is_terminal(stream: TextIO | None) -> bool:
    """False also for a stream that the shell has closed, which Python gives as None."""
    return stream is not None and stream.isatty()


def supports_full_screen() -> bool:
    if os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)
