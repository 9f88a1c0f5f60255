"""A board in plain ASCII, as `str(game)` shows it. `draw.text` adds marks and colour."""

from collections.abc import Iterable, Mapping, Sequence

from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

_GLYPHS = {"White": "O", "Black": "X"}


def glyph(rules: Rules, player: int) -> str:
    """The letter for a player's stones: O for White, X for Black, or the colour's initial."""
    colour = rules.colour(player)
    return _GLYPHS.get(colour, colour[0])


def plain_board(rules: Rules, stones: Mapping[Point, int]) -> str:
    """The stones and the coordinates, and nothing else."""
    rows = empty_rows(rules)
    for point, player in stones.items():
        rows[point.row][point.column] = f" {glyph(rules, player)} "
    return "\n".join(framed(rules, rows))


def empty_rows(rules: Rules) -> list[list[str]]:
    """The three characters of every point of an empty board, by row and then by column."""
    return [[" . "] * rules.width for _ in range(rules.height)]


def framed(rules: Rules, rows: Sequence[Sequence[str]]) -> list[str]:
    """Such rows as lines from the top, with coordinates on all four sides."""
    letters = letters_line(rules, range(rules.width)).rstrip()
    numbered = [f"{number:2} {''.join(row)} {number}" for number, row in enumerate(rows, 1)]
    return [letters, *reversed(numbered), letters]


def letters_line(rules: Rules, columns: Iterable[int]) -> str:
    """The letters of these columns, after the room for a row's number."""
    return "   " + "".join(f" {rules.spell(Point(column, 0))[0]} " for column in columns)
