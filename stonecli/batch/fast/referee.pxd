cimport cython

cimport stonecli.batch.fast.scanning as scanning
cimport stonecli.referee.checks as checks
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.batch.fast.headers cimport TagBlock
from stonecli.batch.fast.scanner cimport Scanner
from stonecli.referee.checks cimport RoundCounter
from stonecli.referee.summary cimport Summary, TagSummary
from stonecli.rules.board cimport Board

cdef int _FIVE_STONES_TURN, _DRAGON_STONES_TURN, _EITHER_GAME, _COLUMN_I
cdef char[codes.CELLS] _ON_FIVE_STONES_BOARD

cdef class PlainGame(Summary):
    cdef readonly Scanner scanner
    cdef Board board
    cdef object _flags

    cpdef bytes text(self)
    cpdef str heading(self)
    @cython.locals(stones=list, board=Board, column=int, row=int, owner=int)
    cpdef list stones(self)
    cdef bytes _value_at(self, int index)

@cython.final
cdef class GameSetup:
    cdef TagSummary tags
    cdef Board board
    cdef bint has_result, depends_on_names, has_column_i, has_position
    cdef dict _by_position

    cdef GameSetup starting_at(self, bytes position)

@cython.final
cdef class FastReferee:
    cdef Scanner _scanner
    cdef object _flags, _take_valid, _take_round, _board_for, _inherited_tags
    cdef bint _require_finished
    cdef list _setups
    cdef PlainGame _game
    cdef RoundCounter _rounds

    @cython.locals(scanner=Scanner, game=PlainGame, is_first=bint, is_round=bint)
    @cython.locals(position=Py_ssize_t, line=Py_ssize_t, taken=Py_ssize_t)
    cpdef Py_ssize_t run(self, buffer, str file, Py_ssize_t games_before, match) except -1
    @cython.locals(scanner=Scanner, setup=GameSetup, game=PlainGame, tags=TagSummary, board=Board)
    @cython.locals(player=int, named=int, winner=int, needs_end=bint)
    cdef bint _is_valid(self) except -1
    @cython.locals(scanner=Scanner, index=int, kind=int, first=int, second=int)
    cdef void _letter_with_i(self) noexcept
    @cython.locals(scanner=Scanner, game=PlainGame, rounds=RoundCounter, in_twos=bint)
    @cython.locals(numbers_rounds=bint, numbers_turns=bint, previous_mover=int)
    @cython.locals(count=int, index=int, log_size=int, word=int, written=int, number=int)
    cdef bint _play_turns(self, Board board) except -1
    @cython.locals(words=cython.p_int, turn=int, before_turn=int, mover=int)
    cdef int _check_annotation(self, Board board, int index, int last_turn, int log_size) except -2
    @cython.locals(scanner=Scanner, by_block=dict, by_result=dict, key=bytes, shape=bytes, index=int)
    cdef GameSetup _setup(self)
    cdef bytes _value_of(self, str key)
    cdef GameSetup _remembered(self, dict setups, bytes key, int suggested)
    @cython.locals(scanner=Scanner)
    cdef GameSetup _new_setup(self, TagBlock block, int suggested)

@cython.locals(column=int)
cdef int _with_i(int cell) noexcept
@cython.locals(kind=int, first=int, second=int)
cdef int _suggested_game(int first_turn) noexcept
cdef bint _is_half_turn(Board board, int turn) except -1
cdef bint _earns_note(Board board) noexcept
