cimport cython

from stonecli.notation.record cimport Move

@cython.final
cdef class TreePlace:
    cdef public object line, unfinished_turn, replaced_move
    cdef public Py_ssize_t moves_before, turns_before
    cdef public str last_colour
    cdef public bint is_cut_short, has_branch

    cdef TreePlace open_branch(self, dict variations)
    @cython.locals(stones=Py_ssize_t)
    cdef play(self, str colour, Move move, rules, Py_ssize_t first_stones)

@cython.final
cdef class MoveReader:
    cdef object _dialect, rules
    cdef dict _known

    cdef bint is_pass(self, str value) except -1
    cdef turn_of(self, str value)
