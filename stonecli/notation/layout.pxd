cimport cython

from stonecli.notation.record cimport Move

@cython.locals(move=Move)
cdef list _numbers_of(list moves)
@cython.locals(move=Move, index=Py_ssize_t)
cpdef note_gaps(record, rules)
