"""One frame of the screen: styled characters, and what the mouse does where."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from stonecli.words import printable

Cell = tuple[str, str]  # a character and its prompt_toolkit style


class Area(NamedTuple):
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

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Canvas:
    """Whatever falls outside it is dropped. Of two mouse areas, the later one lies on top."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows: list[dict[int, Cell]] = [{} for _ in range(height)]
        self.caret: tuple[int, int] | None = None  # where the terminal's own cursor shows
        self.clicks: list[tuple[Area, Callable[[int, int], object]]] = []
        self.wheels: list[tuple[Area, Callable[[int], object]]] = []  # -1 is up, 1 is down
        # Called as the mouse moves; returns whether the screen has to be drawn again.
        self.hover: Callable[[int, int], bool] | None = None

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None) -> int:
        """Writes any text harmlessly, cut to `width` columns. Returns the column after it."""
        if not 0 <= y < self.height:
            return x
        room = self.width - x if width is None else min(width, self.width - x)
        row = self.rows[y]
        text = clipped(printable(text), room)
        if text.isascii():
            row.update(enumerate(zip(text, repeat(style)), x))
            return x + len(text)
        for cluster, columns in _clusters(text):
            row[x] = (cluster, style)
            if columns == 2:
                row[x + 1] = ("", style)
            x += columns
        return x

    def fill(self, area: Area, style: str, character: str = " ") -> None:
        cells = dict.fromkeys(range(area.x, min(area.right, self.width)), (character, style))
        for row in self.rows[area.y : area.bottom]:
            row.update(cells)

    @property
    def area(self) -> Area:
        return Area(0, 0, self.width, self.height)

    def on_click(self, area: Area, press: Callable[[], object]) -> None:
        self.clicks.append((area, lambda _x, _y: press()))

    def button(self, x: int, y: int, label: str, style: str, press: Callable[[], object]) -> int:
        """Text that can be clicked. Returns the column after it."""
        end = self.put(x, y, label, style)
        self.on_click(Area(x, y, end - x, 1), press)
        return end

    def paragraph(self, area: Area, lines: Iterable[str], style: str = "") -> int:
        """Writes as many lines as fit. Returns the row after them."""
        y = area.y
        for line in lines:
            if y < area.bottom:
                self.put(area.x, y, line, style, area.width)
                y += 1
        return y


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(columns for _, columns in _clusters(text))


def clipped(text: str, width: int) -> str:
    """The text, or as much as fits with `..` after it."""
    if width_of(text) <= width:
        return text
    return _split(text, width - 2)[0] + ".."[: max(width, 0)]


def wrapped(text: str, width: int) -> list[str]:
    """Lines of at most so many columns, broken at spaces where the script has any."""
    width = max(width, 2)
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in printable(paragraph.replace("\t", " ")).split(" "):
            joined = f"{line} {word}" if line else word
            if line and width_of(joined) > width >= width_of(word):
                lines.append(line)
                joined = word
            head, rest = _split(joined, width)
            while rest:
                lines.append(head)
                head, rest = _split(rest, width)
            line = head
        lines.append(line)
    return lines


def _split(text: str, width: int) -> tuple[str, str]:
    length = 0
    for cluster, columns in _clusters(text):
        width -= columns
        if width < 0:
            break
        length += len(cluster)
    return text[:length], text[length:]


def _clusters(text: str) -> Iterator[tuple[str, int]]:
    """Each character with the accents that follow it, and its width."""
    cluster, columns = "", 0
    for character in text:
        width = 1 if character.isascii() else get_cwidth(character)
        if width and cluster:
            yield cluster, columns
            cluster = ""
        cluster += character
        columns = width or columns or 1
    if cluster:
        yield cluster, columns
