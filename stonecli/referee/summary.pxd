cimport cython

cimport stonecli.rules.codes as codes

cdef int _NO_VALUE

@cython.final
cdef class TagSummary:
    cdef public object start_position
    cdef readonly object rules, claimed, termination
    cdef readonly list keys
    cdef readonly int players, claimed_winner
    cdef readonly bint has_notes, is_double_forfeit, is_match_round
    cdef list _tags
    cdef dict _value_indexes
    cdef int _date_index
    cdef bytes _inherited_date
    cdef int[codes.MAX_PLAYERS + 1] _name_indexes

cdef class Summary:
    cdef readonly str file
    cdef readonly Py_ssize_t number, line
    cdef readonly TagSummary tags
    cdef readonly bint valid, has_notes
    cdef readonly int turn_count, ending, winner
    cdef int[::1] turns
    cdef int[codes.MAX_PLAYERS + 1] captured
    cdef list _values, _heading
    cdef object _game

    cpdef bytes name(self, int player)
    @cython.locals(index=int)
    cpdef bytes date(self)
    @cython.locals(tags=TagSummary)
    cpdef bytes tag(self, str key)
    cpdef str heading(self)
    cpdef list stones(self)
    cdef bytes _value(self, int index)
    cdef bytes _value_at(self, int index)

@cython.locals(summary=Summary, player=int)
cpdef Summary summary_of(str file, Py_ssize_t number, verdict, bint with_turns=*)
