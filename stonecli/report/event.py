"""An event's standings and crosstable as plain cells, for a page to lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.collection.crosstable import crosstable_of
from stonecli.collection.doubts import doubts_of
from stonecli.collection.figures import figures_of
from stonecli.collection.names import Aliases
from stonecli.collection.query import Query
from stonecli.collection.scoring import DISPUTED, Scorer
from stonecli.collection.stats import StatsConsumer, StatsTotals
from stonecli.report.crosstable import TOO_MANY_PLAYERS, crosstable_cells, crosstable_key
from stonecli.report.doubts import warnings
from stonecli.report.stats_text import left_out, standings_cells, unnamed
from stonecli.words import counted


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
