"""A collection's figures, for people."""

from collections import Counter
from functools import lru_cache
from itertools import starmap

from stonecli.collection.figures import Figures, Lengths
from stonecli.collection.stats import Repeat
from stonecli.referee.score import Score
from stonecli.report.sentences import UNDECIDED
from stonecli.report.tables import (
    SCORE_HEADINGS,
    aligned,
    percent,
    rules_label,
    score_cells,
    whole_if_can,
)
from stonecli.words import counted, printable

_MOST_BARS = 14
_LONGEST_BAR = 40
_LONGEST_NAME = 40
_ENDING_WORDS = {"claimed": UNDECIDED, "no-result": "no result"}


def stats_text(figures: Figures, standings: bool, duplicates: bool) -> str:
    parts = [headline(figures) + _repeats(figures, duplicates)]
    if standings:
        parts.append(_standings(figures))
    elif figures.lengths and not duplicates:
        parts += [_rule_sets(figures), _endings(figures), _lengths(figures.lengths)]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def headline(figures: Figures) -> list[str]:
    valid, invalid = figures.valid, figures.invalid
    lines = [f"{counted(valid + invalid, 'game')}: {valid:,} valid, {invalid:,} invalid."]
    if invalid:
        codes = ", ".join(f"{count:,} {code}" for code, count in figures.problems.items())
        lines.append(f"Left out as invalid: {codes} (`stones verify` explains).")
    return lines


def repeat_lines(repeats: list[Repeat]) -> str:
    names = {file: printable(file) for file in files_in(repeats)}
    endings = ("\n", ", rotated or mirrored\n")
    return "".join(
        [
            f"{names[file]}:{line}: game {number} repeats "
            f"{names[first_file]}:{first_line}, game {first_number}{endings[turned]}"
            for file, number, line, first_file, first_number, first_line, turned in repeats
        ]
    )


def files_in(repeats: list[Repeat]) -> set[str]:
    return {repeat[0] for repeat in repeats} | {repeat[3] for repeat in repeats}


def _repeats(figures: Figures, listed: bool) -> list[str]:
    exact, turned = figures.exact_repeats, figures.turned_repeats
    if not exact + turned:
        return ["No duplicates."] if figures.valid > 1 or listed else []
    hint = "" if listed else " (--duplicates lists them)"
    kinds = f"{exact:,} exact, {turned:,} rotated or mirrored"
    return [f"{counted(exact + turned, 'duplicate')}: {kinds}{hint}."]


def _rule_sets(figures: Figures) -> list[str]:
    rows = [[rules_label(rules), *score_cells(score)] for rules, score in figures.rule_sets.items()]
    pairs = sum(rules.players == 2 for rules in figures.rule_sets)
    if pairs > 1:
        label = "All" if pairs == len(rows) else "All for two players"
        rows.append([label, *score_cells(figures.first_player)])
    return aligned([["For the first player", *SCORE_HEADINGS], *rows])


def _endings(figures: Figures) -> list[str]:
    rows = [
        [_ENDING_WORDS.get(ending, ending), f"{games:,}", percent(games / figures.valid)]
        for ending, games in figures.endings.items()
        if games
    ]
    return aligned([["How they ended", "Games", "Share"], *rows])


def _lengths(lengths: Lengths) -> list[str]:
    shortest, longest = min(lengths.games), max(lengths.games)
    # A few very long games share the last bar, and don't squeeze the others into one.
    games = sum(lengths.games.values())
    usual = lengths.of_game(games - games // 100)
    steps = (factor * 10**power for power in range(7) for factor in (1, 2, 5))
    step = next(step for step in steps if usual // step - shortest // step < _MOST_BARS)
    last = min(longest // step, usual // step + 1)
    bars: Counter[int] = Counter()
    for turns, count in lengths.games.items():
        bars[min(turns // step, last)] += count
    rows = [["Turns", "Games", ""]]
    for bar in range(shortest // step, last + 1):
        low, high = bar * step, bar * step + step - 1
        high = max(high, longest) if bar == last else high
        drawn = "#" * -(-bars[bar] * _LONGEST_BAR // max(bars.values()))
        rows.append([f"{low}-{high}" if high > low else f"{low}", f"{bars[bar]:,}", drawn])
    middle = f"median {whole_if_can(lengths.median):,}, mean {lengths.mean:,.1f}"
    return [*aligned(rows, left=[2]), f"Shortest {shortest:,}, {middle}, longest {longest:,}."]


def _standings(figures: Figures) -> list[str]:
    if not figures.standings:
        return unnamed(figures)
    # Where players are many, most have played little: equal figures are laid out only once.
    scores = list({row[2:] for row in figures.standings})
    heading, *cells = aligned(
        [["Points", *SCORE_HEADINGS, "As first", "As second"], *starmap(_cells, scores)], left=[]
    )
    laid_out = dict(zip(scores, cells, strict=True))
    rows = [(f"{row.rank}", _shown(row.name), laid_out[row[2:]]) for row in figures.standings]
    return aligned([("", "Player", heading), *rows], left=[1]) + unnamed(figures)


def _shown(name: str) -> str:
    return printable(name[:_LONGEST_NAME]) + "..." * (len(name) > _LONGEST_NAME)


def _cells(score: Score, first: Score, second: Score) -> tuple[str, ...]:
    return f"{whole_if_can(score.points):,}", *score_cells(score), _brief(first), _brief(second)


def unnamed(figures: Figures) -> list[str]:
    seats = figures.unnamed_seats
    return [f"Left out of the standings: {counted(seats, 'seat')} with no name."] * bool(seats)


@lru_cache(maxsize=4096)
def _brief(score: Score) -> str:
    return f"{score.wins}-{score.losses}-{score.draws}"
