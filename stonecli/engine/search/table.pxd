cimport cython

cimport stonecli.engine.search.constants as constants

ctypedef unsigned long long Word

cdef int _field(Word entry, int at, int bits) noexcept
@cython.locals(change=Word)
cdef Word _with_field(Word entry, int at, int bits, int value) noexcept

@cython.final
cdef class TranspositionTable:
    cdef Word[::1] _words
    cdef Word _slot_mask

    cdef (int, int, int) probe_proof(self, Word key, int widening) noexcept
    cdef void store_proof(self, Word key, int move, int turns) noexcept
    cdef void store_failure(self, Word key, int move, int turns, int widening) noexcept
    cdef (int, int, int, int) probe_score(self, Word key) noexcept
    cdef void store_score(self, Word key, int move, int depth, int bound, int score) noexcept
    cdef inline Word _probe(self, Word key) noexcept
    cdef inline void _store(self, Word key, Word entry) noexcept
