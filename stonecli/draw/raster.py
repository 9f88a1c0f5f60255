"""Turns SVG drawings into PNG and GIF. It needs the `images` extra: resvg-py and Pillow."""

from collections.abc import Iterable, Iterator, Sequence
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
from stonecli.formats.detection import MADE_BY

# Pillow holds every frame until it has the last, at a byte a pixel. An animation that would have
# more pixels than this is drawn smaller, which on a 19x19 board starts at about 230 turns.
MOST_ANIMATED_PIXELS = 135_000_000

_GIF_COLOURS = 255  # of 256: Pillow uses the other for the pixels that a frame leaves unchanged
_IN_NO_FONT = "\U0010fffd"


def write_png(drawing: svg.Drawing, stream: BinaryIO) -> None:
    about = PngInfo()
    about.add_text("Comment", MADE_BY)
    Image.open(BytesIO(_png(drawing.svg))).save(stream, "PNG", pnginfo=about)


def write_gif(
    frames: Iterable[svg.Drawing], milliseconds: Sequence[int], last: svg.Drawing, stream: BinaryIO
) -> None:
    """Writes a looping animation, in which each frame is shown for its `milliseconds`.

    `last` is the last of the frames. It gives them all their size and their colours.
    """
    pixels = len(milliseconds) * last.width * last.height
    zoom = min(sqrt(MOST_ANIMATED_PIXELS / pixels), 1)
    images = _images(frames, last, zoom)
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
    return _png(svg.Drawing(32, 32, "", [svg.text(8, 24, character, 16, "#000000")]).svg)


def _png(document: str) -> bytes:
    # resvg finds the computer's fonts. Pillow's own joins them, for a container that has none.
    font = cast(ImageFont.FreeTypeFont, ImageFont.load_default(size=1))
    with TemporaryDirectory() as folder:
        Path(folder, "font.ttf").write_bytes(font.font_bytes)
        family, _ = font.getname()
        return svg_to_bytes(document, font_dirs=[folder], sans_serif_family=family)


def _image(document: str) -> Image.Image:
    return Image.open(BytesIO(_png(document))).convert("RGB")


def _images(frames: Iterable[svg.Drawing], last: svg.Drawing, zoom: float) -> Iterator[Image.Image]:
    """The frames as pixels. A turn changes little, so only the parts that differ are drawn."""
    whole = svg.Box(0, 0, round(last.width * zoom), round(last.height * zoom))
    # The last frame is needed for its colours, so the first is made by changing that.
    shown, image = last, _image(last.part(whole, zoom))
    palette = _palette(image)
    image = image.quantize(palette=palette, dither=Image.Dither.NONE)
    for frame in frames:
        image = image.copy()
        for change in _changes(shown, frame):
            box = change.zoomed(zoom)
            part = _image(frame.part(box, zoom))
            image.paste(part.quantize(palette=palette, dither=Image.Dither.NONE), box)
        shown = frame
        yield image


def _changes(old: svg.Drawing, new: svg.Drawing) -> list[svg.Box]:
    """Boxes round the elements that have come or gone. Those that meet are drawn as one."""
    boxes: list[svg.Box] = []
    for box in sorted(element.box for element in set(old.elements) ^ set(new.elements)):
        lefts, tops, rights, bottoms = zip(box, *filter(box.meets, boxes), strict=True)
        boxes = [other for other in boxes if not box.meets(other)]
        right = min(max(rights), new.width)  # the box of a long text overhangs the picture
        boxes.append(svg.Box(max(min(lefts), 0), min(tops), right, max(bottoms)))
    return boxes


def _palette(last: Image.Image) -> Image.Image:
    """One palette for every frame, so that nothing flickers and only changes need be stored."""
    sample = last.copy()
    sample.paste(MARK_RED, (0, 0, 16, 16))  # an earlier frame may mark a capture
    return sample.quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
