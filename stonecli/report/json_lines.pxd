cimport cython

from stonecli.referee.summary cimport Summary
from stonecli.report.tally cimport GameCounter

cdef list _ENDINGS
cdef str _NO_FINDINGS

@cython.final
cdef class JsonLineWriter:
    cdef GameCounter _counter
    cdef list _texts, _numbers
    cdef bint _lists_stones
    cdef str _file, _file_json

    cpdef bint take_valid(self, Summary summary) except -1
    @cython.locals(index=str, game=str, claimed=str, termination=str, players=str, player=int)
    cpdef str line(self, Summary summary, str findings)

@cython.locals(names=dict, cells=list)
cdef str _stones_json(Summary summary)
