"""A drawing as pixels. This module and those that it imports need Pillow."""

from functools import lru_cache
from math import ceil
from typing import BinaryIO

from PIL import Image, ImageColor, ImageDraw

from stonecli.draw import fonts
from stonecli.draw.shapes import SHINE_AT, SHINE_REACH, Box, Disc, Drawing, Text

_FINE = 4  # Pillow draws hard edges, so curves are drawn this much larger and then reduced
_SHADES = 48
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def render(drawing: Drawing) -> Image.Image:
    image = Image.new("RGB", (drawing.width, drawing.height))
    for shape in drawing.shapes:
        x, y = shape.x, shape.y
        match shape:
            case Box(corner=0):
                image.paste(shape.fill, (x, y, x + shape.width, y + shape.height))
            case Box():
                image.paste(shape.fill, (x, y), _rounded(shape.width, shape.height, shape.corner))
            case Disc():
                sprite = _disc(Disc(0, 0, *shape[2:]))
                image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)
            case Text():
                mask, advance = _lettering(shape.text, shape.size, shape.bold)
                left = round(x - advance * _ANCHORS[shape.anchor]) - shape.size
                image.paste(shape.fill, (left, y - 2 * shape.size), mask)
    return image


def write_png(drawing: Drawing, stream: BinaryIO) -> None:
    render(drawing).save(stream, "PNG")


def undrawable(drawing: Drawing) -> str:
    """The characters of a drawing for which this computer has no font."""
    text = "".join(shape.text for shape in drawing.shapes if isinstance(shape, Text))
    return "".join(sorted(fonts.lacking(text)))


@lru_cache(maxsize=16)
def _rounded(width: int, height: int, corner: int) -> Image.Image:
    mask = Image.new("L", (width * _FINE, height * _FINE))
    outline = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, corner * _FINE, fill=255)
    return mask.reduce(_FINE)


@lru_cache(maxsize=64)
def _disc(disc: Disc) -> Image.Image:
    outer = disc.radius + disc.stroke_width / 2
    side = (2 * ceil(outer) + 1) * _FINE

    def circle(radius: float, shift: float = 0) -> tuple[float, float, float, float]:
        low, high = (side / 2 + (shift + reach) * _FINE for reach in (-radius, radius))
        return round(low), round(low), round(high) - 1, round(high) - 1

    colour = Image.new("RGB", (side, side), disc.stroke or disc.fill or 0)
    alpha = Image.new("L", (side, side))
    paint, cover = ImageDraw.Draw(colour), ImageDraw.Draw(alpha)
    cover.ellipse(circle(outer), round(255 * disc.opacity))
    if disc.stroke and disc.fill:
        paint.ellipse(circle(outer - disc.stroke_width), disc.fill)
    elif disc.stroke:
        cover.ellipse(circle(outer - disc.stroke_width), 0)
    if disc.shine and disc.fill:
        ends = list(zip(ImageColor.getrgb(disc.shine), ImageColor.getrgb(disc.fill), strict=True))
        for step in range(_SHADES, 0, -1):
            part = step / _SHADES
            shade = tuple(round(light + (dark - light) * part) for light, dark in ends)
            across = 2 * disc.radius
            paint.ellipse(circle(part * SHINE_REACH * across, (SHINE_AT - 0.5) * across), shade)
    sprite = colour.reduce(_FINE)
    sprite.putalpha(alpha.reduce(_FINE))
    return sprite


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, bold: bool) -> tuple[Image.Image, float]:
    """A mask of the text, which starts `size` from its left and `2 * size` from its top."""
    stretches = fonts.runs(text, size, bold)
    advance = sum(font.getlength(stretch) for stretch, font in stretches)
    mask = Image.new("L", (ceil(advance) + 2 * size, 3 * size))
    x = float(size)
    for stretch, font in stretches:
        ImageDraw.Draw(mask).text((x, 2 * size), stretch, 255, font, anchor="ls")
        x += font.getlength(stretch)
    return mask, advance
