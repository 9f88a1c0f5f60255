cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.one_stone as one_stone
cimport stonecli.rules.codes as codes
from stonecli.engine.search.network cimport Network
from stonecli.engine.search.one_stone cimport OneStonePosition

cdef int _clamped(int value, int low, int high) noexcept
cdef short _activation(short total) noexcept

cdef class LearnedPosition(OneStonePosition):
    cdef Network network
    cdef short[codes.CELLS] seen
    cdef int[codes.CELLS] changed_cells
    cdef int changed_count
    cdef bint[codes.CELLS] is_changed
    cdef unsigned short[codes.CELLS * constants.AXIS_COUNT] rows
    cdef short[::1] sums
    cdef int[constants.BOTH_CHANNELS] totals
    cdef short[constants.BOTH_CHANNELS] gains, inputs, rank_weights
    cdef short[constants.HIDDEN_UNITS] hidden
    cdef unsigned long long hidden_key

    cdef int _apply_change(self, int cell, int change) except -1
    cdef void _catch_up(self) noexcept
    @cython.locals(distance=int, neighbour=int, channel=Py_ssize_t)
    cdef void _update_lines_through(self, int cell) noexcept
    @cython.locals(slot=Py_ssize_t, line=Py_ssize_t, row=Py_ssize_t, added=Py_ssize_t, removed=Py_ssize_t)
    @cython.locals(start=Py_ssize_t, channel=Py_ssize_t, before=short, after=short)
    cdef inline void _update_line(self, Py_ssize_t cell, int axis) noexcept

    @cython.locals(total=int, channel=Py_ssize_t, unit=Py_ssize_t, start=Py_ssize_t, own=Py_ssize_t, enemy=Py_ssize_t)
    cdef void _update_hidden_layer(self) noexcept
    cdef inline Py_ssize_t _as_mover_sees(self, Py_ssize_t channel) noexcept
    cdef inline int _capture_count(self, int player) noexcept
    @cython.locals(total=int, unit=Py_ssize_t)
    cpdef int evaluate(self) noexcept
    @cython.locals(total=int, best=int, channel=Py_ssize_t, first=Py_ssize_t)
    cdef void _order_moves(self, int start) noexcept
    @cython.locals(total=int, channel=Py_ssize_t, unit=Py_ssize_t, first=Py_ssize_t)
    cdef void _update_rank_weights(self) noexcept
    cdef int reduction(self, int start, int index, int depth) noexcept
