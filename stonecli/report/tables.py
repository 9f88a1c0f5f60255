"""Rows of figures, as aligned text and as CSV, and the cells that the surveys share."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from stonecli.notation.tags import rule_tags
from stonecli.referee.score import Score
from stonecli.rules.variants import Rules
from stonecli.words import display_width, printable

SCORE_HEADINGS = ("Games", "Won", "Lost", "Drawn", "No result", "Score")
SCORE_FIELDS = ("games", "wins", "losses", "draws", "no_result", "score")


def aligned(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    """The columns in `left` hold text; the others hold numbers, and are set to the right."""
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True)):
        if place in left:
            width = max(map(display_width, cells))
            columns.append([cell + " " * (width - display_width(cell)) for cell in cells])
        else:
            columns.append(list(map(str.rjust, cells, repeat(max(map(len, cells))))))
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def csv_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")):
        text = f"'{text}"
    # Where the comma is the decimal sign, a spreadsheet also splits at a semicolon.
    return '"{}"'.format(text.replace('"', '""')) if re.search('[",;]', text) else text


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    return "".join(",".join(map(csv_cell, row)) + "\n" for row in rows)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def whole_if_can(number: float) -> float:
    return int(number) if number == int(number) else number


@lru_cache(maxsize=4096)
def score_cells(score: Score) -> tuple[str, ...]:
    return *map("{:,}".format, (score.games, *score)), percent(score.share)


def score_fields(score: Score) -> dict[str, object]:
    share = score.share
    return dict(zip(SCORE_FIELDS, (sum(score), *score, share and round(share, 4)), strict=True))


def rules_label(rules: Rules) -> str:
    """`Pente`, or `Five Stones (size 8, players 3)`."""
    options = ", ".join(f"{tag.name.lower()} {tag.value}" for tag in rule_tags(rules)[1:])
    return f"{rules.title} ({options})" if options else rules.title


def rules_fields(rules: Rules) -> dict[str, object]:
    return {
        "game": rules.id,
        "size": f"{rules.width}x{rules.height}",
        "players": rules.players,
        "stalemate": rules.stalemate,
    }
