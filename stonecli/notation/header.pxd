from stonecli.notation.tags cimport first_by_key

cdef _note_unused_tags(record, dict by_key)
cdef _rules(record, dict by_key, flags, guess)
cdef _first_colour(record, dict by_key, game)
