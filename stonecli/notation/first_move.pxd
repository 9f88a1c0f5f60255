cimport cython

from stonecli.notation.record cimport Move

cpdef list stated_orders(record, dict by_key, bint with_labels)
@cython.locals(move=Move)
cpdef list first_labels(record)
