"""Puts together the answer of `stones stats` in each format, and its tables for a web page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.collection import crosstable, stats_data, stats_text
from stonecli.collection.crosstable import (
    TOO_MANY_PLAYERS,
    crosstable_cells,
    crosstable_key,
    crosstable_of,
)
from stonecli.collection.figures import figures_of
from stonecli.collection.names import Aliases
from stonecli.collection.query import Query
from stonecli.collection.scoring import DISPUTED, Scorer
from stonecli.collection.stats import StatsConsumer, StatsTotals
from stonecli.collection.stats_text import left_out, standings_cells, unnamed
from stonecli.collection.tables import aligned
from stonecli.collection.warnings import doubt_fields, doubts_of, warnings
from stonecli.report.tally import Tally
from stonecli.words import counted


class StatsAnswer:
    """A counted batch. With `duplicates`, their list has been written, and this goes on from it."""

    def __init__(
        self,
        totals: StatsTotals,
        scorer: Scorer,
        files: Tally,
        standings: bool,
        duplicates: bool,
    ) -> None:
        self.figures = figures_of(totals, scorer)
        self._scorer = scorer
        self._files = files
        self._standings = standings
        self._duplicates = duplicates
        players, has_crosstable = self.figures.standings, scorer.for_crosstable
        self._rows = crosstable_of(players, scorer) if has_crosstable else None
        self._doubts = doubts_of(players, scorer) if standings or has_crosstable else None

    def text(self) -> str:
        tables = []
        if self._standings:
            tables.append(_lines(stats_text.standings_cells(self.figures.standings)))
        if self._rows:
            key = crosstable.crosstable_key(self._rows)
            tables.append(_lines(crosstable.crosstable_cells(self._rows)) + key)
        elif self._rows is not None:
            tables.append([])
        return stats_text.stats_text(self.figures, tables, self._duplicates)

    def json(self) -> Iterator[str]:
        more = doubt_fields(self._doubts, self._scorer) if self._doubts else {}
        if self._rows is not None:
            more["crosstable"] = crosstable.crosstable_fields(self._rows)
            if not self._standings:
                more["unnamed_seats"] = self.figures.unnamed_seats
        figures, files = self.figures, self._files
        return stats_data.stats_json(figures, files, self._standings, self._duplicates, more)

    def csv(self) -> Iterator[str]:
        if self._rows is not None:
            yield crosstable.crosstable_csv(self._rows)
        elif self._standings:
            yield stats_data.standings_csv(self.figures)
        elif not self._duplicates:
            yield stats_data.summary_csv(self.figures, self._files)

    def remarks(self, format_name: str) -> list[str]:
        """The lines for standard error: the warnings, and what a CSV table cannot hold."""
        is_bare_table = format_name == "csv" and (self._doubts or self._duplicates)
        lines = stats_text.left_out(self.figures) if is_bare_table else []
        return lines + (warnings(self._doubts, self._scorer) if self._doubts else [])


def _lines(table: list[list[str]]) -> list[str]:
    return aligned(table, text_column=1) if table[1:] else []


class EventTables(NamedTuple):
    """Each table has a heading row, and then the players in one order: rank, name, and the rest."""

    standings: Sequence[list[str]] = ()  # empty if nobody is named
    crosstable: Sequence[list[str]] = ()  # empty then too, and if there are too many players
    remarks: Sequence[str] = ()  # for whoever reads the tables
    warnings: Sequence[str] = ()  # for the organiser: these name files and options
    has_disputes: bool = False


def event_tables(
    games: Sequence[Judged], aliases: Sequence[str] = (), counts_copies: bool = False
) -> EventTables:
    """What `stones stats --crosstable` says of these games. `aliases` are the texts of --alias."""
    consumer = StatsConsumer(True, False, Query())
    for game in games:
        consumer.take_verdict(game)
    scorer = Scorer(Aliases(aliases), for_crosstable=True, counts_copies=counts_copies)
    totals = StatsTotals(False, scorer)
    totals.add(consumer.drain(), 0)
    figures = figures_of(totals, scorer)
    standings, disputed = figures.standings, scorer.unscored[DISPUTED]
    if not (standings or disputed):
        return EventTables(warnings=left_out(figures))
    copies_fate = "Counted again, though" if counts_copies else "Left out, as"
    counts = {
        "Left out as invalid": figures.invalid,
        "Left out, as the sheets for one round disagree": disputed,
        f"{copies_fate} sent in before": scorer.copy_finder.copies,
    }
    remarks = unnamed(figures)
    remarks += (f"{what}: {counted(count, 'game')}." for what, count in counts.items() if count)
    told = left_out(figures) + warnings(doubts_of(standings, scorer), scorer)
    tables = EventTables((), (), remarks, told, has_disputes=disputed > 0)
    if not standings:
        return tables
    if scorer.has_too_many_people:
        remarks.insert(0, f"Ties are not broken, as {TOO_MANY_PLAYERS}.")
        told.insert(0, remarks[0])
        return tables._replace(standings=standings_cells(standings))
    rows = crosstable_of(standings, scorer)
    remarks[:0] = crosstable_key(rows)
    in_order = standings_cells([row.standing for row in rows])
    return tables._replace(standings=in_order, crosstable=crosstable_cells(rows))
