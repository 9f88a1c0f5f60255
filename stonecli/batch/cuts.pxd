cimport cython

ctypedef const unsigned char* Bytes

@cython.locals(text=Bytes, count=cython.uchar, is_lone_return=cython.uchar)
@cython.locals(total=Py_ssize_t, index=Py_ssize_t, stop=Py_ssize_t)
cpdef Py_ssize_t count_lines(bytes data, Py_ssize_t start, Py_ssize_t end) except -1
