"""Cuts and wraps text by its width on the screen, where a character takes 0, 1 or 2 columns."""

from collections.abc import Iterator
from itertools import repeat

from stonecli.words import display_width, printable

_ELLIPSIS = ".."
_WIDEST_CHARACTER = 2


def clipped(text: str, width: int) -> str:
    """The text if it fits the width, or else as much as fits with `..` after it."""
    if display_width(text) <= width:
        return text
    start, _ = _split(text, width - len(_ELLIPSIS))
    return start + _ELLIPSIS[: max(width, 0)]


def wrapped(text: str, width: int) -> list[str]:
    """The text as printable lines that fit the width. Only a word wider than a line is broken."""
    width = max(width, _WIDEST_CHARACTER)
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in printable(paragraph.replace("\t", " ")).split(" "):
            longer = f"{line} {word}" if line else word
            if line and display_width(longer) > width >= display_width(word):
                lines.append(line)
                longer = word
            line, overflow = _split(longer, width)
            while overflow:
                lines.append(line)
                line, overflow = _split(overflow, width)
        lines.append(line)
    return lines


def clusters(text: str) -> Iterator[tuple[str, int]]:
    """Yields each character together with the accents that follow it, and the columns it takes."""
    if text.isascii():  # nearly all text, in every frame
        yield from zip(text, repeat(1))
        return
    cluster, columns = "", 1  # an accent with no character before it still needs a column
    for character in text:
        if width := display_width(character):
            if cluster:
                yield cluster, columns
            cluster, columns = "", width
        cluster += character
    if cluster:
        yield cluster, columns


def _split(text: str, width: int) -> tuple[str, str]:
    """The start of the text that fits the width, and the rest."""
    length = 0
    for cluster, columns in clusters(text):
        width -= columns
        if width < 0:
            break
        length += len(cluster)
    return text[:length], text[length:]
