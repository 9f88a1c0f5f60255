"""A collection's figures, for programs and spreadsheets."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from json import dumps

from stonecli.collection.figures import Figures, Lengths, Standing
from stonecli.collection.stats import Repeat
from stonecli.referee.score import Score
from stonecli.report.stats_text import files_in
from stonecli.report.tables import (
    SCORE_FIELDS,
    csv_cell,
    csv_text,
    rules_fields,
    rules_label,
    score_fields,
    whole_if_can,
)
from stonecli.report.tally import Tally
from stonecli.rules.variants import Rules

REPEATS_CSV_HEADING = "file,index,line,first_file,first_index,first_line,turned\n"
REPEATS_JSON_OPENING = '{"duplicate_games": ['
_ROWS_AT_ONCE = 200
_TRUTH = ("false", "true")


def stats_json(figures: Figures, files: Tally, standings: bool, duplicates: bool) -> Iterator[str]:
    """One object, in pieces. With `duplicates`, the rest of one that began with that list."""
    fields = _totals(figures, files) | {
        "problems": figures.problems,
        "rule_sets": [
            _rule_set(rules) | score_fields(score) for rules, score in figures.rule_sets.items()
        ],
        "first_player": score_fields(figures.first_player),
        "endings": figures.endings,
        "length": _length(figures.lengths),
        "lengths": [{"turns": turns, "games": games} for turns, games in _histogram(figures)],
        "duplicates": {"exact": figures.exact_repeats, "turned": figures.turned_repeats},
    }
    yield ("], " if duplicates else "{") + dumps(fields)[1:-1]
    if standings:
        yield f', "unnamed_seats": {figures.unnamed_seats}, "standings": ['
        for start in range(0, len(figures.standings), _ROWS_AT_ONCE):
            rows = figures.standings[start : start + _ROWS_AT_ONCE]
            yield ", " * (start > 0) + ", ".join(map(_standing_json, rows))
        yield "]"
    yield "}\n"


def repeats_json(repeats: list[Repeat]) -> str:
    names = {file: dumps(file) for file in files_in(repeats)}
    return ", ".join(
        [
            f'{{"file": {names[file]}, "index": {number}, "line": {line}, '
            f'"first_file": {names[first_file]}, "first_index": {first_number}, '
            f'"first_line": {first_line}, "turned": {_TRUTH[turned]}}}'
            for file, number, line, first_file, first_number, first_line, turned in repeats
        ]
    )


def repeats_csv(repeats: list[Repeat]) -> str:
    names = {file: csv_cell(file) for file in files_in(repeats)}
    return "".join(
        [
            f"{names[file]},{number},{line},"
            f"{names[first_file]},{first_number},{first_line},{_TRUTH[turned]}\n"
            for file, number, line, first_file, first_number, first_line, turned in repeats
        ]
    )


def summary_csv(figures: Figures, files: Tally) -> str:
    return csv_text([("table", "name", "value"), *_summary_rows(figures, files)])


def standings_csv(figures: Figures) -> str:
    seats = [f"{seat}_{field}" for seat in ("first", "second") for field in SCORE_FIELDS]
    rows = [
        f"{rank},{csv_cell(name)},{whole_if_can(score.points)},"
        f"{_score_csv(score)},{_score_csv(first)},{_score_csv(second)}\n"
        for rank, name, score, first, second in figures.standings
    ]
    return csv_text([["rank", "player", "points", *SCORE_FIELDS, *seats]]) + "".join(rows)


def _summary_rows(figures: Figures, files: Tally) -> Iterator[tuple[str, object, object]]:
    tables: dict[str, Iterable[tuple[object, object]]] = {
        "totals": _totals(figures, files).items(),
        "problems": figures.problems.items(),
        "rule_sets": [(rules_label(key), score.games) for key, score in figures.rule_sets.items()],
        "first_player": score_fields(figures.first_player).items(),
        "endings": figures.endings.items(),
        "length": _length(figures.lengths).items(),
        "lengths": _histogram(figures),
        "duplicates": [("exact", figures.exact_repeats), ("turned", figures.turned_repeats)],
    }
    for table, rows in tables.items():
        yield from ((table, name, value) for name, value in rows)


def _totals(figures: Figures, files: Tally) -> dict[str, object]:
    return {
        "games": figures.valid + figures.invalid,
        "valid": figures.valid,
        "invalid": figures.invalid,
        "unreadable_files": files.failures,
        "skipped_files": files.skipped,
    }


def _rule_set(rules: Rules) -> dict[str, object]:
    return rules_fields(rules) | {
        "repetition": rules.repetition,
        "tournament": rules.tournament,
        "opening": "centre" if rules.centre_first else "free",
    }


def _length(lengths: Lengths | None) -> dict[str, object]:
    if lengths is None:
        return dict.fromkeys(("min", "median", "mean", "max"))
    return {
        "min": min(lengths.games),
        "median": whole_if_can(lengths.median),
        "mean": round(lengths.mean, 2),
        "max": max(lengths.games),
    }


def _histogram(figures: Figures) -> list[tuple[int, int]]:
    return list(figures.lengths.games.items()) if figures.lengths else []


def _standing_json(row: Standing) -> str:
    return (
        f'{{"rank": {row.rank}, "player": {dumps(row.name)}, '
        f'"points": {whole_if_can(row.score.points)}, {_score_json(row.score)}, '
        f'"as_first": {{{_score_json(row.as_first)}}}, '
        f'"as_second": {{{_score_json(row.as_second)}}}}}'
    )


# Where players are many, most have played little, and so have the same few scores.
@lru_cache(maxsize=4096)
def _score_json(score: Score) -> str:
    return dumps(score_fields(score))[1:-1]


@lru_cache(maxsize=4096)
def _score_csv(score: Score) -> str:
    return ",".join(map(csv_cell, score_fields(score).values()))
