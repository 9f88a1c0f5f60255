cimport cython
from stonecli.collection.facts cimport Facts, Kind, outcome_for
from stonecli.fastpath.referee cimport QuickReferee, Sink

cdef int NEWLINE, SEATS, COLUMNS
cdef unsigned long long ALL_BITS, MIXER

cdef class CountSink(Sink):
    cdef readonly Facts facts
    cdef bint wants_names, wants_places
    cdef readonly dict games
    cdef readonly list names, fingerprints, files, numbers, lines

    cpdef bint take(self, QuickReferee referee) except -1
    @cython.locals(facts=Facts, kind=Kind, games=list, names=list, player=int)
    cpdef count(self, str file, Py_ssize_t number, Py_ssize_t line)

@cython.final
cdef class Register:
    cdef bint keeps_ordinals
    cdef readonly Py_ssize_t distinct, exact, turned
    cdef Py_ssize_t slots
    cdef unsigned long long[::1] keys
    cdef unsigned int[::1] ordinals

    @cython.locals(key=cython.ulonglong, answer=Py_ssize_t)
    cpdef list enter(self, list fingerprints)
    @cython.locals(slot=Py_ssize_t, turned=bint)
    cdef Py_ssize_t admit(self, unsigned long long key) except -2
    @cython.locals(slot=Py_ssize_t)
    cdef inline Py_ssize_t _slot(self, unsigned long long key) noexcept
    cdef _allocate(self, Py_ssize_t slots)
    @cython.locals(old=Py_ssize_t, slot=Py_ssize_t)
    cdef _grow(self)

@cython.final
cdef class Roster:
    cdef readonly list names
    cdef Register _register
    cdef unsigned int[::1] counts

    @cython.locals(
        key=cython.ulonglong, byte=cython.uchar,
        start=Py_ssize_t, end=Py_ssize_t, answer=Py_ssize_t, row=Py_ssize_t,
    )
    cpdef enter(self, int column, bytes lines)
    @cython.locals(column=int)
    cpdef list row(self, Py_ssize_t place)
    cdef Py_ssize_t _add(self, bytes name) except -1
