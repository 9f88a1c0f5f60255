cimport stonecli.collection.codes as codes
cimport stonecli.rules.codes as board_codes
from stonecli.referee.summary cimport Summary

cdef dict _ENDING_CODES

cdef int ending_of(Summary summary) except -1
cdef int result_of(Summary summary) noexcept
cdef bint has_first_player(Summary summary) except -1
cpdef int outcome_for(int player, int result) noexcept
