cimport cython

cimport stonecli.fastpath.scanning as scanning
cimport stonecli.rules.codes as codes
from stonecli.fastpath.scanner cimport Scanner
from stonecli.rules.board cimport Board

@cython.final
cdef class TagFacts:
    cdef readonly object rules, start_position, claimed, termination
    cdef readonly list keys, heading
    cdef readonly int players, claimed_winner
    cdef readonly bint has_notes, is_double_forfeit
    cdef list _tags
    cdef dict _value_indexes
    cdef int _date_index
    cdef bytes _inherited_date
    cdef int[codes.MAX_PLAYERS + 1] _name_indexes

@cython.final
cdef class GameFacts:
    cdef readonly str file
    cdef readonly Py_ssize_t number, line
    cdef readonly TagFacts tags
    cdef readonly bint valid, has_notes
    cdef readonly int turn_count, ending, winner
    cdef int[::1] turns
    cdef int[codes.MAX_PLAYERS + 1] captured
    cdef Scanner scanner
    cdef Board board
    cdef list _values
    cdef object _game

    cpdef bytes name(self, int player)
    @cython.locals(index=int)
    cpdef bytes date(self)
    @cython.locals(tags=TagFacts)
    cpdef bytes tag(self, str key)
    cpdef bytes plain_text(self)
    @cython.locals(stones=list, board=Board, column=int, row=int, owner=int)
    cpdef list stones(self)
    cdef bytes _value(self, int index)

@cython.locals(facts=GameFacts, player=int)
cpdef GameFacts facts_of(str file, Py_ssize_t number, verdict, bint with_turns=*)
