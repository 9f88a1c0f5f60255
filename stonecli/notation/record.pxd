cimport cython

cdef dict _known_keys
cdef object _new_tuple

cpdef tag_key(name)
cpdef tag_at(name, value, line, column, length)

@cython.final
cdef class Move:
    cdef public object turn, line, column, text, number, marks, comments, variations
    cdef public object label, player, captures, blank_before, gap
    cdef public bint marks_capture

@cython.locals(move=Move)
cpdef bint has_numbers(list moves) except -1
@cython.locals(move=Move)
cpdef bint has_labels(list moves) except -1
@cython.locals(move=Move, index=Py_ssize_t)
cpdef list variations_of(list moves, Py_ssize_t turns_before)
@cython.locals(move=Move)
cdef list _content_of(list moves)
