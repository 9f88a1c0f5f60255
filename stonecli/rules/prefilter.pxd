cimport cython

cimport stonecli.rules.codes as codes

@cython.locals(line_owners=short, pair_owners=short, enemy=int, beyond=int, may_win=bint)
cdef bint may_win_or_capture(short* cells, Py_ssize_t cell, int player, int longest_capture) noexcept

# Cython warns of `inline` here, but without it a batch takes a tenth more instructions.
@cython.locals(one_ahead=short, two_ahead=short, three_ahead=short)
@cython.locals(one_behind=short, two_behind=short, three_behind=short)
cdef inline short _owners_of_four(short* cells, Py_ssize_t cell, Py_ssize_t step) noexcept

@cython.locals(pair_ahead=short, pair_behind=short, closed_ahead=bint, closed_behind=bint)
cdef short _owners_of_closed_pairs(short* cells, Py_ssize_t cell, Py_ssize_t step, short beyond) noexcept
