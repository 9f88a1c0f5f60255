cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.features as features

ctypedef int[constants.LINE_UNITS] LineUnits
ctypedef int[constants.CHANNELS] Channels

@cython.final
cdef class Network:
    cdef short[constants.FEATURES * constants.LINE_UNITS] feature_weights
    cdef short[constants.LINE_UNITS * constants.CHANNELS] channel_weights
    cdef short[constants.BOTH_CHANNELS] bare_sums
    cdef short[constants.HIDDEN_UNITS * constants.BOTH_CHANNELS] hidden_weights, ranking_weights
    cdef short[constants.CAPTURE_COUNTS * constants.HIDDEN_UNITS] own_capture_biases
    cdef short[constants.CAPTURE_COUNTS * constants.HIDDEN_UNITS] enemy_capture_biases
    cdef short[constants.HIDDEN_UNITS] value_weights
    cdef unsigned short[::1] line_rows
    cdef short[::1] channels
    cdef object _free_rows

    @cython.locals(row=int)
    cdef int add_row(self, int line) noexcept
    @cython.locals(units=LineUnits, totals=Channels, feature=int, first=int, total=int)
    cdef void _write_channels(self, int line, int player, int start) noexcept
