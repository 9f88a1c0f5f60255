cimport cython

@cython.final
cdef class Step:
    cdef readonly bytes fixed
    cdef readonly Step sibling, after
    cdef readonly int lines
    cdef readonly bint is_last
    cdef readonly list keys, free_keys
    cdef readonly dict memo

@cython.final
cdef class Headers:
    cdef readonly Step root
    cdef int _steps

    @cython.locals(step=Step)
    cpdef bint learn(self, bytes data, Py_ssize_t start) except -1
    @cython.locals(step=Step)
    cdef Step _step_after(self, Step parent, bytes fixed)
