cimport stonecli.engine.search.constants as constants
from stonecli.engine.search.alphabeta cimport AlphaBeta

cdef class SelectiveAlphaBeta(AlphaBeta):
    cdef int _futility_margin, _rank_per_reduction

    cdef int _likely_floor(self, int depth, int alpha, int beta) except? -1
    cdef int _width(self, int depth, bint threatened) noexcept
    cdef bint _costs_no_depth(self, int start, bint threatened) noexcept
    cdef int _reduction(self, int start, int index, int depth) noexcept
