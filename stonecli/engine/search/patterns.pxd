cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.rules.board cimport Board

# Unsigned, because a board's total may overflow the counters that only a single point needs.
ctypedef unsigned long long Pattern

cdef Pattern WORTH, NOTABLE_WORTH, UNKNOWN
cdef Pattern FIVE, FIVES, OPEN_FOUR, OPEN_FOURS, CAPTURED_STONE, CAPTURED_STONES, FOUR, FOURS
cdef Pattern OPEN_THREE, OPEN_THREES, CAPTURE_THREAT, CAPTURE_THREATS, EXPOSURE, EXPOSURES

cpdef int neighbour_distance(int digit) noexcept
cdef int neighbour_digit(int distance) noexcept
cdef int wall_code(Board board, int cell, int step) noexcept
