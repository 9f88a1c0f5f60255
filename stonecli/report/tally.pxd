cimport cython

from stonecli.referee.summary cimport Summary

@cython.final
cdef class GameCounter:
    cdef object _tally
    cdef Py_ssize_t _noted
    cdef dict _valid_games

    @cython.locals(by_ending=list)
    cpdef bint count(self, Summary summary) except -1
    cpdef bint count_unless_noted(self, Summary summary) except -1
