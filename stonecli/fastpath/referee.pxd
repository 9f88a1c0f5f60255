cimport cython

cimport stonecli.fastpath.scanning as scanning
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.fastpath.facts cimport GameFacts, TagFacts
from stonecli.fastpath.headers cimport TagBlock
from stonecli.fastpath.scanner cimport Scanner
from stonecli.rules.board cimport Board

cdef int _FIVE_STONES_TURN, _DRAGON_STONES_TURN, _EITHER_GAME
cdef char[codes.CELLS] _ON_FIVE_STONES_BOARD

@cython.final
cdef class GameSetup:
    cdef TagFacts tags
    cdef Board board

@cython.final
cdef class FastReferee:
    cdef Scanner _scanner
    cdef object _flags, _take_valid, _board_for
    cdef bint _require_finished
    cdef list _setups
    cdef GameFacts _facts

    @cython.locals(scanner=Scanner, facts=GameFacts)
    @cython.locals(position=Py_ssize_t, line=Py_ssize_t, taken=Py_ssize_t)
    cpdef Py_ssize_t run(self, buffer, str file, Py_ssize_t games_before) except -1
    @cython.locals(setup=GameSetup, facts=GameFacts, tags=TagFacts, board=Board, player=int)
    cdef bint _is_valid(self) except -1
    @cython.locals(scanner=Scanner, facts=GameFacts, opens_round=bint, in_twos=bint)
    @cython.locals(count=int, move_number=int, previous_mover=int, index=int)
    cdef bint _play_turns(self, Board board) except -1
    @cython.locals(scanner=Scanner, by_block=dict, by_result=dict)
    cdef GameSetup _setup(self)
    cdef GameSetup _new_setup(self, TagBlock block, int suggested)

@cython.locals(kind=int, first=int, second=int)
cdef int _suggested_game(int first_turn) noexcept
@cython.locals(_kind=int, _first=int, second=int)
cdef bint _is_half_turn(Board board, int turn) except -1
cdef bint _earns_note(Board board) noexcept
