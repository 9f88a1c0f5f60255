cimport cython

cimport stonecli.collection.outcomes as outcomes
from stonecli.collection.duplicates cimport DuplicateTable
from stonecli.referee.summary cimport Summary

cdef bytes _BETWEEN_VALUES, _BETWEEN_PARTS

@cython.locals(names=list, player=int)
cdef tuple entry_of(Summary summary, key, bint month_first)

@cython.final
cdef class CopyFinder:
    cdef readonly Py_ssize_t copies, lookalikes
    cdef readonly list first_copies
    cdef object _person, _starts, _lines
    cdef DuplicateTable _table
    cdef bytearray _packed
    cdef list _files
    cdef dict _earliest, _places

    @cython.locals(index=Py_ssize_t)
    cpdef bint is_copy(self, tuple entry) except -1
