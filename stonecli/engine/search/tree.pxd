cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
from stonecli.engine.search.position cimport Position
from stonecli.engine.search.table cimport TranspositionTable

@cython.final
cdef class SearchTree:
    cdef readonly Position position
    cdef TranspositionTable table
    cdef int ply
    cdef int[constants.MAX_PLY] killers
    cdef readonly long long nodes
    cdef readonly bint stopped
    cdef object _out_of_time
    cdef long long _node_limit, _next_check

    cpdef int set_budget(self, long long nodes) except -1
    cpdef int spend(self, long long nodes) except -1
    cdef int make(self, int move) except -1
    cdef int unmake(self, int move) except -1
    cdef int _check_limits(self) except -1
