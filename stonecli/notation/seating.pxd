cimport cython

from stonecli.notation.record cimport Move, has_labels

@cython.final
cdef class Seating:
    cdef object _record, _rules, _seats
    cdef dict _by_key, _sides
    cdef readonly bint shows_colour

    cdef _read_names(self)
    @cython.locals(move=Move)
    cpdef read_labels(self)
