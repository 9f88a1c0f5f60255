"""Tests games against a query, other than its game, event and position. It is compiled."""

from functools import lru_cache, partial

from stonecli import limits
from stonecli.collection import codes, outcomes
from stonecli.collection.dates import INSIDE, placing
from stonecli.collection.names import Aliases
from stonecli.collection.query import Query
from stonecli.referee.summary import Summary

_MOST_REMEMBERED = 50_000  # names, and dates
_FIRST_PLAYER_BIT = 1  # in what `Query.players_named` returns


class GameFilter:
    """A query, as tables in which each game's summary can be looked up quickly."""

    def __init__(self, query: Query) -> None:
        self._takes_valid = query.valid is not False
        self._takes_invalid = query.valid is not True
        too_many = limits.TURNS + 1  # the user's numbers may not fit in a C integer
        self._fewest_turns = min(query.min_turns or 0, too_many)
        self._most_turns = too_many if query.max_turns is None else min(query.max_turns, too_many)
        self._endings = [not query.endings or name in query.endings for name in codes.ENDINGS]
        any_result = not (query.results or query.outcomes)
        self._results = [any_result or code in query.results for code in range(codes.RESULT_COUNT)]
        self._outcomes = [code in query.outcomes for code in range(codes.OUTCOME_COUNT)]
        self._seat = query.seat or 0
        self._all_player_bits = (1 << len(query.players)) - 1
        self._has_period = query.since is not None or query.until is not None
        aliases = Aliases(query.aliases)
        self._player_bits = lru_cache(_MOST_REMEMBERED)(partial(_player_bits, query, aliases))
        self._place_date = lru_cache(_MOST_REMEMBERED)(partial(_place_date, query))

    def fits(self, summary: Summary) -> bool:
        """Whether the game passes every filter but the period."""
        if not (self._takes_valid if summary.valid else self._takes_invalid):
            return False
        if not self._fewest_turns <= summary.turn_count <= self._most_turns:
            return False
        return self._endings[outcomes.ending_of(summary)] and self._fits_players_and_result(summary)

    def place_in_period(self, summary: Summary, month_first: bool) -> int:
        """Whether the game's date is INSIDE the query's period, OUTSIDE it, or UNCLEAR."""
        return self._place_date(summary.date(), month_first) if self._has_period else INSIDE

    def _fits_players_and_result(self, summary: Summary) -> bool:
        """These go together, since a seat, a win or a loss is asked of the first player named."""
        result = outcomes.result_of(summary)
        if not self._all_player_bits:
            return self._results[result]
        present = 0
        for player in range(1, summary.tags.players + 1):
            bits = self._player_bits(summary.name(player))
            seat_fits = self._seat == 0 or self._seat == player
            outcome = outcomes.outcome_for(player, result)
            if not (seat_fits and (self._results[result] or self._outcomes[outcome])):
                bits &= ~_FIRST_PLAYER_BIT
            present |= bits
        return present == self._all_player_bits


def _player_bits(query: Query, aliases: Aliases, name: bytes) -> int:
    return query.players_named(name.decode(), aliases)


def _place_date(query: Query, date: bytes, month_first: bool) -> int:
    return placing(date.decode(), month_first, query.since, query.until)
