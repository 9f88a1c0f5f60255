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
    cdef bint has_result

@cython.final
cdef class FastReferee:
    cdef Scanner _scanner
    cdef object _flags, _take_valid, _board_for, _inherited_tags
    cdef bint _require_finished
    cdef list _setups
    cdef GameFacts _facts

    @cython.locals(scanner=Scanner, facts=GameFacts)
    @cython.locals(position=Py_ssize_t, line=Py_ssize_t, taken=Py_ssize_t)
    cpdef Py_ssize_t run(self, buffer, str file, Py_ssize_t games_before) except -1
    @cython.locals(scanner=Scanner, setup=GameSetup, facts=GameFacts, tags=TagFacts, board=Board, player=int)
    cdef bint _is_valid(self) except -1
    @cython.locals(scanner=Scanner, facts=GameFacts, opens_round=bint, in_twos=bint)
    @cython.locals(numbers_rounds=bint, numbers_turns=bint, may_be_numbered=bint)
    @cython.locals(count=int, index=int, log_size=int, word=int, written=int)
    @cython.locals(move_number=int, previous_number=int, previous_mover=int)
    cdef bint _play_turns(self, Board board) except -1
    @cython.locals(words=cython.p_int, turn=int, before_turn=int, mover=int)
    cdef int _check_annotation(self, Board board, int index, int last_turn, int log_size) except -2
    @cython.locals(scanner=Scanner, by_block=dict, by_result=dict)
    cdef GameSetup _setup(self)
    cdef GameSetup _new_setup(self, TagBlock block, int suggested)

@cython.locals(kind=int, first=int, second=int)
cdef int _suggested_game(int first_turn) noexcept
cdef bint _is_half_turn(Board board, int turn) except -1
cdef bint _earns_note(Board board) noexcept
