"""Writes rows as aligned text or as CSV, and words the cells that stats and the explorer share."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from stonecli.notation.tags import rule_tags
from stonecli.referee.score import Score
from stonecli.rules.variants import Rules
from stonecli.words import display_width, printable

SCORE_HEADINGS = ("Games", "Won", "Lost", "Drawn", "No result", "Score")
SCORE_FIELDS = ("games", "wins", "losses", "draws", "no_result", "score")

_LONGEST_NAME = 40
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def aligned(rows: Sequence[Sequence[str]], text_column: int = 0) -> list[str]:
    """A line for each row. One column holds text; the others hold numbers, set to the right."""
    columns = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        if index == text_column:
            width = max(map(display_width, cells))
            columns.append([cell + " " * (width - display_width(cell)) for cell in cells])
        else:
            width = max(map(len, cells))
            columns.append([cell.rjust(width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV that is safe to open in a spreadsheet. None is an empty cell."""
    text = StringIO()
    usual = csv.writer(text, lineterminator="\n")
    # Where the comma is the decimal sign, a spreadsheet also splits at an unquoted semicolon.
    quoting_all_text = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer = usual
        cells = list(row)
        for index, cell in enumerate(cells):
            if isinstance(cell, bool):
                cells[index] = "true" if cell else "false"
            elif isinstance(cell, str):
                cells[index] = _not_a_formula(printable(cell))
                if ";" in cell:
                    writer = quoting_all_text
        writer.writerow(cells)
    return text.getvalue()


def _not_a_formula(text: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe in front."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def percent(share: float | None) -> str:
    """A share from 0 to 1 as in `66.7%`, or a dash if there is none."""
    return "-" if share is None else f"{share:.1%}"


def int_if_whole(number: float) -> float:
    """The same number, which prints as `2` and not as `2.0`."""
    return int(number) if number == int(number) else number


def points_cell(points: float) -> str:
    return f"{int_if_whole(points):,}"


def name_cell(name: str) -> str:
    """A player's name for people, cut short if it is long."""
    return printable(name[:_LONGEST_NAME]) + ("..." if len(name) > _LONGEST_NAME else "")


def score_cells(score: Score) -> list[str]:
    """A score for people, under SCORE_HEADINGS."""
    counts = (score.games, score.wins, score.losses, score.draws, score.no_result)
    return [*(f"{count:,}" for count in counts), percent(score.share)]


def score_fields(score: Score) -> dict[str, object]:
    """A score for programs, by the names in SCORE_FIELDS."""
    share = score.share
    rounded = None if share is None else round(share, 4)
    values = (score.games, score.wins, score.losses, score.draws, score.no_result, rounded)
    return dict(zip(SCORE_FIELDS, values, strict=True))


def rules_label(rules: Rules) -> str:
    """A rule set for people: `Pente`, or `Five Stones (size 8, players 3)`."""
    _game_tag, *option_tags = rule_tags(rules)
    options = ", ".join(f"{tag.name.lower()} {tag.value}" for tag in option_tags)
    return f"{rules.title} ({options})" if options else rules.title


def rules_fields(rules: Rules) -> dict[str, object]:
    """A rule set for programs, without the options that the opening explorer ignores."""
    return {
        "game": rules.id,
        "size": f"{rules.width}x{rules.height}",
        "players": rules.players,
        "stalemate": rules.stalemate,
    }
