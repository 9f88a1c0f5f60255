"""The few SVG elements that pictures are made of. Sizes are in pixels, from the top left."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor
from typing import Literal, NamedTuple, Self

from stonecli.formats.detection import MADE_BY

FONTS = (
    "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', 'Noto Sans', 'Liberation Sans', "
    "sans-serif"
)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def zoomed(self, zoom: float) -> "Box":
        """The whole pixels that the box touches in a zoomed picture."""
        left, top, right, bottom = (side * zoom for side in self)
        return Box(floor(left), floor(top), ceil(right), ceil(bottom))

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Shape(str):
    """A piece of SVG, which paints nothing outside its `box`."""

    box: Box

    def __new__(cls, markup: str, box: Box) -> Self:
        element = super().__new__(cls, markup)
        element.box = box
        return element


class Drawing(NamedTuple):
    """The elements as one picture, with later ones on top. `title` is for screen readers."""

    width: int
    height: int
    title: str
    elements: Sequence[Shape]

    @property
    def svg(self) -> str:
        return self.part(Box(0, 0, self.width, self.height))

    def part(self, box: Box, zoom: float = 1) -> str:
        """A document of one box of the zoomed picture, without the elements that lie elsewhere."""
        width, height = box.right - box.left, box.bottom - box.top
        view = " ".join(f"{length / zoom:g}" for length in (box.left, box.top, width, height))
        unzoomed = box.zoomed(1 / zoom)
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{view}" role="img" font-family="{FONTS}">',
            f"<!-- {MADE_BY} -->",
            f"<title>{escape(self.title)}</title>",
            *(element for element in self.elements if element.box.meets(unzoomed)),
            "</svg>",
        ]
        return "\n".join(lines) + "\n"


def rect(x: int, y: int, width: int, height: int, fill: str, corner: int | None = None) -> Shape:
    """A rectangle, whose corners are rounded if `corner` gives their radius."""
    attributes = _attributes(x=x, y=y, width=width, height=height, rx=corner, fill=fill)
    return Shape(f"<rect {attributes}/>", Box(x, y, x + width, y + height))


def circle(x: int, y: int, radius: float, fill: str, **style: object) -> Shape:
    """A circle centred on the middle of the pixel at x, y, as a line one pixel wide is."""
    attributes = _attributes(cx=x + 0.5, cy=y + 0.5, r=round(radius, 2), fill=fill, **style)
    return Shape(f"<circle {attributes}/>", _around(x, y, radius))


def ring(x: int, y: int, radius: float, colour: str, thickness: float, fill: str = "none") -> Shape:
    """The outline of a circle."""
    outline = circle(x, y, radius, fill, stroke=colour, stroke_width=round(thickness, 2))
    return Shape(outline, _around(x, y, radius + thickness / 2))


def text(
    x: int,
    baseline: int,
    words: str,
    size: int,
    fill: str,
    bold: bool = False,
    anchor: Literal["middle", "end"] | None = None,
) -> Shape:
    """One line of text. It starts at `x`, unless `anchor` puts its middle or its end there."""
    weight = "bold" if bold else None
    attributes = _attributes(
        x=x, y=baseline, font_size=size, font_weight=weight, text_anchor=anchor, fill=fill
    )
    # The font is unknown, so the box is generous. Some scripts stack marks far from the line.
    letter = size if words.isascii() else 3 * size
    reach = letter * len(words)
    box = Box(x - reach, baseline - letter, x + reach, baseline + letter // 2)
    return Shape(f"<text {attributes}>{escape(words)}</text>", box)


def _around(x: int, y: int, radius: float) -> Box:
    reach = ceil(radius)
    return Box(x - reach, y - reach, x + reach + 1, y + reach + 1)


def _attributes(**values: object) -> str:
    """`font_size=13` as `font-size="13"`. A value of None is left out."""
    return " ".join(
        f'{name.replace("_", "-")}="{value}"' for name, value in values.items() if value is not None
    )
