cimport cython

cimport stonecli.rules.codes as codes
from stonecli.rules.board cimport Board

@cython.final
cdef class Trials:
    cdef object _rules, _start
    cdef Board _board
    cdef int[::1] _turns
    cdef int _count, _played, _claimed_winner
    cdef bint _has_claim

    cdef _restart(self)
    cpdef bint go_to(self, int index)
    @cython.locals(turn=int, log_size=int, deciding=list, others=list)
    cpdef tuple fitting(self, int index, tuple choices, int resume)
    @cython.locals(index=int)
    cdef bint _rest_fits(self, int resume) noexcept
