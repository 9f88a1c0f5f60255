cimport cython

from stonecli.notation.tokens cimport Places
from stonecli.notation.record cimport tag_at

@cython.final
cdef class Property:
    cdef str name, value
    cdef Py_ssize_t line, column, length

    cdef tag(self)

@cython.final
cdef class _Tokens:
    cdef str text
    cdef Py_ssize_t start, end, _name_end
    cdef list _values

    @cython.locals(text=str, start=Py_ssize_t, sign=Py_UCS4)
    cdef str take(self)
    @cython.locals(text=str, close=Py_ssize_t, value=str)
    cdef bint _take_values(self, Py_ssize_t at) except -1
    @cython.locals(line=Py_ssize_t, column=Py_ssize_t)
    cdef Property as_property(self, Places places)
    cdef bint swallows_a_move(self) except -1
    cdef str written_name(self)

cdef Py_ssize_t _find(str text, Py_UCS4 sign, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t _after_space(str text, Py_ssize_t at) noexcept
@cython.locals(at=Py_ssize_t, sign=Py_UCS4)
cdef Py_ssize_t _after_name(str text, Py_ssize_t start) noexcept
cdef Py_ssize_t _closing_bracket(str text, Py_ssize_t at) noexcept
cdef str _short_name(str written)
cdef _mistake(_Tokens tokens, str kind, bint follows_close)
