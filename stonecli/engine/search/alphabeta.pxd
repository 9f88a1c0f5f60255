cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.engine.search.position cimport Position
from stonecli.engine.search.tree cimport SearchTree

# Any int may be a score, so after -1 Cython asks whether an exception was raised.
cdef class AlphaBeta:
    cdef SearchTree tree
    cdef Position position
    cdef int[constants.MAX_PLY] _line
    cdef int _best_move

    cpdef int score_move(self, int move, int depth, int alpha, int beta) except? -1
    cpdef int hash_move(self) noexcept
    @cython.locals(too_deep=bint, threatened=bint)
    cdef int _score_position(self, int depth, int alpha, int beta) except? -1
    cdef int _quiescence(self, int depth, int alpha, int beta) except? -1
    @cython.locals(extended=bint)
    cdef int _score_list(
        self, int start, int depth, bint threatened, int alpha, int beta, int best
    ) except? -1

    cdef int _likely_floor(self, int depth, int alpha, int beta) except? -1
    cdef int _depth_deserved(self, int depth, int alpha, int beta, int hash_move) noexcept
    cdef int _width(self, int depth, bint threatened) noexcept
    cdef bint _costs_no_depth(self, int start, bint threatened) noexcept
    cdef int _reduction(self, int start, int index, int depth) noexcept
    cdef void _favour_refutations(self, int start) noexcept
    cdef void _note_refutation(self, int move) noexcept
