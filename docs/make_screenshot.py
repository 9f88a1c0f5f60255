"""Makes docs/images/screen.png: plays in a pseudo-terminal, and draws the real screen.

    python docs/make_screenshot.py

Needs the `test` extra and the DejaVu Sans Mono font.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.terminal import Terminal  # noqa: E402

WIDTH, HEIGHT = 12, 24  # of a character, in pixels
MARGIN = 14
INK, BACKGROUND = "#dadada", "#14161a"
# Terminals draw these themselves, so that they join up: the arms of a line, left, right, up, down.
ARMS = {"─": "lr", "│": "ud", "┼": "lrud", "╋": "lrud", "├": "rud", "┤": "lud", "┬": "lrd"}
ARMS |= {"┴": "lru", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}
# And these: the left, top, right and bottom of a block, in eighths of a character.
BLOCKS = {"▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8), "▀": (0, 0, 8, 4)}
BLOCKS |= {block: (0, 7 - index, 8, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")}

FIVE_STONES = "c3 d4 c4 d3 b2 e2 xd4 b3 b4 e5 c5 xc4"
DRAGON_STONES = "K10 L9 M10 L10 L11 J9 K12 N9 K9 K11 J13 H14 K8 M9 J12 L12 M11 K7 L8"


def screenshot(
    terminal,
):
    columns, rows = terminal.screen.columns, terminal.screen.lines
    size = (columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    for y in range(rows):
        for x in range(columns):
            cell = terminal.cell(x, y)
            ink = INK if cell.fg == "default" else f"#{cell.fg}"
            background = BACKGROUND if cell.bg == "default" else f"#{cell.bg}"
            if cell.reverse:
                ink, background = background, ink
            left, top = MARGIN + x * WIDTH, MARGIN + y * HEIGHT
            pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), background)
            draw_character(pen, left, top, cell.data, ink, fonts[cell.bold])
    return image


def draw_character(pen, left, top, character, ink, font):
    if character in BLOCKS:
        x0, y0, x1, y1 = BLOCKS[character]
        corner = (left + x1 * WIDTH // 8 - 1, top + y1 * HEIGHT // 8 - 1)
        pen.rectangle((left + x0 * WIDTH // 8, top + y0 * HEIGHT // 8, *corner), ink)
    elif character in ARMS:
        x, y = left + WIDTH // 2, top + HEIGHT // 2
        ends = {
            "l": (left, y),
            "r": (left + WIDTH - 1, y),
            "u": (x, top),
            "d": (x, top + HEIGHT - 1),
        }
        for arm in ARMS[character]:
            pen.line(((x, y), ends[arm]), ink, 3 if character == "╋" else 1)
    else:
        pen.text((left, top), character, ink, font)


def screenshot_after(game, clicks, last_notice):
    arguments = ["play", game, "--name", "Ana", "--name", "Ben"]
    with tempfile.TemporaryDirectory() as folder, Terminal(arguments, folder) as terminal:
        terminal.wait_for("to move")
        terminal.click_point(*(name.removeprefix("x") for name in clicks.split()))
        terminal.wait_for(last_notice)
        return screenshot(terminal)


def main():
    shots = [
        screenshot_after("five-stones", FIVE_STONES, "played xc4"),
        screenshot_after("dragon-stones", DRAGON_STONES, "played L8"),
    ]
    width, height = shots[0].size
    both = Image.new("RGB", (width, 2 * height + MARGIN), "white")
    for index, shot in enumerate(shots):
        both.paste(shot, (0, index * (height + MARGIN)))
    both.save(DOCS / "images" / "screen.png", optimize=True)


if __name__ == "__main__":
    main()
