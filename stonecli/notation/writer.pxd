cimport cython

from stonecli.notation.record cimport Move

@cython.final
cdef class _MoveWriter:
    cdef object _record, _rules, _name_of
    cdef bint _as_offsets, _has_two_players
    cdef list _rounds
    cdef Py_ssize_t _seats_passed

    @cython.locals(words=list, waiting=list)
    cdef list words(self)
    @cython.locals(words=list, moves=list, move=Move, index=Py_ssize_t, is_main=bint)
    @cython.locals(is_interrupted=bint, after_lone_stone=bint, is_lone_stone=bint, could_pair=bint)
    @cython.locals(opens_round=bint, is_first=bint, is_last=bint)
    cdef list _line_words(self, line, Py_ssize_t turns_before)
    @cython.locals(known=list)
    cdef tuple _round_of(self, Py_ssize_t index, bint is_main)
    cdef _spell(self, turn)

@cython.locals(lines=list, line=str, word=str)
cdef list _filled(list words)
cdef bint _is_lone_stone(turn, record, rules, Py_ssize_t turns_before) except -1
