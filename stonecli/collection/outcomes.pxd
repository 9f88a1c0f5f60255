cimport stonecli.collection.codes as codes
cimport stonecli.rules.codes as board_codes
from stonecli.fastpath.facts cimport GameFacts

cdef dict _ENDING_CODES

cdef int ending_of(GameFacts facts) except -1
cdef int result_of(GameFacts facts) noexcept
cdef bint has_first_player(GameFacts facts) except -1
cpdef int outcome_for(int player, int result) noexcept
