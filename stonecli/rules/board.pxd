# C types for board.py. Array lengths are codes.CELLS (1152) and one slot for each cell content.
cimport cython
cimport stonecli.rules.packed as packed
cimport stonecli.rules.prefilter as prefilter

cdef int ACCEPTED, AFTER_END, OFF_BOARD, OCCUPIED, SAME_POINT, NOT_OPPONENT, SHORT_TURN
cdef int WRONG_TURN, OPENING, PLACE, REPLACE
cdef int PLAYING, LINE, CAPTURES, STALEMATE, FULL_BOARD, REPETITION, LAST_STANDING
cdef int CELLS, EMPTY, WALL, NO_CELL, MARGIN, STRIDE
cdef int PLACED, REPLACED, REPEATED, RESIGNED, CAPTURED, OVERWRITTEN, SPARE_LOG
cdef int TRAIL, MOVER_KEYS, DROPPED_KEYS
cdef int[4] AXES
cdef unsigned long long[9216] STONE_KEYS

cdef list _every_cell(int value)

@cython.locals(state=cython.ulonglong, multiplier=cython.ulonglong, word=cython.ulonglong)
cdef list _random_keys(int count)

@cython.final
cdef class Board:
    cdef readonly object rules
    cdef readonly int players, line, longest_capture, capture_goal, first_turn_stones, turn_stones
    cdef readonly bint exact_line, poof, boat, replacing, stalemate, repetition
    cdef readonly int first_cell, area, empty, placed, players_left, mover, stones_left
    cdef readonly int winner, ending, occurrence, log_size
    cdef readonly bint boat_five_pending, repeated
    cdef readonly unsigned long long stone_key
    cdef readonly short[1152] cells
    cdef readonly int[8] captured, last_replaced
    cdef readonly bint[8] dropped
    cdef public bint counts_positions
    cdef char[1152] closed
    cdef int[::1] log
    cdef unsigned long long[32] trail
    cdef int positions_left, log_room
    cdef dict seen

    @cython.locals(row=int, column=int)
    cdef void _open_cells(self, int width, int height) noexcept
    @cython.locals(cells=cython.p_short)
    cpdef void reset(self) noexcept
    cpdef int play(self, int turn) except -1
    cdef inline bint _breaks_opening(self, int cell, int placed) noexcept
    cdef inline int _play_stones(self, int first, int second) except -1
    cpdef int refusal(self, int cell) noexcept
    @cython.locals(cells=cython.p_short, chance=int, too_soon=bint)
    cpdef void place(self, int cell) noexcept
    @cython.locals(follows_replacement=bint)
    cpdef void replace(self, int cell) noexcept
    cpdef void resign(self) noexcept
    cpdef void undo(self) noexcept
    @cython.locals(cells=cython.p_short)
    cpdef bint makes_line(self, int cell, int player) noexcept
    cpdef unsigned long long key(self) noexcept
    cpdef list winning_cells(self)
    @cython.locals(found=list)
    cpdef list captured_since(self, int log_size)
    @cython.locals(cells=cython.p_short)
    cdef void _settle(self, int cell, int player, int chance) noexcept
    cdef void _mark_trapped(self, int cell, int step, int enemy) noexcept
    cdef void _mark_poofed(self, int cell, int player) noexcept
    cdef void _mark_run(self, int cell, int step, int length, int owner) noexcept
    cdef void _remove_marked(self, int start) noexcept
    cdef int _flanking_enemies(self, int cell, int axis, int player) noexcept
    cdef bint _has_safe_line(self, int cell, int player) noexcept
    cdef bint _has_line(self, int player) noexcept
    cdef inline int _run(self, int cell, int step, int player) noexcept
    cdef inline bint _wins(self, int length) noexcept
    cdef bint _follows_winning_stone(self) noexcept
    cdef inline void _end(self, int winner, int ending) noexcept
    cdef inline void _pass_turn(self) noexcept
    cdef void _drop_out(self, int ending) noexcept
    cdef void _remember_position(self) noexcept
    cdef void _forget_position(self) noexcept
    @cython.locals(times=int, index=int)
    cdef int _times_seen(self) noexcept
    @cython.locals(entry=int)
    cdef inline void _log_action(self, int cell, int action) noexcept
    cdef inline void _log_stone(self, int cell, int action, int owner) noexcept
    cdef void _grow_log(self)
