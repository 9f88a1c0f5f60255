"""Cuts and wraps a picture's text to fit a width in pixels.

SVG does neither by itself, and its font is chosen by whoever views it. So widths here are generous
estimates.
"""

from unicodedata import combining, east_asian_width

from stonecli.words import printable

NO_BREAK_SPACE = "\xa0"

_ELLIPSIS = "..."
_BOLD_WIDENING = 1.13
_WIDE_CHARACTERS = "MWmw@%ЖШЩЮжшщю"
_NARROW_CHARACTERS = " \xa0.,:;'!|()-fijlrtIJ"


def text_width(text: str, size: int, bold: bool = False) -> int:
    """About how many pixels wide the text is, in a font of this size."""
    return round(sum(map(_width_in_ems, text)) * _em(size, bold))


def fitted(text: str, room: int, size: int, bold: bool = False) -> str:
    """The text as one printable line, cut short with `...` if it is wider than `room`."""
    text = text[:room]  # a tag can be megabytes long, and more than this could never fit
    text = printable(" ".join(text.split()))
    if text_width(text, size, bold) <= room:
        return text
    room -= text_width(_ELLIPSIS, size, bold)
    return _start_that_fits(text, room, size, bold).rstrip() + _ELLIPSIS


def wrapped(text: str, room: int, size: int, most_lines: int, bold: bool = False) -> list[str]:
    """The text as lines no wider than `room`, broken at spaces. The last may be cut short."""
    rest = printable(text[: room * most_lines])
    lines: list[str] = []
    while rest and len(lines) < most_lines - 1:
        line = _start_that_fits(rest, room, size, bold)
        if line != rest:
            line = line.rpartition(" ")[0] or line
        lines.append(line.replace(NO_BREAK_SPACE, " "))
        rest = rest[len(line) :].lstrip()
    if rest:
        lines.append(fitted(rest, room, size, bold))
    return lines


def _start_that_fits(text: str, room: int, size: int, bold: bool) -> str:
    ems_left = room / _em(size, bold)
    for index, character in enumerate(text):
        ems_left -= _width_in_ems(character)
        if ems_left < 0:
            return text[:index]
    return text


def _em(size: int, bold: bool) -> float:
    """The width in pixels of the font's widest letters."""
    return size * _BOLD_WIDENING if bold else size


def _width_in_ems(character: str) -> float:
    if combining(character):
        return 0
    if character in _WIDE_CHARACTERS or east_asian_width(character) in ("W", "F"):
        return 1
    if character in _NARROW_CHARACTERS:
        return 0.36
    return 0.64 if character.islower() or character.isdigit() else 0.8
