cimport cython

cimport stonecli.batch.fast.scanning as scanning

@cython.final
cdef class TagBlock:
    cdef readonly list keys, free_keys

@cython.final
cdef class HeaderNode:
    cdef bytes fixed
    cdef int lines
    cdef HeaderNode sibling, child
    cdef TagBlock block

@cython.final
cdef class HeaderTree:
    cdef HeaderNode root
    cdef int _nodes

    @cython.locals(node=HeaderNode)
    cdef bint learn(self, bytes data, Py_ssize_t start) except -1
    @cython.locals(node=HeaderNode)
    cdef HeaderNode _child_of(self, HeaderNode parent, bytes fixed)
