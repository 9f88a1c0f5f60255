cimport cython

cimport stonecli.engine.search.constants as constants
cimport stonecli.engine.search.windows as windows
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.engine.search.windows cimport WindowPosition
from stonecli.rules.board cimport Board

ctypedef long long WindowSet

cdef int[constants.DISTANCES] PLACING_GAIN, REPLACING_GAIN

cdef int _count_to_two(WindowSet members) noexcept

cdef class TwoStonePosition(WindowPosition):
    cdef int unstoppable_threats, ordering
    cdef int[codes.CELLS] gains, new_threats, empty_cells
    cdef WindowSet[codes.CELLS] own_windows, threats_met
    cdef WindowSet pair_threats, pair_targets, threats_to_meet
    cdef bint can_block

    cdef void list_attacks(self, int turns, bint quiet) noexcept
    cdef bint list_defences(self, int turns) noexcept
    cdef void list_candidates(self, int width, bint evading) noexcept
    cdef void list_quiescence_moves(self) noexcept
    @cython.locals(count=int)
    cdef int _count_possible_threats(self) noexcept

    cdef void _scan_windows(self, bint evading, int ordering) noexcept
    @cython.locals(bit=WindowSet)
    cdef void _find_threats_to_meet(self, int opponent) noexcept
    @cython.locals(bit=WindowSet, large_board=bint)
    cdef void _score_cells(self, int mover, int opponent) noexcept
    @cython.locals(one_stone_short=bint, one_turn_short=bint, has_stones=bint, occupied=bint)
    cdef inline void _note_own_window(self, int window, int distance, WindowSet bit) noexcept
    cdef inline int _distance(self, int player, int window) noexcept
    cdef inline int _window_cell(self, int window, int offset) noexcept

    cdef void _list_replacements(self, int needed, WindowSet to_meet) noexcept
    cdef void _list_placements(self, int needed, int most_cells) noexcept
    cdef void _list_single_stones(self, int count, int needed) noexcept
    @cython.locals(threats=int, gain=int)
    cdef void _list_pairs(self, int count, int needed) noexcept
    cdef inline int _ordering_score(self, int gain, int threats) noexcept
    @cython.locals(count=int, cell=int, rank=int)
    cdef int _choose_empty_cells(self, int most_cells) noexcept
    @cython.locals(is_key=bint, helps_threaten=bint)
    cdef int _put_key_cells_first(self, int count, bint must_threaten) noexcept
