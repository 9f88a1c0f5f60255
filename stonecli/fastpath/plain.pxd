cimport cython

from stonecli.notation.record cimport Move, tag_at

cdef object _new_tuple, _words_in, Number

@cython.locals(row=str, line=Py_ssize_t, moves=list, tags=list, start=Py_ssize_t, run=str)
@cython.locals(words=tuple, offset=Py_ssize_t)
cpdef plain_record(str text, first_line, flags)
@cython.locals(opening=Py_ssize_t, closing=Py_ssize_t)
cdef _tag_on(str row, line)
