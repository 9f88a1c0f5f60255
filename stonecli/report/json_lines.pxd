cimport cython

from stonecli.fastpath.facts cimport GameFacts
from stonecli.report.tally cimport GameCounter

cdef list _ENDINGS
cdef str _NO_FINDINGS

@cython.final
cdef class JsonLineWriter:
    cdef GameCounter _counter
    cdef list _texts, _numbers
    cdef bint _lists_stones
    cdef str _file, _file_json

    cpdef bint take_valid(self, GameFacts facts) except -1
    @cython.locals(index=str, game=str, claimed=str, termination=str, players=str, player=int)
    cpdef str line(self, GameFacts facts, str findings)

@cython.locals(names=dict, cells=list)
cdef str _stones_json(GameFacts facts)
