cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.features as features

@cython.final
cdef class Network:
    cdef short[constants.FEATURES * constants.CHANNELS] feature_weights
    cdef short[constants.BOTH_CHANNELS] thresholds
    cdef short[constants.HIDDEN_UNITS * constants.BOTH_CHANNELS] hidden_weights, ranking_weights
    cdef short[constants.CAPTURE_COUNTS * constants.HIDDEN_UNITS] own_capture_biases
    cdef short[constants.CAPTURE_COUNTS * constants.HIDDEN_UNITS] enemy_capture_biases
    cdef short[constants.HIDDEN_UNITS] value_weights
    cdef unsigned short[::1] line_rows
    cdef short[::1] channels
    cdef object _free_rows

    @cython.locals(row=int, feature=int)
    cdef int add_row(self, int line) noexcept
