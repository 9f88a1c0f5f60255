cimport cython

cimport stonecli.rules.codes as codes

@cython.locals(fits=bint)
cpdef result_fault(claimed, int named, bint is_out, int winner, bint needs_end)

@cython.final
cdef class RoundCounter:
    cdef readonly int round
    cdef readonly bint opens_round
    cdef int _mover, _number

    cpdef void reset(self) noexcept
    @cython.locals(is_in_place=bint)
    cpdef bint is_in_step(self, int mover, int number) noexcept
