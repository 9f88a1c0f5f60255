cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.patterns as patterns
cimport stonecli.rules.codes as codes
from stonecli.engine.search.patterns cimport Pattern
from stonecli.engine.search.position cimport Position
from stonecli.rules.board cimport Board

ctypedef Pattern* Patterns

cdef int[constants.AXIS_COUNT] STEPS
cdef int[constants.CAPTURE_STEPS + 2] CAPTURE_WORTH
cdef Pattern[constants.RULE_KINDS * constants.LINE_CODES * 2] KNOWN_PATTERNS

@cython.locals(urgency=int)
cdef int _urgency(Pattern pattern) noexcept

cdef class OneStonePosition(Position):
    cdef int known_start, early_stones
    cdef short[codes.CELLS] stones
    cdef int[codes.CELLS * constants.AXIS_COUNT] line_codes
    cdef Pattern[codes.CELLS * 2] cell_patterns
    cdef Pattern[constants.ROWS * 2] row_patterns
    cdef Pattern[2] board_patterns
    cdef int[constants.MAX_CHANGES] changed_cells, changes, changes_before
    cdef int change_count, moves_made

    @cython.locals(cell=int)
    cpdef int make(self, int move) except -1
    cpdef int unmake(self, int move) except -1
    cdef inline int _update_cell(self, int cell) except -1
    cdef int _apply_change(self, int cell, int change) except -1
    cdef int _add_own_patterns(self, int cell) except -1
    cdef inline void _add_pattern(self, size_t cell, int side, Pattern pattern) noexcept
    @cython.locals(line_codes=cython.p_int, stones=cython.p_short)
    @cython.locals(cell_patterns=Patterns, row_patterns=Patterns, unknown=Pattern)
    @cython.locals(first_gain=Pattern, second_gain=Pattern)
    @cython.locals(first_total=Pattern, second_total=Pattern, neighbour=size_t, row=size_t)
    @cython.locals(old_code=long, new_code=long, if_empty=long, known_start=long, step=long)
    cdef inline int _update_neighbours(self, int cell, int axis, int change) except -1
    cdef int _learn_patterns(self, int code) except -1

    cdef inline Pattern _at_cell(self, int cell, int player) noexcept
    cdef inline Pattern _in_row(self, int row, int player) noexcept
    cdef inline Pattern _on_board(self, int player) noexcept
    cdef inline bint _may_win(self, Pattern pattern, int player) noexcept
    @cython.locals(promising=bint)
    cdef int _winning_cell(self, int player) noexcept
    cdef bint _board_confirms_win(self, int cell, int player) noexcept
    cpdef int winning_move(self) except -1
    cpdef bint threatened(self) noexcept

    cdef inline int _capture_worth(self, int player) noexcept
    @cython.locals(worth=int)
    cpdef int evaluate_side(self, int player) noexcept
    @cython.locals(tempo=int)
    cpdef int evaluate(self) noexcept

    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint evading) noexcept
    cdef void list_quiescence_moves(self) noexcept
    cdef void _list_threats(self, int turns, bint quiet) noexcept
    cdef void _list_worthwhile(self, bint evading) noexcept
    cdef bint _list_evasions(self) noexcept
    cdef void _list_matching(self, Pattern mine, Pattern theirs, Pattern unless) noexcept
    @cython.locals(across=int, up=int)
    cdef void _list_all(self) noexcept
    @cython.locals(score=int)
    cdef void _order_moves(self, int start) noexcept
