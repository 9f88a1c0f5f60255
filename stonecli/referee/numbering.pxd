cimport cython

from stonecli.notation.record cimport Move

@cython.locals(move=Move, turn=Py_ssize_t, this_round=Py_ssize_t, previous_round=Py_ssize_t)
@cython.locals(previous_number=object)
cdef _first_wrong_round(list moves, list history)
