cimport cython

from stonecli.notation.record cimport Move, tag_at

cdef dict _known_runs
cdef object _new_tuple, Number

@cython.locals(row=str, moves=list, tags=list, start=Py_ssize_t, run=str, offset=Py_ssize_t)
cpdef plain_record(str text, first_line, flags, heritage)
@cython.locals(start=Py_ssize_t, opening=Py_ssize_t, end=Py_ssize_t)
cdef _add_tags_on(str row, line, list tags)
cdef list _words_in(str run)
