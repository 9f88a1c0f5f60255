cimport cython

cimport stonecli.rules.codes as codes

cdef unsigned long long[codes.CELLS * codes.PLAYER_SLOTS] KEYS

@cython.locals(state=cython.ulonglong, multiplier=cython.ulonglong, word=cython.ulonglong)
cdef list _random_keys(int count)

@cython.final
cdef class PositionCounter:
    cdef unsigned long long[codes.FIRST_POSITIONS] _first
    cdef dict _later
    cdef int _size

    cdef void clear(self) noexcept
    cdef void push(self, unsigned long long key) noexcept
    cdef void pop(self, unsigned long long key) noexcept
    @cython.locals(times=int, index=int)
    cdef int count(self, unsigned long long key) noexcept
