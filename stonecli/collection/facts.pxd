cimport cython
cimport stonecli.rules.packed as packed
from stonecli.fastpath.scanner cimport Scanner
from stonecli.fastpath.referee cimport QuickReferee, Setting
from stonecli.rules.board cimport Board
from stonecli.rules.symmetry cimport Symmetries

cdef int NO_CELL, PLACE, PLAYING, UNDECIDED, DRAWN, WIN, LOSS, DRAW, OPEN
cdef unsigned long long ALL_BITS, MIXER

cpdef int outcome_for(int player, int result) noexcept

@cython.final
cdef class Shape:
    cdef readonly int symmetries
    cdef readonly Symmetries table
    cdef unsigned long long seed

    cpdef int image(self, int turn, int symmetry) noexcept

@cython.final
cdef class Kind:
    cdef readonly object rules
    cdef Shape shape
    cdef int claimed, ending, date_ordinal
    cdef bint month_first
    cdef object memo

@cython.final
cdef class Facts:
    cdef readonly Kind kind
    cdef readonly bint valid
    cdef readonly int players, ending, result, length
    cdef int[::1] turns
    cdef Scanner scanner
    cdef list name_ordinals, names
    cdef bytes written_date

    @cython.locals(setting=Setting, scanner=Scanner, board=Board, kind=Kind, index=int)
    cdef int read_plain(self, QuickReferee referee) except -1
    @cython.locals(index=int)
    cpdef read_verdict(self, verdict)
    @cython.locals(ordinal=int)
    cdef bytes name(self, int player)
    cdef bytes date(self)
    @cython.locals(
        shape=Shape, key=cython.ulonglong, candidates=int, earlier=int, chosen=int,
        index=int, turn=int, least=int, image=int, symmetry=int,
    )
    cdef unsigned long long fingerprint(self) noexcept
    cdef inline void _settle(self, Kind kind, int ending, int winner) noexcept
    @cython.locals(count=int, index=int)
    cdef void _pair_stones(self, Scanner scanner) noexcept
