"""Turns SVG drawings into PNG and GIF. It needs the `images` extra: resvg-py and Pillow."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from PIL import Image, ImageFont
from PIL.PngImagePlugin import PngInfo
from resvg_py import svg_to_bytes

from stonecli.draw import svg
from stonecli.draw.svg_board import MARK_RED
from stonecli.formats.unsupported import MADE_BY

# Pillow holds every frame until it has the last, at a byte a pixel. An animation that would have
# more pixels than this is drawn smaller, which on a 19x19 board starts at about 230 turns.
MOST_ANIMATED_PIXELS = 135_000_000

_GIF_COLOURS = 255  # of 256: Pillow uses the other for the pixels that a frame leaves unchanged
_IN_NO_FONT = "\U0010fffd"


def write_png(drawing: svg.Drawing, stream: BinaryIO) -> None:
    about = PngInfo()
    about.add_text("Comment", MADE_BY)
    Image.open(BytesIO(_png(drawing))).save(stream, "PNG", pnginfo=about)


def write_gif(
    frames: Iterable[svg.Drawing], milliseconds: Sequence[int], last: svg.Drawing, stream: BinaryIO
) -> None:
    """Writes a looping animation, in which each frame is shown for its `milliseconds`.

    `last` is the last of the frames. It gives them all their size and their colours.
    """
    pixels = len(milliseconds) * last.width * last.height
    zoom = min(sqrt(MOST_ANIMATED_PIXELS / pixels), 1)
    palette = _palette(last)
    images = (
        _image(frame, zoom).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    playing = {"duration": list(milliseconds), "loop": 0}
    next(images).save(
        stream, "GIF", save_all=True, append_images=images, comment=MADE_BY, **playing
    )


def can_draw(character: str) -> bool:
    """Whether a font on this computer has the character.

    resvg does not say so, but it draws the same box for every character that no font has.
    """
    return _png_of(character) != _png_of(_IN_NO_FONT)


def _png_of(character: str) -> bytes:
    return _png(svg.document(32, 32, "", [svg.text(8, 24, character, 16, "#000000")]))


def _png(drawing: svg.Drawing, zoom: float = 1) -> bytes:
    # resvg finds the computer's fonts. Pillow's own joins them, for a container that has none.
    font = cast(ImageFont.FreeTypeFont, ImageFont.load_default(size=1))
    with TemporaryDirectory() as folder:
        Path(folder, "font.ttf").write_bytes(font.font_bytes)
        family, _ = font.getname()
        return svg_to_bytes(drawing.svg, zoom=zoom, font_dirs=[folder], sans_serif_family=family)


def _image(drawing: svg.Drawing, zoom: float = 1) -> Image.Image:
    return Image.open(BytesIO(_png(drawing, zoom))).convert("RGB")


def _palette(last: svg.Drawing) -> Image.Image:
    """One palette for every frame, so that nothing flickers and only changes need be stored."""
    sample = _image(last)
    sample.paste(MARK_RED, (0, 0, 16, 16))  # an earlier frame may mark a capture
    return sample.quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
