# C types for position.py. Array lengths are STACK_ROOM and codes.CELLS.
cimport cython

from stonecli.rules.board cimport Board

cdef int ACCEPTED, CELLS, EMPTY, NO_CELL, PLAYING
cdef int CELL_BITS, NO_MOVE, REPLACES, SECOND
cdef int LIST_ROOM, STACK_ROOM, SORTED_PICKS

cdef class Position:
    cdef readonly Board board
    cdef frozenset spent
    cdef bint may_repeat, drawn
    cdef int[32768] moves, scores
    cdef int top, area
    cdef int[1152] points

    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept
    cpdef int prospects(self, int player) noexcept
    cpdef int estimate(self) noexcept
    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint parrying) noexcept
    cdef void list_blows(self) noexcept

    @cython.locals(counts=cython.ulonglong)
    cpdef unsigned long long key(self) noexcept
    cpdef bint over(self) noexcept
    @cython.locals(alone=bint, free=bint)
    cdef bint playable(self, int move) noexcept
    cdef int barred(self, int player) noexcept
    cdef int play_on_board(self, int move) except -1
    cdef int undo_on_board(self, int move) except -1
    @cython.locals(won=bint)
    cdef bint wins(self, int move) except -1
    cdef bint has_room(self) noexcept
    cdef void add(self, int move, int score) noexcept
    cdef void favour(self, int start, int move, int bonus) noexcept
    cdef int pick(self, int start, int index) noexcept
    cdef void raise_best(self, int index) noexcept
    cpdef list candidates(self, int width, bint parrying)
