"""One frame of the full screen: its styled characters, and what the mouse does where."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count, product, repeat
from typing import NamedTuple

import wcwidth

from stonecli.ui.theme import FAINT, FRAME, TITLE, Theme
from stonecli.words import display_width, printable

StyledChar = tuple[str, str]  # a character, and its style in prompt_toolkit's syntax
Handler = Callable[[], object]  # what a key or a button does

_ELLIPSIS = ".."
_WIDEST_CHARACTER = 2


class TooSmall(Exception):
    """What is to be drawn needs an area of this size."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


class Area(NamedTuple):
    """A rectangle of the screen. `right` and `bottom` are the first column and row outside it."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def centred(self, width: int, height: int) -> "Area":
        """The middle of this area, no larger than it."""
        width, height = min(width, self.width), min(height, self.height)
        left, top = (self.width - width) // 2, (self.height - height) // 2
        return Area(self.x + left, self.y + top, width, height)

    def require(self, width: int, height: int) -> None:
        if self.width < width or self.height < height:
            raise TooSmall(width, height)


# Is given a click's column and row, and returns whether a double click is to be that one click.
Click = Callable[[int, int], bool]


@lru_cache(maxsize=512)
def wrapped(text: str, width: int) -> list[str]:
    """The text as printable lines that fit the width. They keep its indent."""
    text, width = printable(text), max(width, _WIDEST_CHARACTER)
    if display_width(text) <= width:
        return [text]
    indent = text[: min(len(text) - len(text.lstrip()), width // 2)]
    return wcwidth.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


class Canvas:
    """A frame being drawn. Text is cut at its edge. Where mouse areas overlap, the last wins."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.area = Area(0, 0, width, height)
        self.clear()

    def clear(self) -> None:
        self.rows: list[dict[int, StyledChar]] = [{} for _ in range(self.height)]
        self.caret: tuple[int, int] | None = None  # where the terminal's own cursor shows
        self.clicks: list[tuple[Area, Click]] = []
        self.wheels: list[tuple[Area, Callable[[int], object]]] = []
        # Is given the mouse's place as it moves, and returns whether to draw a new frame.
        self.on_hover: Callable[[int, int], bool] | None = None

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None) -> int:
        """Writes text, made printable and cut to `width` columns. Returns the column after it."""
        room = self.width - x if width is None else min(width, self.width - x)
        if room <= 0 or not 0 <= y < self.height:
            return x
        text, row = printable(text), self.rows[y]
        if display_width(text) > room:
            text = wcwidth.clip(text, 0, max(room - len(_ELLIPSIS), 0)) + _ELLIPSIS[:room]
        if text.isascii():  # nearly all text, in every frame
            row.update(zip(count(x), zip(text, repeat(style))))
            return x + len(text)
        for grapheme in wcwidth.iter_graphemes(text):
            if columns := display_width(grapheme):
                row.update(enumerate([(grapheme, style), ("", style)][:columns], x))
                x += columns
        return x

    def fill(self, area: Area, style: str, character: str = " ") -> None:
        cells = dict.fromkeys(range(area.x, min(area.right, self.width)), (character, style))
        for row in self.rows[area.y : area.bottom]:
            if row.get(area.x, " ")[0] == "":  # half of a wide character cannot stay
                row[area.x - 1] = " ", row[area.x][1]
            if row.get(area.right, " ")[0] == "":
                row[area.right] = " ", row[area.right][1]
            row.update(cells)

    def erase(self, area: Area) -> None:
        self.fill(area, "")
        for row, x in product(self.rows[area.y : area.bottom], (area.x, area.right - 1)):
            del row[x]

    def frame(
        self, area: Area, theme: Theme, title: str, remark: str = "", style: str = FRAME
    ) -> Area:
        """Draws a pane's border, which joins that of a pane above or below.

        Returns the area inside it, less a margin at each side.
        """
        across, down, *corners = list(theme.either("─│╭╮╰╯├┤", "-|++++++"))
        left, right, top, bottom = area.x, area.right - 1, area.y, area.bottom - 1
        area.require(4, 2)
        for y, ends in ((top, corners[:2]), (bottom, corners[2:4])):
            if left in self.rows[y]:  # another pane's border
                ends = corners[4:]
            else:
                self.fill(Area(left, y, area.width, 1), style, across)
            self.rows[y] |= {left: (ends[0], style), right: (ends[1], style)}
        for row in self.rows[top + 1 : bottom]:
            row[left] = row[right] = down, style
        x = self.put(left + 1, top, f" {title} ", TITLE, area.width - 3)
        if remark and (room := right - x - 2) > len(_ELLIPSIS) + 6:
            start = right - 1 - min(display_width(printable(remark)) + 2, room)
            self.put(start, top, f" {remark} ", FAINT, room)
        return Area(left + 2, top + 1, area.width - 4, area.height - 2)

    def button(
        self, x: int, y: int, text: str, style: str, press: Handler, once: bool = True
    ) -> int:
        """Writes text that can be clicked. Returns the column after it."""
        end = self.put(x, y, text, style)
        self.on_click(Area(x, y, end - x, 1), press, once)
        return end

    def on_click(self, area: Area, press: Handler, once: bool = False) -> None:
        def click(_x: int, _y: int) -> bool:
            press()
            return once

        self.clicks.append((area, click))

    def on_wheel(self, area: Area, scroll: Callable[[int], object]) -> None:
        """`scroll` is given -1 for a notch up, and 1 for a notch down."""
        self.wheels.append((area, scroll))
