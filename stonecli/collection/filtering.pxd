cimport cython

cimport stonecli.collection.codes as codes
cimport stonecli.collection.outcomes as outcomes
cimport stonecli.rules.codes as board_codes
from stonecli.referee.summary cimport Summary
from stonecli.rules.board cimport Board
from stonecli.rules.symmetry cimport Symmetries

cdef int _FIRST_PLAYER_BIT

@cython.final
cdef class GameFilter:
    cdef bint _takes_valid, _takes_invalid, _has_period
    cdef int _fewest_turns, _most_turns, _seat, _all_player_bits
    cdef bint[codes.ENDING_COUNT] _endings
    cdef bint[codes.RESULT_COUNT] _results
    cdef bint[codes.OUTCOME_COUNT] _outcomes
    cdef object _player_bits, _place_date

    cdef bint fits(self, Summary summary) except -1
    cdef int place_in_period(self, Summary summary, bint month_first) except -1
    @cython.locals(present=int, bits=int, player=int, seat_fits=bint)
    cdef bint _fits_players_and_result(self, Summary summary) except -1

@cython.final
cdef class WantedPosition:
    cdef Symmetries _symmetries
    cdef object _rules
    cdef Board _game_board, _reused_board, wanted_board
    cdef int _symmetry_count, _stone_count, next_turn
    cdef int[board_codes.CELLS] _stone_cells
    cdef bint _is_possible

    @cython.locals(board=Board, index=int, turn=int)
    cdef bint is_reached_in(self, Summary summary) except -1
    @cython.locals(board=Board, wanted=Board, player=int)
    cdef bint _has_same_counts(self) noexcept
    @cython.locals(symmetries=Symmetries, found=bint, symmetry=int, turn=int)
    cdef bint _has_same_stones(self, int next_turn) noexcept
    @cython.locals(index=int, cell=int, image=int)
    cdef bint _fits_under(self, int symmetry) noexcept
