cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.engine.search.alphabeta cimport AlphaBeta

cdef bint _may_guess(int alpha, int beta) noexcept

cdef class SelectiveAlphaBeta(AlphaBeta):
    cdef int _caution
    cdef int[2 * codes.CELLS] _countermoves

    cdef int _likely_floor(self, int depth, int alpha, int beta) except? -1
    cdef int _depth_deserved(self, int depth, int alpha, int beta, int hash_move) noexcept
    cdef inline int _margin(self, int least, int plies) noexcept
    cdef int _width(self, int depth, bint threatened) noexcept
    cdef bint _costs_no_depth(self, int start, bint threatened) noexcept
    cdef int _reduction(self, int start, int index, int depth) noexcept
    cdef void _favour_refutations(self, int start) noexcept
    cdef void _note_refutation(self, int move) noexcept
    cdef int _countermove_slot(self) noexcept
