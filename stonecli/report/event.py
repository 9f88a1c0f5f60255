"""An event's standings and crosstable as plain cells, for a page to lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.collection.crosstable import crosstable_of
from stonecli.collection.doubts import doubts_of
from stonecli.collection.figures import figures_of
from stonecli.collection.meetings import Meetings
from stonecli.collection.names import Aliases
from stonecli.collection.query import Query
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


def event_tables(games: Sequence[Judged], aliases: Sequence[str] = ()) -> EventTables:
    """What `stones stats --crosstable` says of these games. `aliases` are the texts of --alias."""
    consumer = StatsConsumer(True, False, Query())
    for game in games:
        consumer.take_verdict(game)
    meetings = Meetings(Aliases(aliases), for_crosstable=True)
    totals = StatsTotals(False, meetings)
    totals.add(consumer.drain(), 0)
    figures = figures_of(totals, meetings.aliases)
    standings = figures.standings
    if not standings:
        return EventTables(warnings=left_out(figures))
    doubts = doubts_of(standings, totals, meetings)
    remarks = unnamed(figures)
    if figures.invalid:
        remarks.append(f"Left out as invalid: {counted(figures.invalid, 'game')}.")
    if doubts.copies:
        remarks.append(f"Counted again, though sent in before: {counted(doubts.copies, 'game')}.")
    told = left_out(figures) + warnings(doubts)
    if meetings.has_too_many_people:
        refusal = f"Ties are not broken, as {TOO_MANY_PLAYERS}."
        return EventTables(standings_cells(standings), (), [refusal, *remarks], [refusal, *told])
    rows = crosstable_of(standings, meetings)
    in_order = standings_cells([row.standing for row in rows])
    return EventTables(in_order, crosstable_cells(rows), crosstable_key(rows) + remarks, told)
