"""Picks the games of some events and rounds, for both `stats` and `find`."""

from functools import lru_cache

from stonecli.collection.dates import INSIDE, OUTSIDE, UNCLEAR
from stonecli.collection.query import Query
from stonecli.notation.tags import BLANK_VALUES
from stonecli.referee.summary import Summary

_MOST_REMEMBERED = 50_000


class EventFilter:
    """The `events` and `rounds` of a query."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._place = lru_cache(_MOST_REMEMBERED)(self._place_values)

    def place(self, summary: Summary) -> int:
        """Whether a game is INSIDE them, OUTSIDE, or UNCLEAR because its record does not say."""
        return self._place(summary.tag("event"), summary.tag("round"))

    def _place_values(self, event: bytes, round_: bytes) -> int:
        query, place = self._query, INSIDE
        for wanted, fits, written in (
            (query.events, query.has_event, event.decode()),
            (query.rounds, query.has_round, round_.decode()),
        ):
            if wanted and written.strip() in BLANK_VALUES:
                place = UNCLEAR
            elif wanted and not fits(written):
                return OUTSIDE
        return place


def event_filter(query: Query) -> EventFilter | None:
    """None if the query takes every event and round, so that no game need be asked."""
    return EventFilter(query) if query.events or query.rounds else None
