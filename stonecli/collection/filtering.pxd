cimport cython

cimport stonecli.collection.codes as codes
cimport stonecli.collection.outcomes as outcomes
from stonecli.referee.summary cimport Summary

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
