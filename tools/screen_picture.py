"""Draws the screen of a test terminal as a picture. Needs the DejaVu Sans Mono font."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 12, 24  # of a character, in pixels
MARGIN = 14
INK, BACKGROUND = "#dadada", "#14161a"
UNDERLINE = HEIGHT - 2
# Terminals draw these themselves, so that they join up: the arms of a line, left, right, up, down.
# A capital is a heavy arm.
ARMS = {"─": "lr", "│": "ud", "┼": "lrud", "╋": "LRUD", "├": "rud", "┤": "lud", "┬": "lrd"}
ARMS |= {"┴": "lru", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}
ARMS |= {"╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu"}
# And these: the left, top, right and bottom of a block, in eighths of a character.
BLOCKS = {"▘": (0, 0, 4, 4), "▝": (4, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}
BLOCKS |= {"▕": (7, 0, 8, 8), "▔": (0, 0, 8, 1)}
BLOCKS |= {block: (0, 8 - height, 8, 8) for height, block in enumerate("▁▂▃▄▅▆▇█", 1)}
BLOCKS |= {block: (0, 0, width, 8) for width, block in enumerate("▏▎▍▌▋▊▉", 1)}
# These come from a colour emoji font. The fill and the rim are close to Noto's.
EMOJI = {"⚪": ("#e0e0e0", "#bdbdbd"), "⚫": ("#424242", "#333333")}


def screenshot(terminal):
    """A Pillow image of what a `support.terminal.Terminal` shows now."""
    screen = terminal.screen
    size = (screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        # From the right, or the second column of a wide character would paint over it.
        for x in reversed(range(screen.columns)):
            draw_cell(image, pen, MARGIN + x * WIDTH, MARGIN + y * HEIGHT, screen.buffer[y][x])
    return image


def draw_cell(image, pen, left, top, cell):
    ink = INK if cell.fg == "default" else f"#{cell.fg}"
    background = BACKGROUND if cell.bg == "default" else f"#{cell.bg}"
    if cell.reverse:
        ink, background = background, ink
    pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), background)
    if cell.data in EMOJI:
        image.paste(emoji(cell.data, background), (left, top))
    elif cell.data in BLOCKS:
        draw_block(pen, left, top, BLOCKS[cell.data], ink)
    elif cell.data in ARMS:
        draw_arms(pen, left, top, ARMS[cell.data], ink)
    else:
        pen.text((left, top), cell.data, ink, font(cell.bold))
    if cell.underscore:
        pen.line((left, top + UNDERLINE, left + WIDTH - 1, top + UNDERLINE), ink)


def draw_block(pen, left, top, eighths, ink):
    x0, y0, x1, y1 = eighths
    start = (left + round(x0 * WIDTH / 8), top + y0 * HEIGHT // 8)
    end = (left + round(x1 * WIDTH / 8) - 1, top + y1 * HEIGHT // 8 - 1)
    pen.rectangle((start, end), ink)


def draw_arms(pen, left, top, arms, ink):
    x, y = left + WIDTH // 2, top + HEIGHT // 2
    ends = {"l": (left, y), "r": (left + WIDTH - 1, y), "u": (x, top), "d": (x, top + HEIGHT - 1)}
    for arm in arms:
        pen.line(((x, y), ends[arm.lower()]), ink, 3 if arm.isupper() else 1)


@cache
def emoji(character, background):
    """A circle two columns wide. It is drawn large and shrunk, which smooths its edge."""
    scale = 8
    large = Image.new("RGB", (2 * WIDTH * scale, HEIGHT * scale), background)
    box = (scale, scale, large.width - scale, large.height - scale)
    ImageDraw.Draw(large).ellipse(box, *EMOJI[character], width=scale)
    return large.reduce(scale)


@cache
def font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 20)
