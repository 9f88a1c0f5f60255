cimport cython

cimport stonecli.batch.fast.scanning as scanning

ctypedef const unsigned char* Bytes

cdef char[scanning.BYTE_VALUES] _IN_COMMENT, _ENDS_WORD

@cython.locals(lines=int, byte=int)
cdef (Py_ssize_t, int) end_of_comment(Bytes text, Py_ssize_t position, Py_ssize_t size) noexcept
@cython.locals(has_point=bint)
cdef Py_ssize_t end_of_line_comment(Bytes text, Py_ssize_t position) except -2
cdef bint _holds_only_turns(bytes comment) except -1
@cython.locals(is_mark=bint)
cdef Py_ssize_t end_of_mark(Bytes text, Py_ssize_t position) noexcept
cdef bint ends_turn(Bytes text, Py_ssize_t position) noexcept
cdef bint starts_line(Bytes text, Py_ssize_t position) noexcept
