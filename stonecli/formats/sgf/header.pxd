cimport cython

from stonecli.notation.record cimport tag_key
from stonecli.notation.tags cimport first_by_key

cdef _size_tag(header, game, game_flag)
cdef _rule_tag(header, game)
cdef _named_game(header, record)
cdef list _result_tags(written, str colours, list problems)
@cython.locals(value=str)
cdef _on_one_line(tag, name)
