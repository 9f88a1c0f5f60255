cimport cython
cimport stonecli.rules.packed as packed
from stonecli.fastpath.headers cimport Step
from stonecli.fastpath.scanner cimport Scanner
from stonecli.rules.board cimport Board

cdef int ACCEPTED, NO_CELL, PLACE, PLAYING, PLAIN
cdef char[1152] IN_FIVE_STONES

@cython.final
cdef class Setting:
    cdef readonly Board board
    cdef readonly object rules, claimed, termination
    cdef readonly int claimed_winner
    cdef readonly bint noted
    cdef readonly list name_ordinals
    cdef public object memo

@cython.final
cdef class QuickReferee:
    cdef readonly bint require_finished, noted
    cdef readonly Scanner scanner
    cdef dict boards
    cdef public str file
    cdef public Py_ssize_t number
    cdef readonly Setting setting
    cdef readonly Py_ssize_t line, start
    cdef readonly int turns

    @cython.locals(scanner=Scanner, position=Py_ssize_t, line=Py_ssize_t)
    cpdef run(self, feed, Sink sink)
    cdef inline int _setting_key(self) noexcept
    @cython.locals(setting=Setting, board=Board)
    cdef bint _is_valid(self) except -1
    @cython.locals(scanner=Scanner, turns=int, current=int, previous=int, index=int)
    cdef bint _play_through(self, Board board) except -1

cdef class Sink:
    cpdef bint take(self, QuickReferee referee) except -1

cdef bint _is_noted(Board board) noexcept
