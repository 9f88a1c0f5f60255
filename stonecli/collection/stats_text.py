"""Writes the answer of `stones stats` as sentences and tables, for people."""

from collections import Counter
from math import ceil

from stonecli.collection.figures import Figures, Lengths, Standing
from stonecli.collection.stats import Repeat
from stonecli.collection.tables import (
    SCORE_HEADINGS,
    aligned,
    int_if_whole,
    name_cell,
    percent,
    points_cell,
    rules_label,
    score_cells,
)
from stonecli.referee.score import Score
from stonecli.report.sentences import UNDECIDED
from stonecli.words import counted, printable

_MOST_BARS = 14
_LONGEST_BAR = 40
_ROUND_NUMBERS = [factor * 10**power for power in range(7) for factor in (1, 2, 5)]
_ENDING_WORDS = {"claimed": UNDECIDED, "no-result": "no result"}


def stats_text(figures: Figures, tables: list[list[str]], duplicates: bool) -> str:
    """The report: the totals, and then the lines of any `tables` of players, or the general ones.

    `duplicates` says that their list has been printed, which also takes the general tables' place.
    """
    paragraphs = [headline(figures) + _duplicate_count(figures, listed=duplicates)]
    if tables:
        paragraphs += [*filter(None, tables[:-1]), tables[-1] + unnamed(figures)]
    elif figures.lengths and not duplicates:
        paragraphs += [_rule_sets(figures), _endings(figures), _lengths(figures.lengths)]
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def headline(figures: Figures) -> list[str]:
    """A line that counts the games, and a second that counts the problems if there are any."""
    valid, invalid = figures.valid, figures.invalid
    lines = [f"{counted(valid + invalid, 'game')}: {valid:,} valid, {invalid:,} invalid."]
    if invalid:
        codes = ", ".join(f"{count:,} {code}" for code, count in figures.problems.items())
        lines.append(f"Left out as invalid: {codes} (`stones verify` explains).")
    return lines


def unnamed(figures: Figures) -> list[str]:
    """A line that counts the players whom the standings leave out, if there are any."""
    if not figures.unnamed_seats:
        return []
    return [f"Left out of the standings: {counted(figures.unnamed_seats, 'seat')} with no name."]


def left_out(figures: Figures) -> list[str]:
    """The lines that count the games and seats which no table of players has."""
    return headline(figures)[1:] + unnamed(figures)


def standings_cells(standings: list[Standing]) -> list[list[str]]:
    heading = ["", "Player", "Points", *SCORE_HEADINGS, "As first", "As second"]
    return [heading, *map(_standing_cells, standings)]


def repeat_lines(repeats: list[Repeat]) -> str:
    """A line for each duplicate, which names the earlier game that it repeats."""
    lines = []
    for file, index, line, first_file, first_index, first_line, turned in repeats:
        how = ", rotated or mirrored" if turned else ""
        lines.append(
            f"{printable(file)}:{line}: game {index} repeats "
            f"{printable(first_file)}:{first_line}, game {first_index}{how}\n"
        )
    return "".join(lines)


def _duplicate_count(figures: Figures, listed: bool) -> list[str]:
    exact, turned = figures.exact_repeats, figures.turned_repeats
    if not (exact or turned):
        return ["No duplicates."] if figures.valid > 1 or listed else []
    hint = "" if listed else " (--duplicates lists them)"
    kinds = f"{exact:,} exact, {turned:,} rotated or mirrored"
    return [f"{counted(exact + turned, 'duplicate')}: {kinds}{hint}."]


def _rule_sets(figures: Figures) -> list[str]:
    rows = [[rules_label(rules), *score_cells(score)] for rules, score in figures.rule_sets.items()]
    for_two = sum(rules.players == 2 for rules in figures.rule_sets)
    if for_two > 1:
        label = "All" if for_two == len(rows) else "All for two players"
        rows.append([label, *score_cells(figures.first_player)])
    lines = aligned([["For the first player", *SCORE_HEADINGS], *rows]) if rows else []
    no_first = {"from a position": figures.from_position, "with no turns": figures.without_turns}
    for kind, games in no_first.items():
        if games:
            lines.append(
                f"Left out of the first player's figures: {counted(games, 'game')} {kind}."
            )
    return lines


def _endings(figures: Figures) -> list[str]:
    rows = [
        [_ENDING_WORDS.get(ending, ending), f"{games:,}", percent(games / figures.valid)]
        for ending, games in figures.endings.items()
        if games
    ]
    return aligned([["How they ended", "Games", "Share"], *rows])


def _lengths(lengths: Lengths) -> list[str]:
    """A bar chart of the games' lengths, and a line that sums them up."""
    bars = _length_bars(lengths)
    most_games = max(bars.values())
    rows = [["Turns", "Games", ""]]
    for turns, games in bars.items():
        label = f"{turns[0]}-{turns[-1]}" if len(turns) > 1 else f"{turns[0]}"
        rows.append([label, f"{games:,}", "#" * ceil(games * _LONGEST_BAR / most_games)])
    summary = (
        f"Shortest {min(lengths.games):,}, median {int_if_whole(lengths.median):,}, "
        f"mean {lengths.mean:,.1f}, longest {max(lengths.games):,}."
    )
    return [*aligned(rows, text_column=2), summary]


def _length_bars(lengths: Lengths) -> dict[range, int]:
    """How many games there are in each of a few equal ranges of turns.

    The ranges are chosen without the longest hundredth of the games, which would squeeze the others
    into one bar. The last range is stretched to hold those.
    """
    shortest, longest = min(lengths.games), max(lengths.games)
    total = sum(lengths.games.values())
    longest_usual = lengths.of_game(total - total // 100)
    step = next(n for n in _ROUND_NUMBERS if longest_usual // n - shortest // n < _MOST_BARS)
    first_bar = shortest // step
    last_bar = min(longest // step, longest_usual // step + 1)
    games_in_bar: Counter[int] = Counter()
    for turns, games in lengths.games.items():
        games_in_bar[min(turns // step, last_bar)] += games
    bars = {}
    for bar in range(first_bar, last_bar + 1):
        stop = (bar + 1) * step
        if bar == last_bar:
            stop = max(stop, longest + 1)
        bars[range(bar * step, stop)] = games_in_bar[bar]
    return bars


def _standing_cells(standing: Standing) -> list[str]:
    return [
        str(standing.rank),
        name_cell(standing.name),
        points_cell(standing.score.points),
        *score_cells(standing.score),
        _won_lost_drawn(standing.as_first),
        _won_lost_drawn(standing.as_second),
    ]


def _won_lost_drawn(score: Score) -> str:
    return f"{score.wins}-{score.losses}-{score.draws}"
