# C types for search.py.
cimport cython

from stonecli.engine.position cimport Position

ctypedef unsigned long long Word

cdef int NO_MOVE, QUIET_BREADTH, FULL_BREADTH, UNPROVED, WON, DECIDED
cdef int MAX_PLY, BLOW_PLIES, MOVE_BITS, AT_LEAST, AT_MOST
cdef int[6] ATTACK_WIDTHS
cdef Word ATTACKING, DEFENDING, ESTIMATING

@cython.final
cdef class Search:
    cdef readonly Position position
    cdef readonly long long nodes
    cdef readonly bint halted
    cdef readonly int best
    cdef Word[::1] table
    cdef Word slots
    cdef object interrupted
    cdef long long stride, limit, next_check
    cdef int ply
    cdef int[128] killers

    cpdef int allow(self, long long nodes) except -1
    cdef int _check(self) except -1
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cdef inline Word _recall(self, Word key) noexcept
    cdef inline void _store(self, Word key, Word word) noexcept
    @cython.locals(shift=int, failed=int, rise=Word)
    cdef void _remember(self, Word key, int turns, int breadth, int proved, int move) noexcept
    cdef inline int _known(self, Word word, Word turns, int breadth) noexcept
    cpdef int win_within(self, int turns, int breadth) except -1
    cdef int _try_attacks(self, int turns, int breadth) except -1
    cdef int _longest_defence(self, int start, int end, int turns, int breadth) except -1
    cpdef int loss_within(self, int turns, int breadth) except -1
    @cython.locals(usable=bint)
    cdef int _try_defences(self, int turns, int breadth, int hunch) except -1
    cdef int _after_defence(self, int move, int turns, int breadth) except -1
    cpdef int score_move(self, int move, int depth, int alpha, int beta) except? -7777777
    cpdef int expected_move(self) noexcept
    @cython.locals(score=int, best=int, word=Word, searched=int)
    cdef int _score(self, int depth, int alpha, int beta) except? -7777777
    @cython.locals(forced=bint)
    cdef int _score_list(
        self, int start, int width, int depth, int alpha, int beta, int best
    ) except? -7777777
