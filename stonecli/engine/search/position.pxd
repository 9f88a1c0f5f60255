cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.rules.board cimport Board

cdef class Position:
    cdef readonly Board board
    cdef frozenset drawing_keys
    cdef bint may_repeat, drawn
    cdef readonly bint has_local_evasions
    cdef int[constants.MOVE_STACK] moves, scores
    cdef int top, area
    cdef int[codes.CELLS] playing_cells

    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept
    cpdef int evaluate_side(self, int player) noexcept
    cpdef int evaluate(self) noexcept
    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint evading) noexcept
    cdef void list_quiescence_moves(self) noexcept

    cpdef unsigned long long key(self) noexcept
    cpdef bint is_over(self) noexcept
    @cython.locals(alone=bint, empty=bint)
    cdef bint is_legal(self, int move) noexcept
    cdef int stalemating_cell(self, int player) noexcept

    cdef bint has_room(self) noexcept
    cdef void add_move(self, int move, int score) noexcept
    cdef void add_bonus(self, int start, int move, int bonus) noexcept
    cdef int pick_move(self, int start, int index) noexcept
    cdef void _swap_in_best(self, int index) noexcept
    cpdef list candidates(self, int width, bint evading)
    cpdef list defences(self)
    cdef list _take_list(self, int start, int width)
