cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.engine.search.position cimport Position
from stonecli.rules.board cimport Board

cdef int[constants.DISTANCES] WORTH

cdef class WindowPosition(Position):
    cdef int line, enemy_distance, window_count
    cdef int[constants.MAX_WINDOWS] origins, steps
    cdef bint[constants.MAX_WINDOWS] overlaps_previous
    cdef short[codes.CELLS * constants.WINDOWS_PER_CELL] cell_windows
    cdef int[codes.CELLS] cell_window_counts
    cdef short[codes.PLAYER_SLOTS * constants.MAX_WINDOWS] distances
    cdef int[codes.PLAYER_SLOTS] threats

    cdef void _add_windows(self, int origin, int step) noexcept
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cdef inline void _play(self, int kind, int first, int second) noexcept
    cdef inline void _undo(self, int second) noexcept
    @cython.locals(threats=int)
    cdef inline void _update_cell(self, int cell, int old, int new) noexcept
    cdef inline int _cell_distance(self, int content, int player) noexcept

    cdef int next_player(self) noexcept
    cdef int completing_move(self, int window, int player) noexcept
    cpdef list completing_moves(self, int player)
    cpdef int winning_move(self) except -1
    cdef bint _board_confirms_win(self, int move) noexcept
    cpdef bint threatened(self) noexcept
    cpdef int evaluate_side(self, int player) noexcept
    cpdef int evaluate(self) noexcept
