"""One frame of the full screen: its styled characters, and what the mouse does where."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from stonecli.terminal.wrapping import clipped, clusters
from stonecli.words import printable

StyledChar = tuple[str, str]  # a character, and its style in prompt_toolkit's syntax
Handler = Callable[[], object]  # what a key or a button does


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

    def from_row(self, y: int) -> "Area":
        """The part of this area from row `y` of the screen down."""
        return Area(self.x, y, self.width, self.bottom - y)


class Canvas:
    """A frame being drawn. Text is cut at its edge. Where mouse areas overlap, the last wins."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows: list[dict[int, StyledChar]] = [{} for _ in range(height)]
        self.caret: tuple[int, int] | None = None  # where the terminal's own cursor shows
        self.click_areas: list[tuple[Area, Callable[[int, int], object]]] = []
        self.single_click_areas: list[Area] = []
        self.wheel_areas: list[tuple[Area, Callable[[int], object]]] = []
        # Is given the mouse's place as it moves, and returns whether to draw a new frame.
        self.on_hover: Callable[[int, int], bool] | None = None

    @property
    def area(self) -> Area:
        return Area(0, 0, self.width, self.height)

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None) -> int:
        """Writes text, made printable and cut to `width` columns. Returns the column after it."""
        if not 0 <= y < self.height:
            return x
        room = self.width - x if width is None else min(width, self.width - x)
        row = self.rows[y]
        for cluster, columns in clusters(clipped(printable(text), room)):
            if x + columns > self.width:
                break
            row[x] = (cluster, style)
            if columns == 2:
                row[x + 1] = ("", style)
            x += columns
        return x

    def paragraph(self, area: Area, lines: Iterable[str], style: str = "") -> int:
        """Writes as many lines as fit the area. Returns the row after them."""
        y = area.y
        for line in lines:
            if y >= area.bottom:
                break
            self.put(area.x, y, line, style, area.width)
            y += 1
        return y

    def fill(self, area: Area, style: str) -> None:
        blanks = dict.fromkeys(range(area.x, min(area.right, self.width)), (" ", style))
        for row in self.rows[area.y : area.bottom]:
            row.update(blanks)

    def button(
        self, x: int, y: int, label: str, style: str, press: Handler, repeats: bool = False
    ) -> int:
        """Writes text that can be clicked. Returns the column after it.

        A double click on it is one click, unless it `repeats`, as stepping forward does.
        """
        end = self.put(x, y, label, style)
        if not repeats:
            self.single_click_areas.append(Area(x, y, end - x, 1))
        self.on_click(Area(x, y, end - x, 1), press)
        return end

    def on_click(self, area: Area, press: Handler) -> None:
        self.click_areas.append((area, lambda _x, _y: press()))

    def on_wheel(self, area: Area, scroll: Callable[[int], object]) -> None:
        """`scroll` is given -1 for a notch up, and 1 for a notch down."""
        self.wheel_areas.append((area, scroll))
