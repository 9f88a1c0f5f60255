"""The few SVG elements that pictures are made of. Sizes are in pixels, from the top left."""

from collections.abc import Iterable
from html import escape
from typing import Literal, NamedTuple

from stonecli.formats.unsupported import MADE_BY

FONTS = (
    "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', 'Noto Sans', 'Liberation Sans', "
    "sans-serif"
)


class Drawing(NamedTuple):
    """A whole SVG document, and its size."""

    width: int
    height: int
    svg: str


def document(width: int, height: int, title: str, elements: Iterable[str]) -> Drawing:
    """The elements as one picture, with later ones on top. `title` is for screen readers."""
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}">',
        f"<!-- {MADE_BY} -->",
        f"<title>{escape(title)}</title>",
        *elements,
        "</svg>",
    ]
    return Drawing(width, height, "\n".join(lines) + "\n")


def rect(x: int, y: int, width: int, height: int, fill: str, corner: int | None = None) -> str:
    """A rectangle, whose corners are rounded if `corner` gives their radius."""
    return f"<rect {_attributes(x=x, y=y, width=width, height=height, rx=corner, fill=fill)}/>"


def circle(x: int, y: int, radius: float, fill: str, **style: object) -> str:
    """A circle centred on the middle of the pixel at x, y, as a line one pixel wide is."""
    return (
        f"<circle {_attributes(cx=x + 0.5, cy=y + 0.5, r=round(radius, 2), fill=fill, **style)}/>"
    )


def ring(x: int, y: int, radius: float, colour: str, thickness: float, fill: str = "none") -> str:
    """The outline of a circle."""
    return circle(x, y, radius, fill, stroke=colour, stroke_width=round(thickness, 2))


def text(
    x: int,
    baseline: int,
    words: str,
    size: int,
    fill: str,
    bold: bool = False,
    anchor: Literal["middle", "end"] | None = None,
) -> str:
    """One line of text. It starts at `x`, unless `anchor` puts its middle or its end there."""
    weight = "bold" if bold else None
    attributes = _attributes(
        x=x, y=baseline, font_size=size, font_weight=weight, text_anchor=anchor, fill=fill
    )
    return f"<text {attributes}>{escape(words)}</text>"


def _attributes(**values: object) -> str:
    """`font_size=13` as `font-size="13"`. A value of None is left out."""
    return " ".join(
        f'{name.replace("_", "-")}="{value}"' for name, value in values.items() if value is not None
    )
