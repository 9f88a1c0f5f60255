cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.engine.search.position cimport Position
from stonecli.engine.search.table cimport Word
from stonecli.engine.search.tree cimport SearchTree

cdef int[constants.FULL_WIDTH] ATTACK_WIDTHS

@cython.final
cdef class ProofSearch:
    cdef SearchTree tree
    cdef Position position
    cdef readonly int best_move

    @cython.locals(full_width=bint, cheap=bint)
    cpdef int win_within(self, int turns, int widening) except -1
    cpdef int loss_within(self, int turns, int widening) except -1
    cdef int _try_attacks(self, int turns, int widening) except -1
    @cython.locals(usable=bint)
    cdef int _try_defences(self, int turns, int widening, int hash_move) except -1
    cdef int _longest_defence(self, int start, int end, int turns, int widening) except -1
    cpdef int try_defence(self, int move, int turns, int widening) except -1
    cdef inline int _probe_table(self, Word key, int turns, int widening) noexcept
    cdef inline void _store_result(self, Word key, int turns, int widening, int proved) noexcept
