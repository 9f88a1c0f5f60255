cimport cython
cimport stonecli.rules.packed as packed
from stonecli.fastpath.headers cimport Headers, Step

ctypedef const unsigned char* Text

cdef int MAX_PLAYERS, MAX_SIDE, NO_CELL, PLACE, REPLACE, STRIDE
cdef int NO_RESULT, OPEN_RESULT, DRAWN, MOST_TURNS, MOST_BYTES, LONGEST_HEADER
cdef int PLAIN, NOT_PLAIN, CUT_SHORT
cdef int NEWLINE, RETURN, SPACE, STAR, PLUS, DASH, DOT, ZERO, ONE, QUERY, BRACKET, X
cdef short[256] COLUMN_CELLS, DIGITS, IN_VALUE

@cython.final
cdef class Scanner:
    cdef Headers headers
    cdef readonly bytes data
    cdef bytes loaded
    cdef Text text
    cdef bint whole
    cdef readonly Py_ssize_t size, end, blank_lines, lines
    cdef readonly Step header
    cdef Py_ssize_t[64] value_starts, value_ends
    cdef readonly int count, result
    cdef readonly bint in_twos
    cdef readonly int[2048] turns, numbers

    cpdef load(self, bytes data, bint whole)
    @cython.locals(result=Py_ssize_t, status=int)
    cpdef int scan(self, Py_ssize_t start) except -1
    cpdef bytes value(self, int ordinal)
    @cython.locals(step=Step, data=bytes, lines=int, values=int, end=Py_ssize_t)
    cdef Py_ssize_t _match_header(self, Py_ssize_t position) except -2
    @cython.locals(count=int, number=int, byte=int, first=int, second=int, row=int, units=int)
    @cython.locals(turns=cython.p_int, numbers=cython.p_int)
    cdef int _scan_moves(self, Py_ssize_t position) except -1
    cdef int _scan_result(self, int count, Py_ssize_t position) except -1
    cdef inline int _finish(self, int count, Py_ssize_t end) noexcept
    cdef inline bint _restarts(self, Py_ssize_t position) noexcept
    cdef inline Py_ssize_t _skip_blank_lines(self, Py_ssize_t position) noexcept
