"""Drawings as an animated GIF, written a frame at a time so that memory does not grow."""

from collections.abc import Iterable
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from stonecli.draw.board_shapes import ALARM
from stonecli.draw.raster import render
from stonecli.draw.shapes import Disc, Drawing

_UNCHANGED = 255  # the transparent entry of the palette
_KEEP_FRAME = 1  # the disposal method that leaves a frame under the next
_TRAILER = b";"


def write_gif(frames: Iterable[tuple[Drawing, int]], sample: Drawing, stream: BinaryIO) -> None:
    """Each frame has its milliseconds, and is as large as `sample`, which gives the colours."""
    palette = _palette(sample)
    previous = None
    for drawing, milliseconds in frames:
        image = render(drawing)
        box = (0, 0, *image.size)
        if previous:
            difference = ImageChops.difference(image, previous)
            box = difference.getbbox() or (0, 0, 1, 1)
        frame = image.crop(box).quantize(palette=palette, dither=Image.Dither.NONE)
        if previous:
            red, green, blue = difference.crop(box).split()
            changed = ImageChops.lighter(ImageChops.lighter(red, green), blue)
            frame.paste(_UNCHANGED, mask=changed.point([255] + [0] * 255))
        else:
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})
            stream.writelines(header)
        chunks = GifImagePlugin.getdata(
            frame, box[:2], duration=milliseconds, disposal=_KEEP_FRAME, transparency=_UNCHANGED
        )
        stream.writelines(chunks)
        chunks.clear()  # Pillow keeps the list until the next collection of cycles
        previous = image
    stream.write(_TRAILER)


def _palette(sample: Drawing) -> Image.Image:
    """Flat colours are kept exactly. Discs are drawn larger, so that their shades get a share."""
    discs = {shape[2:]: shape for shape in sample.shapes if isinstance(shape, Disc)}
    swatches = [
        disc._replace(x=50 + index % 5 * 100, y=150 + index // 5 * 100, radius=48)
        for index, disc in enumerate(disc for disc in discs.values() if disc.opacity == 1)
    ]
    sheet = Image.new("RGB", (2 * sample.width, sample.height))
    sheet.paste(render(sample))
    sheet.paste(render(sample._replace(shapes=[*sample.shapes, *swatches])), (sample.width, 0))
    fills = {shape.fill for shape in sample.shapes if not isinstance(shape, Disc)}
    flat = sorted({ALARM, *fills})  # captures are marked in it, though the sample may show none
    palette = sheet.quantize(_UNCHANGED - len(flat), Image.Quantize.MEDIANCUT)
    exact = [channel for colour in flat for channel in ImageColor.getrgb(colour)]
    palette.putpalette(exact + (palette.getpalette() or [])[: 3 * _UNCHANGED - len(exact)])
    return palette
