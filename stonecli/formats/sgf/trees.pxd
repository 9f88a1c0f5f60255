cimport cython

cdef _skip_to_game(stream)
cdef tuple _find_end(stream, bint is_utf8)
cdef _next_root_node(bytes data)
cdef bytes _consume(stream, bytes data, extent)
@cython.locals(end=Py_ssize_t, depth=Py_ssize_t, trees=Py_ssize_t)
cdef _follow_brackets(bytes data, encoding)
cdef bint _has_too_many_nodes(bytes game, encoding) except -1
