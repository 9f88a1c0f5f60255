"""A board as lines of ASCII. Colour only repeats what the characters already say."""

from functools import lru_cache

from stonecli.draw.scene import Scene, star_points
from stonecli.rules.turns import COLUMNS, Point
from stonecli.rules.variants import Rules

LEGEND = "(O) last move   * captured   =O= winning line"

_GLYPHS = {"White": "O", "Black": "X"}
# White and black would vanish on one background or the other, so they are bold and cyan.
_ANSI = {"Red": 31, "Blue": 94, "Green": 32, "Yellow": 33, "Purple": 35, "Cyan": 36, "Black": 36}


def glyph(rules: Rules, player: int) -> str:
    colour = rules.colour(player)
    return _GLYPHS.get(colour, colour[0])


def styled(text: str, style: int | str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def board_lines(scene: Scene, colour: bool = False) -> list[str]:
    """Rows from the top, with column letters above and below."""
    rules = scene.rules
    letters, empty_rows = _empty_board(rules)
    rows = [list(row) for row in empty_rows]
    stones = [
        styled(glyph(rules, player), f"1;{_ANSI.get(rules.colour(player), 39)}", colour)
        for player in range(1, rules.players + 1)
    ]
    for column, row in scene.captured:
        rows[row][column] = " * "
    for (column, row), owner in scene.stones.items():
        rows[row][column] = f" {stones[owner - 1]} "
    for points, frame in ((scene.last, "()"), (scene.line, "=="), (scene.marked, "><")):
        left, right = (styled(side, "1;31", colour and frame == "><") for side in frame)
        for column, row in filter(rules.contains, points):
            rows[row][column] = left + rows[row][column][1:-1] + right
    numbered = [f"{number:2} {''.join(row)} {number}" for number, row in enumerate(rows, 1)]
    return [letters, *reversed(numbered), letters]


@lru_cache(maxsize=32)
def _empty_board(rules: Rules) -> tuple[str, list[list[str]]]:
    stars = star_points(rules)
    letters = COLUMNS[: rules.width].lower() if rules.replacing else COLUMNS[: rules.width]
    return "    " + "  ".join(letters), [
        [" + " if Point(column, row) in stars else " . " for column in range(rules.width)]
        for row in range(rules.height)
    ]
