cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.features as features
cimport stonecli.engine.search.one_stone as one_stone
cimport stonecli.engine.search.patterns as patterns
cimport stonecli.rules.codes as codes
from stonecli.engine.search.network cimport Network
from stonecli.engine.search.one_stone cimport OneStonePosition

# A function of this type is compiled with and without AVX2, and the machine's own is chosen at
# import. Cython repeats the type in pointers to the function, where GCC would warn of it.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    #pragma GCC diagnostic ignored "-Wattributes"
    #define void_with_avx2 __attribute__((target_clones("avx2", "default"))) void
    #else
    #define void_with_avx2 void
    #endif
    """
    ctypedef void void_with_avx2

ctypedef Py_ssize_t Index
ctypedef short[constants.BOTH_CHANNELS] Channels

cdef int[constants.DIGITS + 1] PLACE_VALUES
cdef Channels NO_GAINS

cdef int _clamped(int value, int low, int high) noexcept
cdef short _activation(short total) noexcept

cdef class LearnedPosition(OneStonePosition):
    cdef Network network
    cdef Index changes_seen
    cdef int[codes.CELLS * constants.AXIS_COUNT] lines, starts
    cdef int[::1] totals
    cdef Channels inputs, rank_weights
    cdef int[constants.HIDDEN_UNITS] products
    cdef short[constants.HIDDEN_UNITS] hidden
    cdef unsigned long long hidden_key

    cpdef int unmake(self, int move) except -1
    @cython.locals(axis=Index, step=Index, place=Index, point=Index, slot=Index)
    cdef inline void _forget_change(self, Index number) noexcept
    @cython.locals(axis=Index, step=Index, place=Index, point=Index, slot=Index, channel=Index)
    @cython.locals(gains=Channels, old=Index, new=Index, before=short, after=short)
    cdef inline void _see_change(self, Index number) noexcept
    @cython.locals(line=Index, row=Index)
    cdef inline void _add_to_line(self, Index slot, int amount) noexcept
    cdef inline (Index, Index, Index, Index) _starts_of(self, Index point) noexcept
    @cython.locals(total=short)
    cdef inline short _sum(self, Index a, Index b, Index c, Index d, Index channel) noexcept

    @cython.locals(total=int, channel=Index, unit=Index, start=Index, own=Index, enemy=Index)
    cdef void_with_avx2 _update_hidden_layer(self) noexcept
    @cython.locals(total=int, side=Index, start=Index, channel=Index)
    cdef inline void _update_inputs(self) noexcept
    cdef inline Index _half(self, Index side) noexcept
    cdef inline int _capture_count(self, int player) noexcept
    @cython.locals(total=int, unit=Index)
    cpdef int evaluate(self) noexcept
    cdef void _order_moves(self, int start) noexcept
    @cython.locals(total=int, best=int, channel=Index)
    cdef void_with_avx2 _rank_moves(self, int start) noexcept
    @cython.locals(total=int, weight=int, side=Index, channel=Index, unit=Index, first=Index)
    cdef inline void _update_rank_weights(self) noexcept
