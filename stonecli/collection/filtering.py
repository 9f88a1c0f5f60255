"""Tests games against a query and its position, in any orientation. It is compiled."""

from functools import lru_cache, partial

from stonecli import limits
from stonecli.collection import codes, outcomes
from stonecli.collection.names import Aliases
from stonecli.collection.query import INSIDE, BadPosition, Query, placing, play_position
from stonecli.referee.summary import Summary
from stonecli.rules import codes as board_codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board
from stonecli.rules.packed import pack_turn
from stonecli.rules.setups import board_at
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.variants import Rules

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


class WantedPosition:
    """The position after some turns, to look for in the games of one rule set.

    With `exact` it counts only as given. If the rules refuse the turns, no game reaches it.
    """

    def __init__(self, rules: Rules, turns: str, exact: bool) -> None:
        self._symmetries = symmetries_of(rules.width, rules.height)
        self._symmetry_count = 1 if exact else self._symmetries.count
        self._rules = rules
        self._game_board = self._reused_board = Board(rules)
        self.wanted_board = Board(rules)
        self._stone_cells = filled(board_codes.CELLS, board_codes.NO_CELL)
        self._stone_count = 0
        # After is_reached_in(): what that game played from the position, or NO_TURN if it ended.
        self.next_turn = board_codes.NO_TURN
        try:
            game = play_position(turns, rules)
        except BadPosition:
            self._is_possible = False
            return
        self._is_possible = True
        for played in game.history:
            self.wanted_board.play(pack_turn(played.turn))
        for point in game.stones():
            self._stone_cells[self._stone_count] = point.cell
            self._stone_count += 1

    def is_reached_in(self, summary: Summary) -> bool:
        """Plays the game until it shows the position, or has placed too many stones."""
        if not self._is_possible:
            return False
        if summary.tags.start_position is None:
            board = self._reused_board
            board.reset()
        else:
            board = board_at(self._rules, summary.tags.start_position)
        self._game_board = board
        for index in range(summary.turn_count + 1):
            turn = summary.turns[index] if index < summary.turn_count else board_codes.NO_TURN
            if self._has_same_counts() and self._has_same_stones(turn):
                return True
            if turn == board_codes.NO_TURN or board.placed > self.wanted_board.placed:
                break
            board.play(turn)
        return False

    def _has_same_counts(self) -> bool:
        board, wanted = self._game_board, self.wanted_board
        if board.placed != wanted.placed or board.mover != wanted.mover:
            return False
        if board.stones_left != wanted.stones_left and board.ending == board_codes.PLAYING:
            return False  # a Connect6 turn is half played
        for player in range(1, board.players + 1):
            if board.captured[player] != wanted.captured[player]:
                return False
            if board.dropped[player] != wanted.dropped[player]:
                return False
        return True

    def _has_same_stones(self, next_turn: int) -> bool:
        """If so, keeps the game's next turn, turned back to suit the position as it was given.

        A symmetrical position fits in several ways. The least of those turns stands for them all.
        """
        symmetries = self._symmetries
        found = False
        for symmetry in range(self._symmetry_count):
            if self._fits_under(symmetry):
                turn = symmetries.turn_image(next_turn, symmetries.inverse(symmetry))
                self.next_turn = min(self.next_turn, turn) if found else turn
                found = True
        return found

    def _fits_under(self, symmetry: int) -> bool:
        """With as many stones placed and captured, it is enough to find each wanted stone."""
        for index in range(self._stone_count):
            cell = self._stone_cells[index]
            image = self._symmetries.cell_image(cell, symmetry)
            if self._game_board.cells[image] != self.wanted_board.cells[cell]:
                return False
        return True
