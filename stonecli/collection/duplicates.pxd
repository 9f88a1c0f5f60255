cimport cython

cimport stonecli.rules.codes as codes
from stonecli.referee.summary cimport Summary
from stonecli.rules.symmetry cimport Symmetries

ctypedef unsigned long long Hash

cdef Hash _MULTIPLIER, _LOW_64_BITS

@cython.final
cdef class GameHasher:
    cdef Symmetries _symmetries
    cdef Hash _seed
    cdef int[codes.SYMMETRIES] _candidates
    cdef int[codes.SYMMETRIES] _ways
    cdef int _way_count

    @cython.locals(symmetries=Symmetries, key=Hash, least=int, index=int)
    cdef (Hash, int) hash_of(self, Summary summary) noexcept
    @cython.locals(symmetries=Symmetries, candidates=cython.p_int, count=int, kept=int)
    @cython.locals(lowest=int, image=int, index=int, place=int)
    cdef int _least_symmetry(self, Summary summary) noexcept

@cython.final
cdef class DuplicateTable:
    cdef bint _keeps_indexes
    cdef readonly Py_ssize_t distinct, exact_repeats, turned_repeats, original
    cdef readonly bint is_turned
    cdef Py_ssize_t _slots
    cdef Hash[::1] _keys
    cdef unsigned char[::1] _symmetries
    cdef unsigned int[::1] _indexes

    @cython.locals(slot=Py_ssize_t)
    cpdef bint add(self, Hash key, int symmetry) except -1
    @cython.locals(last=Py_ssize_t, slot=Py_ssize_t)
    cdef inline Py_ssize_t _slot_for(self, Hash key) noexcept
    cdef inline void _store(self, Py_ssize_t slot, Hash key, int symmetry, Py_ssize_t index) noexcept
    cdef _allocate(self, Py_ssize_t slots)
    @cython.locals(old=Py_ssize_t, index=Py_ssize_t)
    cdef _grow(self)
