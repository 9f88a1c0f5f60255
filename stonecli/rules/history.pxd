cimport cython

from stonecli.rules.board cimport Board

cdef object _new_tuple

@cython.locals(refusal=int, cells=list)
cpdef int play_into(Board board, int packed, turn, list history, list log_sizes) except -1
