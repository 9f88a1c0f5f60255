cimport cython

from stonecli.notation.record cimport Move

@cython.locals(move=Move)
cdef _play_legal_turns(game, record)
@cython.locals(move=Move, turn=Py_ssize_t)
cdef list _capture_notes(record, game)
