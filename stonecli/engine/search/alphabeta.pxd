cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.engine.search.position cimport Position
from stonecli.engine.search.tree cimport SearchTree

# Any int may be a score, so after -1 Cython asks whether an exception was raised.
@cython.final
cdef class AlphaBeta:
    cdef SearchTree tree
    cdef Position position
    cdef int _best_move

    cpdef int score_move(self, int move, int depth, int alpha, int beta) except? -1
    cpdef int hash_move(self) noexcept
    @cython.locals(too_deep=bint, threatened=bint, prunable=bint)
    cdef int _score_position(self, int depth, int alpha, int beta) except? -1
    cdef int _quiescence(self, int depth, int alpha, int beta) except? -1
    @cython.locals(forced=bint, extended=bint)
    cdef int _score_list(
        self, int start, int width, int depth, int alpha, int beta, int best
    ) except? -1
