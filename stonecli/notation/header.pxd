from stonecli.notation.tags cimport first_by_key

cdef frozenset _CHOOSING_KEYS

cdef _remembered_rules(record, dict by_key, flags)
