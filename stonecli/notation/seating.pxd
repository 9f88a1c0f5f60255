cimport cython

from stonecli.notation.record cimport Move, has_labels

cdef list _orders(record, dict by_key, bint with_labels)
@cython.locals(move=Move)
cpdef list first_labels(record)

@cython.final
cdef class Seating:
    cdef object _record, _rules, _seats
    cdef dict _by_key, _sides
    cdef bint _shows_colour

    cdef _read_names(self)
    @cython.locals(move=Move)
    cpdef read_labels(self)
