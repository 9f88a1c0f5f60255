cimport cython

@cython.final
cdef class Places:
    cdef str _text
    cdef public Py_ssize_t offset, line, line_start

    @cython.locals(breaks=Py_ssize_t)
    cpdef (Py_ssize_t, Py_ssize_t) at(self, Py_ssize_t offset)
