cimport cython

from stonecli.notation.record cimport Move

cdef _group_turns(record, rules)
@cython.locals(move=Move)
cdef bint _has_other_than_single_stones(list moves) except -1
cdef _trim_last_move(record, rules)
