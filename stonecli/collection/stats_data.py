"""Writes the answer of `stones stats` as JSON and as CSV.

The duplicates can be too many to hold. So they are written first, a list at a time as they are
found, after REPEATS_JSON_OPENING or REPEATS_CSV_HEADING.
"""

import json
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from stonecli.collection.figures import Figures, Lengths, Standing
from stonecli.collection.stats import Repeat
from stonecli.collection.tables import (
    SCORE_FIELDS,
    csv_text,
    int_if_whole,
    rules_fields,
    rules_label,
    score_fields,
)
from stonecli.report.tally import Tally
from stonecli.rules.variants import Rules

REPEATS_CSV_HEADING = "file,index,line,first_file,first_index,first_line,turned\n"
REPEATS_JSON_OPENING = '{"duplicate_games": ['


def stats_json(
    figures: Figures, files: Tally, standings: bool, duplicates: bool, more: dict[str, object]
) -> Iterator[str]:
    """One JSON object, in pieces. With `duplicates`, it goes on from the end of their list."""
    fields = _totals(figures, files) | {
        "problems": figures.problems,
        "rule_sets": [
            _rule_set(rules) | score_fields(score) for rules, score in figures.rule_sets.items()
        ],
        "first_player": score_fields(figures.first_player),
        "endings": figures.endings,
        "length": _length_summary(figures.lengths),
        "lengths": [
            {"turns": turns, "games": games} for turns, games in _games_by_length(figures).items()
        ],
        "duplicates": _duplicate_counts(figures),
    }
    yield "], " if duplicates else "{"
    yield _without_brackets(fields)
    if standings:
        yield f', "unnamed_seats": {figures.unnamed_seats}, "standings": ['
        separator = ""
        for standing in figures.standings:
            yield separator + json.dumps(_standing_fields(standing))
            separator = ", "
        yield "]"
    if more:
        yield f", {_without_brackets(more)}"
    yield "}\n"


def repeats_json(repeats: list[Repeat]) -> str:
    """These duplicates as some of the items of a JSON list."""
    return _without_brackets([_repeat_fields(repeat) for repeat in repeats])


def repeats_csv(repeats: list[Repeat]) -> str:
    """These duplicates as rows under REPEATS_CSV_HEADING."""
    return csv_text(_repeat_fields(repeat).values() for repeat in repeats)


def summary_csv(figures: Figures, files: Tally) -> str:
    """Every figure but the standings, as a row of `table,name,value`."""
    tables: dict[str, Mapping[Any, object]] = {
        "totals": _totals(figures, files),
        "problems": figures.problems,
        "rule_sets": {
            rules_label(rules): score.games for rules, score in figures.rule_sets.items()
        },
        "first_player": score_fields(figures.first_player),
        "endings": figures.endings,
        "length": _length_summary(figures.lengths),
        "lengths": _games_by_length(figures),
        "duplicates": _duplicate_counts(figures),
    }
    rows = [(table, name, value) for table in tables for name, value in tables[table].items()]
    return csv_text([("table", "name", "value"), *rows])


def standings_csv(figures: Figures) -> str:
    """The standings, with a heading and then a row for each player."""
    by_seat = [f"{seat}_{field}" for seat in ("first", "second") for field in SCORE_FIELDS]
    heading: list[object] = ["rank", "player", "points", *SCORE_FIELDS, *by_seat]
    return csv_text(chain([heading], map(_standing_row, figures.standings)))


def _without_brackets(collection: list[Any] | dict[str, Any]) -> str:
    """The JSON of a list's items or an object's members, so that more can be joined to them."""
    return json.dumps(collection)[1:-1]


def _totals(figures: Figures, files: Tally) -> dict[str, object]:
    return {
        "games": figures.valid + figures.invalid,
        "valid": figures.valid,
        "invalid": figures.invalid,
        "unreadable_files": files.failures,
        "skipped_files": files.skipped,
        "from_position": figures.from_position,
        "without_turns": figures.without_turns,
    }


def _rule_set(rules: Rules) -> dict[str, object]:
    return rules_fields(rules) | {
        "repetition": rules.repetition,
        "tournament": rules.tournament,
        "opening": "centre" if rules.centre_first else "free",
    }


def _length_summary(lengths: Lengths | None) -> dict[str, object]:
    if lengths is None:
        return dict.fromkeys(("min", "median", "mean", "max"))
    return {
        "min": min(lengths.games),
        "median": int_if_whole(lengths.median),
        "mean": round(lengths.mean, 2),
        "max": max(lengths.games),
    }


def _games_by_length(figures: Figures) -> dict[int, int]:
    return figures.lengths.games if figures.lengths else {}


def _duplicate_counts(figures: Figures) -> dict[str, int]:
    return {"exact": figures.exact_repeats, "turned": figures.turned_repeats}


def _repeat_fields(repeat: Repeat) -> dict[str, object]:
    file, index, line, first_file, first_index, first_line, turned = repeat
    return {
        "file": file,
        "index": index,
        "line": line,
        "first_file": first_file,
        "first_index": first_index,
        "first_line": first_line,
        "turned": bool(turned),
    }


def _standing_fields(standing: Standing) -> dict[str, object]:
    return {
        "rank": standing.rank,
        "player": standing.name,
        "points": int_if_whole(standing.score.points),
        **score_fields(standing.score),
        "as_first": score_fields(standing.as_first),
        "as_second": score_fields(standing.as_second),
    }


def _standing_row(standing: Standing) -> list[object]:
    row: list[object] = [standing.rank, standing.name, int_if_whole(standing.score.points)]
    for score in (standing.score, standing.as_first, standing.as_second):
        row += score_fields(score).values()
    return row
