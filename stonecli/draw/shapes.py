"""The few shapes that pictures are made of. Sizes are whole pixels, from the top left."""

from typing import NamedTuple
from unicodedata import combining, east_asian_width

from stonecli.words import printable

# Where a stone's highlight lies and how far its colour spreads, as parts of its diameter.
SHINE_AT = 0.35
SHINE_REACH = 0.75

_ELLIPSIS = "..."


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    fill: str
    corner: int = 0


class Disc(NamedTuple):
    """Centred on the middle of the pixel at x, y, as a line one pixel wide is."""

    x: int
    y: int
    radius: float
    fill: str | None = None
    shine: str | None = None  # the colour of its highlight, if it is shaded
    stroke: str | None = None
    stroke_width: float = 0
    opacity: float = 1


class Text(NamedTuple):
    """`y` is the baseline."""

    x: int
    y: int
    text: str
    size: int
    fill: str
    bold: bool = False
    anchor: str = "start"  # or "middle" or "end"


Shape = Box | Disc | Text


class Drawing(NamedTuple):
    width: int
    height: int
    title: str
    shapes: list[Shape]


def text_width(text: str, size: int, bold: bool = False) -> int:
    """A generous estimate, since an SVG's font is chosen by whoever views it."""
    return round(sum(map(_ems, text)) * size * (1.13 if bold else 1))


def fitted(text: str, room: int, size: int, bold: bool = False) -> str:
    """Anyone's text as one harmless line, cut short if it is too wide."""
    text = printable(" ".join(text[:room].split()))
    if text_width(text, size, bold) <= room:
        return text
    return _head(text, room - text_width(_ELLIPSIS, size, bold), size, bold).rstrip() + _ELLIPSIS


def flowed(text: str, room: int, size: int, most: int, bold: bool = False) -> list[str]:
    """The text in so many lines at most, broken at plain spaces."""
    rest = printable(text[: room * most])
    lines: list[str] = []
    while rest and len(lines) < most - 1:
        line = _head(rest, room, size, bold)
        if line != rest:
            line = line.rpartition(" ")[0] or line
        lines.append(line.replace("\xa0", " "))
        rest = rest[len(line) :].lstrip()
    return [*lines, fitted(rest, room, size, bold)] if rest else lines


def _head(text: str, room: int, size: int, bold: bool) -> str:
    left = room / (size * (1.13 if bold else 1))
    for index, character in enumerate(text):
        left -= _ems(character)
        if left < 0:
            return text[:index]
    return text


def _ems(character: str) -> float:
    if combining(character):
        return 0
    if character in "MWmw@%ЖШЩЮжшщю" or east_asian_width(character) in "WF":
        return 1
    if character in " \xa0.,:;'!|()-fijlrtIJ":
        return 0.36
    return 0.64 if character.islower() or character.isdigit() else 0.8
