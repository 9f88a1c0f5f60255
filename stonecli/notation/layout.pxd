cimport cython

from stonecli.notation.record cimport Move

@cython.locals(move=Move)
cdef list _numbers_of(list moves)
@cython.locals(move=Move, index=Py_ssize_t)
cdef _missing_turn(record, rules)
@cython.locals(move=Move)
cdef bint _has_gaps(list moves) except -1
