# C types for pairs.py. Array lengths are codes.CELLS.
cimport cython

from stonecli.engine.windows cimport Windows
from stonecli.rules.board cimport Board

cdef int LIST_ROOM, REPLACES, SECOND, CELLS, EMPTY, NO_CELL
cdef int TRACKED, ATTACK_CELLS, PARRY, ATTACK, BALANCE, RETAKE, UNDOABLE, TEAMWORK
cdef int[64] WORTH, PLACING, REPLACING

cdef class Pairs(Windows):
    cdef int decisive, purpose
    cdef int[1152] gains, makes, free
    cdef long long[1152] shares, hits
    cdef long long all_hit, halves, building
    cdef bint blockable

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
