cimport cython

from stonecli.notation.record cimport tag_key

@cython.locals(by_key=dict)
cpdef dict first_by_key(tags)
