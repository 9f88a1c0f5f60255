cimport cython

cdef bint COMPILED
cdef int MAY_MAKE_LINE, MAY_CAPTURE

@cython.locals(found=int, near=int, far=int, step=int, owner=int, third=int)
cdef int chances(short* cells, int cell, int player, int longest_capture) noexcept

@cython.locals(closer=int, fives=int, closed=int, axis=int, step=int, next_on=int, next_back=int)
@cython.locals(ahead=int, behind=int, third_on=int, third_back=int)
cdef int _chances_for_two(short* cells, int cell, int player, int longest_capture) noexcept

@cython.locals(fives=int, axis=int, step=int, next_on=int, next_back=int, ahead=int, behind=int)
@cython.locals(three_on=int, three_back=int)
cdef int _chance_of_line(short* cells, int cell, int player) noexcept
