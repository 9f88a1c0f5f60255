cimport cython
from stonecli.fastpath.referee cimport QuickReferee, Setting, Sink
from stonecli.rules.board cimport Board

cdef list _ENDINGS

@cython.final
cdef class Counts:
    cdef object title, claimed
    cdef Py_ssize_t games, noted
    cdef Py_ssize_t[8] by_ending
    cdef tuple json_values

cdef class CountingSink(Sink):
    cdef list counted

    cpdef bint take(self, QuickReferee referee) except -1
    @cython.locals(counts=Counts)
    cdef Counts count(self, QuickReferee referee)
    @cython.locals(counts=Counts, ending=int)
    cpdef drain_into(self, tally)

cdef class JsonSink(CountingSink):
    cdef list lines, numbers
    cdef str file, file_json
    cdef dict names

    @cython.locals(board=Board, player=int, name=str, stones=str, players=str, captured=str)
    cpdef bint take(self, QuickReferee referee) except -1
    cdef str _name(self, QuickReferee referee, int ordinal)

cpdef str json_line(
    str file, str index, str line, str game, str valid, str turns, str winner, str how,
    str claimed, str termination, str players, str captured, str rest,
)
