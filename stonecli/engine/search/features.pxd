cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.patterns as patterns
cimport stonecli.rules.codes as codes

cdef int OWN, ENEMY

@cython.locals(behind=int, ahead=int, distance=int)
cpdef (int, int, int, int, int) features_of(int line, int player) noexcept
@cython.locals(distance=int)
cpdef bint is_bare(int line) noexcept
@cython.locals(content=int)
cdef int _content(int line, int distance, int player) noexcept
@cython.locals(most=int, fives=int, stones=int, blocks=int, first=int, distance=int)
cdef int _shape(int line, int player) noexcept
cdef int digit_at(int distance) noexcept
