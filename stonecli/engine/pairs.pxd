# C types for pairs.py. Array lengths follow WINDOWS, THROUGH and codes.CELLS.
cimport cython

from stonecli.engine.position cimport Position
from stonecli.rules.board cimport Board

cdef int CELL_BITS, NO_MOVE, REPLACES, SECOND, LIST_ROOM
cdef int CELLS, EMPTY, NO_CELL, STRIDE, WALL
cdef int WINDOWS, THROUGH, FIXED_STONE, TRACKED, RETAKE, UNDOABLE, TEAMWORK
cdef int PARRY, ATTACK, BALANCE, ATTACK_CELLS
cdef int[64] WORTH, PLACING, REPLACING

cdef class Pairs(Position):
    cdef int line, stone_cost, decisive, purpose, windows
    cdef int[2200] origins, steps, follows
    cdef short[27648] through
    cdef short[17600] distances
    cdef int[8] threats
    cdef int[1152] crossings, gains, makes, free
    cdef long long[1152] shares, hits
    cdef long long all_hit, halves, building
    cdef bint blockable

    cdef void _add_line(self, int origin, int step) noexcept
    cdef void _add_window(self, int origin, int step) noexcept
    cdef inline int _cost(self, int content, int player) noexcept
    @cython.locals(threats=int)
    cdef inline void _change(self, int cell, int old, int new) noexcept
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cdef inline int _rival(self) noexcept
    cdef int _completion(self, int window, int player) noexcept
    cpdef list completions(self, int player)
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept
    cpdef int prospects(self, int player) noexcept
    cpdef int estimate(self) noexcept
    @cython.locals(near=int)
    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint parrying) noexcept
    cdef void list_blows(self) noexcept
    cdef void _survey(self, bint parrying, int purpose) noexcept
    @cython.locals(bit=cython.longlong)
    cdef void _mark_threats(self, int rival) noexcept
    @cython.locals(bit=cython.longlong)
    cdef void _weigh_cells(self, int mover, int rival) noexcept
    cdef inline bint _touched(self, int window) noexcept
    cdef inline void _add_turn(self, int move, int gain, int threats) noexcept
    cdef void _list_replacements(self, int needed, long long to_hit) noexcept
    @cython.locals(threats=int, gain=int)
    cdef void _list_placements(self, int needed, int breadth) noexcept
    @cython.locals(count=int, cell=int, rank=int)
    cdef int _gather_free(self, int breadth) noexcept
    cdef int _raise_leads(self, int count, bint must_threaten) noexcept
