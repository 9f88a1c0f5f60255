cimport cython

cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.rules.board cimport Board

@cython.final
cdef class LegalTurns:
    cdef object _rules, _rest
    cdef list _turns

@cython.final
cdef class TurnTable:
    cdef object rules
    cdef list cells, placements, replacements, pairs

    @cython.locals(turns=list, index=Py_ssize_t, replacement=int)
    cpdef LegalTurns legal_on(self, Board board)
    @cython.locals(first=Py_ssize_t, index=Py_ssize_t, pairs=list)
    cdef _add_pairs(self, Board board, list turns)
