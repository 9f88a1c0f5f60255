# C types for singles.py. Array lengths follow codes.CELLS and SECTION.
cimport cython

from stonecli.engine.position cimport Position
from stonecli.rules.board cimport Board

# Unsigned, because a board's total may overflow the counters that only a single point needs.
ctypedef unsigned long long Shapes
ctypedef Shapes* ShapesRow

cdef int NO_MOVE, MARGIN, BLOCKED, REACH, ACCEPTED, CELLS, EMPTY, STRIDE, WALL, SECTION
cdef Shapes EXPOSURES, FIVES, FOUR, FOURS, OPEN_FOURS, OPEN_THREE, OPEN_THREES
cdef Shapes TAKEN, TAKINGS, TRAPS, WORTH_BITS, NOTABLE, UNKNOWN
cdef int[4] AXES
cdef int[7] CAPTURE_WORTH
cdef Shapes[524288] SHAPES

cdef class Singles(Position):
    cdef int section, removals, width, height
    cdef bint plain
    cdef short[1152] stones
    cdef int[4608] lines
    cdef Shapes[2304] marks
    cdef Shapes[72] rows
    cdef Shapes[2] totals
    cdef int[2304] removed

    @cython.locals(distance=int)
    cdef int _note_walls(self, int cell) except -1
    cdef int _learn(self, int entry, int code) except -1
    cdef int _mark(self, int cell) except -1
    @cython.locals(lines=cython.p_int, stones=cython.p_short, marks=ShapesRow, rows=ShapesRow)
    @cython.locals(first=Shapes, second=Shapes, gain=Shapes, rival_gain=Shapes)
    @cython.locals(other=long, old=long, code=long, vacant=long, section=long, step=long)
    cdef inline int _change_line(self, int cell, int axis, int change) except -1
    cdef int _change(self, int cell, int change) except -1
    cdef inline int _follow(self, int cell) except -1
    @cython.locals(cell=int)
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cpdef Shapes shapes_at(self, int cell, int player) noexcept
    cdef inline bint _finishes(self, Shapes shapes, int player) noexcept
    cdef int _finishing_cell(self, int player) noexcept
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept
    cdef inline int _capture_worth(self, int player) noexcept
    @cython.locals(worth=int)
    cpdef int prospects(self, int player) noexcept
    @cython.locals(initiative=int)
    cpdef int estimate(self) noexcept
    @cython.locals(urgency=int)
    cdef inline int _urgency(self, Shapes shapes) noexcept
    cdef inline void _offer(self, int cell) noexcept
    cdef void _list_marked(self, Shapes mine, Shapes theirs, Shapes unless) noexcept
    @cython.locals(across=int, up=int)
    cdef void _list_all(self) noexcept
    cdef bint _list_parries(self) noexcept
    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint parrying) noexcept
    cdef void list_blows(self) noexcept
