cimport cython

cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed

@cython.final
cdef class Symmetries:
    cdef readonly int count
    cdef short[codes.SYMMETRIES * codes.CELLS] _images
    cdef int[codes.SYMMETRIES] _inverses

    cpdef int cell_image(self, int cell, int symmetry) noexcept
    cpdef int turn_image(self, int turn, int symmetry) noexcept
    cpdef int inverse(self, int symmetry) noexcept
