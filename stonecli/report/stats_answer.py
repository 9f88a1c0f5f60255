"""Puts together the parts of the answer of `stones stats` that were asked for, in each format."""

from collections.abc import Iterator

from stonecli.collection.crosstable import crosstable_of
from stonecli.collection.doubts import doubts_of
from stonecli.collection.figures import figures_of
from stonecli.collection.scoring import Scorer
from stonecli.collection.stats import StatsTotals
from stonecli.report import crosstable, stats_data, stats_text
from stonecli.report.doubts import doubt_fields, warnings
from stonecli.report.tables import aligned
from stonecli.report.tally import Tally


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
