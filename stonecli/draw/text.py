"""A board as lines of ASCII. Colour only repeats what the characters already say."""

from collections.abc import Mapping, Sequence

from stonecli.draw.scene import Scene, star_points
from stonecli.rules.diagram import empty_rows, framed, letters_line
from stonecli.rules.diagram import glyph as glyph
from stonecli.rules.game import Game
from stonecli.rules.turns import Point

LEGEND = "(O) last move   * captured   =O= winning line"
POINT_WIDTH = 3  # the characters that a point takes; a row's number takes as many

# Styles for `styled`, as the parameters of an ANSI escape sequence.
BOLD = "1"
BOLD_UNDERLINED = "1;4"
BOLD_RED = "1;31"
BOLD_GREEN = "1;32"
BOLD_YELLOW = "1;33"
BOLD_MAGENTA = "1;35"
BOLD_CYAN = "1;36"
BOLD_BRIGHT_BLUE = "1;94"
BOLD_DEFAULT_COLOUR = "1;39"
CYAN = "36"

# True white or black would vanish on one background or the other.
_STONE_STYLES = {
    "White": BOLD_DEFAULT_COLOUR,
    "Black": BOLD_CYAN,
    "Red": BOLD_RED,
    "Blue": BOLD_BRIGHT_BLUE,
    "Green": BOLD_GREEN,
    "Yellow": BOLD_YELLOW,
    "Purple": BOLD_MAGENTA,
    "Cyan": BOLD_CYAN,
}


def styled(text: str, style: str, colour: bool) -> str:
    """The text in one of the styles above, or unchanged if `colour` is off."""
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def board_lines(
    scene: Scene, colour: bool = False, labels: Mapping[Point, str] | None = None
) -> list[str]:
    """The whole board from the top, with coordinates on all four sides.

    Each of `labels` is one character. It stands on an empty point, or just after a stone.
    """
    rules = scene.rules
    rows = _point_texts(scene, colour, star_points(rules), labels or {})
    return framed(rules, rows)


def game_lines(game: Game) -> list[str]:
    """The whole board of a game as it stands, without colour."""
    return board_lines(Scene.of(game))


def cropped_lines(scene: Scene, low: Point, high: Point, colour: bool = False) -> list[str]:
    """The part of the board from one corner to another, as lines of equal width.

    It has coordinates only on the left and below, and no star points.
    """
    rows = _point_texts(scene, colour, stars=(), labels={})
    columns = slice(low.column, high.column + 1)
    lines = [f"{row + 1:2} {''.join(rows[row][columns])}" for row in range(low.row, high.row + 1)]
    return [*reversed(lines), letters_line(scene.rules, range(scene.rules.width)[columns])]


def _point_texts(
    scene: Scene, colour: bool, stars: Sequence[Point], labels: Mapping[Point, str]
) -> list[list[str]]:
    """The three characters of every point, by row and then by column."""
    rules = scene.rules
    stones = {
        player: styled(glyph(rules, player), _STONE_STYLES[rules.colour(player)], colour)
        for player in range(1, rules.players + 1)
    }
    # In each of these two, a later entry for a point replaces an earlier one.
    middles = dict.fromkeys(stars, "+") | dict.fromkeys(scene.captured, "*")
    middles |= {point: stones[player] for point, player in scene.stones.items()}
    arrows = styled(">", BOLD_RED, colour), styled("<", BOLD_RED, colour)
    sides = dict.fromkeys(scene.last, ("(", ")")) | dict.fromkeys(scene.line, ("=", "="))
    sides |= dict.fromkeys(filter(rules.contains, scene.marked), arrows)

    rows = empty_rows(rules)
    for point in {*middles, *sides, *labels}:
        middle = middles.get(point, ".")
        left, right = sides.get(point, (" ", " "))
        if point in labels and point in scene.stones:
            right = styled(labels[point], BOLD_YELLOW, colour)
        elif point in labels:
            middle = styled(labels[point], BOLD_YELLOW, colour)
        rows[point.row][point.column] = left + middle + right
    return rows
