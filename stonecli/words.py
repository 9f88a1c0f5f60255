"""Small helpers for the text that people read."""

import re

# Controls, the line separators, direction overrides, and the surrogates of undecodable paths.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text with everything that a terminal would obey written out as an escape."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str, longest: int = 40) -> str:
    """The text in quotation marks, cut short if it is long."""
    return f'"{text}"' if len(text) <= longest else f'"{text[:longest]}..."'


def counted(count: int, noun: str) -> str:
    """`1 game`, or `1,200 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import width

    return width(text, control_codes="ignore")
