# C types for windows.py. Array lengths follow WINDOWS, THROUGH and codes.CELLS.
cimport cython

from stonecli.engine.position cimport Position
from stonecli.rules.board cimport Board

cdef int CELL_BITS, NO_MOVE, REPLACES, SECOND, CELLS, EMPTY, STRIDE, WALL
cdef int WINDOWS, THROUGH, FIXED_STONE
cdef int[64] WORTH

cdef class Windows(Position):
    cdef int line, stone_cost, windows
    cdef int[2200] origins, steps, follows
    cdef short[27648] through
    cdef short[17600] distances
    cdef int[8] threats
    cdef int[1152] crossings

    cdef void _add_line(self, int origin, int step) noexcept
    cdef void _add_window(self, int origin, int step) noexcept
    cdef inline int _cost(self, int content, int player) noexcept
    @cython.locals(threats=int)
    cdef inline void _change(self, int cell, int old, int new) noexcept
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cdef int rival(self) noexcept
    cdef int completion(self, int window, int player) noexcept
    cpdef list completions(self, int player)
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept
    cpdef int prospects(self, int player) noexcept
    cpdef int estimate(self) noexcept
