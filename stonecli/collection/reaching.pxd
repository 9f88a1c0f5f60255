cimport cython

cimport stonecli.rules.codes as codes
from stonecli.referee.summary cimport Summary
from stonecli.rules.board cimport Board
from stonecli.rules.symmetry cimport Symmetries

@cython.final
cdef class WantedPosition:
    cdef Symmetries _symmetries
    cdef object _rules
    cdef Board _game_board, _reused_board, wanted_board
    cdef int _symmetry_count, _stone_count, next_turn
    cdef int[codes.CELLS] _stone_cells
    cdef bint _is_possible

    @cython.locals(board=Board, index=int, turn=int)
    cdef bint is_reached_in(self, Summary summary) except -1
    @cython.locals(board=Board, wanted=Board, player=int)
    cdef bint _has_same_counts(self) noexcept
    @cython.locals(symmetries=Symmetries, found=bint, symmetry=int, turn=int)
    cdef bint _has_same_stones(self, int next_turn) noexcept
    @cython.locals(index=int, cell=int, image=int)
    cdef bint _fits_under(self, int symmetry) noexcept
