cimport cython

cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
cimport stonecli.rules.positions as positions
cimport stonecli.rules.prefilter as prefilter
from stonecli.rules.positions cimport PositionCounter

cdef int[4] AXES
cdef unsigned long long CAPTURE_COUNTS, KEY_MULTIPLIER

@cython.final
cdef class LogEntry:
    cdef int action, cell, player, stones_left, last_replaced, ending
    cdef bint boat_five_pending

@cython.final
cdef class Board:
    cdef readonly object rules
    cdef readonly int players, line, longest_capture, capture_goal, first_turn_stones, turn_stones
    cdef readonly bint exact_line, poof, boat, takes_single_stones, replacing, stalemate, repetition
    cdef readonly int width, height, first_cell, empty, placed, players_left, mover, stones_left
    cdef readonly int winner, ending, occurrence, log_size
    cdef readonly bint boat_five_pending, repeated
    cdef readonly short[codes.CELLS] cells
    cdef readonly int[codes.PLAYER_SLOTS] captured, last_replaced
    cdef readonly bint[codes.PLAYER_SLOTS] dropped
    cdef public bint counts_positions
    cdef bytes closed_to_third_stone
    cdef unsigned long long stones_key
    cdef list log
    cdef PositionCounter earlier_positions

    @cython.locals(row=Py_ssize_t, start=Py_ssize_t, cell=Py_ssize_t)
    cpdef void reset(self) noexcept

    @cython.locals(cell=int, owner=int)
    cpdef start(self, int mover, bint mid_turn)

    cpdef int play(self, int turn) noexcept
    cpdef int turn_refusal(self, int turn) noexcept
    cpdef int refusal(self, int cell) noexcept
    cdef inline bint _breaks_opening_rule(self, int cell) noexcept
    cdef inline int _refusal_by_kind(self, int kind, int first, int second) noexcept
    cdef inline int _two_stones_refusal(self, int first, int second) noexcept
    cdef inline int _replacement_refusal(self, int cell, int second) noexcept

    cpdef void place(self, int cell) noexcept
    @cython.locals(may_repeat=bint)
    cpdef void replace(self, int cell) noexcept
    cpdef bint may_win_or_capture(self, int cell, int player) noexcept
    @cython.locals(anything_captured=bint)
    cdef void _resolve_captures_and_wins(self, int cell, int player) noexcept
    cdef inline void _pass_turn(self) noexcept
    cdef void _drop_out(self, int ending) noexcept
    cdef inline void _end(self, int winner, int ending) noexcept

    cpdef bint makes_line(self, int cell, int player) noexcept
    @cython.locals(cell=int)
    cpdef list winning_cells(self)
    @cython.locals(cell=int)
    cdef bint _has_line(self, int player) noexcept
    cdef inline bint _is_winning_length(self, int length) noexcept
    @cython.locals(length=int)
    cdef inline int _run(self, int cell, int step, int player) noexcept

    @cython.locals(entry=LogEntry)
    cpdef list captured_since(self, int log_size)
    @cython.locals(entry=LogEntry)
    cdef bint _capture(self, int cell, int player) noexcept
    cdef inline void _log_trapped_run(self, int cell, int step, int player) noexcept
    cdef void _log_poofed_runs(self, int cell, int player) noexcept
    cdef void _log_captured_run(self, int cell, int step, int owner) noexcept
    cdef void _check_capture_goal(self) noexcept
    @cython.locals(safe=bint)
    cdef bint _has_uncapturable_line(self, int cell, int player) noexcept
    cdef bint _is_open_to_capture(self, int cell, int player) noexcept
    cdef int _flanking_enemies(self, int cell, int axis, int player) noexcept
    cdef inline bint _is_capturable_length(self, int length) noexcept

    cpdef unsigned long long key(self) noexcept
    @cython.locals(state=cython.ulonglong)
    cpdef unsigned long long full_key(self) noexcept
    cdef void _lose_by_stalemate(self) noexcept
    @cython.locals(entry=LogEntry)
    cdef inline bint _last_turn_replaced(self) noexcept
    cdef void _count_repetition(self) noexcept

    cpdef void rewind(self, int log_size) noexcept
    cpdef void undo(self) noexcept
    cdef inline void _put_stone(self, int cell, int player) noexcept
    cdef inline void _lift_stone(self, int cell) noexcept
    cdef inline void _log_action(self, int action, int cell) noexcept
    @cython.locals(entry=LogEntry)
    cdef inline LogEntry _log(self, int action, int cell, int player)
    cdef inline LogEntry _pop_log(self)

cdef int _opponent(int player) noexcept
cdef unsigned long long _key(int cell, int player) noexcept
