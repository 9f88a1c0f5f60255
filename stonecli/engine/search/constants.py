"""The search's limits, layouts and tuning. The build makes them C constants."""

from stonecli.rules import codes

# Limits.
MAX_PLY = 120
MAX_LIST = 2200  # moves in one list: room for every turn of two stones on 8x8
MOVE_STACK = 1 << 15  # moves in the lists of all plies together
SORTED_MOVES = 60  # later moves of a list are tried in whatever order they lie
NODES_BETWEEN_CHECKS = 64  # of the clock

# Proofs.
TURNS_BITS = 5
MAX_PROOF_TURNS = (1 << TURNS_BITS) - 1
UNPROVED = 63  # in place of a proof's turns, and more than any of them
QUIET_WIDENING = 3  # the step of widening from which quiet attacks are tried too
FULL_WIDTH = 6  # the last step, which tries every attack that the position lists
WIDER_WITHIN = 5  # each turn by which a proof is shorter than this doubles its width
LIKELY_DEFENCES = 4  # tried before every defence is listed
KILLER_ATTACK_BONUS = 10

# Alpha-beta.
WON = 1_000_000  # the score of a win, less the plies to it
DECIDED = WON - 1000  # a score beyond this, either way, is a win or a loss
QUIESCENCE_PLIES = 6
QUIESCENCE_WIDTH = 3
BASE_WIDTH, WIDTH_PER_DEPTH, MAX_WIDTH = 6, 3, 20  # the deeper the search, the more moves it tries
EXTRA_WIDTH_WHEN_LOST = 8  # on top of twice the usual width
REDUCTION_DEPTH = 3  # the least depth at which late moves are reduced
LATE_MOVE, VERY_LATE_MOVE = 3, 8  # the places in a list from which a move loses one ply, and two
HASH_MOVE_BONUS = 100_000
KILLER_BONUS = 60

# Selective alpha-beta. Scores and ranks are in the network's units.
SELECTIVE_BASE_WIDTH, SELECTIVE_WIDTH_PER_DEPTH, SELECTIVE_QUIESCENCE_WIDTH = 2, 2, 1
FUTILITY_MARGIN, RAZORING_MARGIN = 55, 180
MARGIN_PER_PLY = 65  # added to both, since a deeper search strays further from the evaluation
PROBCUT_DEPTH = 6  # the least at which a shallower search may stand in
PROBCUT_REDUCTION, PROBCUT_MARGIN = 4, 165  # how much shallower, and by how much it must beat beta
NO_HASH_MOVE_DEPTH = 3  # from this depth, a position without a hash move loses a ply
RANK_PER_REDUCTION = 215  # a move loses a ply for each so much that it ranks below the best
SELECTIVE_KILLER_BONUS, COUNTERMOVE_BONUS = 100, 220

# The transposition table. One of these is mixed into a position's key, to keep apart the answers
# to different questions about it.
WIN_QUESTION, LOSS_QUESTION, SCORE_QUESTION = 0, 0x5BD1E995, 0x1B873593
LOWER_BOUND, UPPER_BOUND = 1, 2  # an exact score is both
# The fields of an entry: the bit at which each starts, and how many it has.
MOVE_AT = 0
MOVE_BITS = 2 * codes.CELLS.bit_length() + 1  # two cells, and PLACE or REPLACE
# After the move, a proof's entry has the turns proved, then the turns that failed at each widening.
PROVED_AT = MOVE_AT + MOVE_BITS
FAILED_AT = PROVED_AT + TURNS_BITS
# A score's entry has these.
DEPTH_AT, DEPTH_BITS = MOVE_AT + MOVE_BITS, 6
BOUND_AT, BOUND_BITS = DEPTH_AT + DEPTH_BITS, 2
SCORE_AT, SCORE_BITS = BOUND_AT + BOUND_BITS, 24

# Every game.
AXIS_COUNT = 4
TEMPO_DIVISOR = 4  # having the move adds a quarter to the worth of what the mover has built

# Games of one stone a turn: line codes, which patterns.py explains.
REACH = 4  # neighbours on each side
DIGITS = 2 * REACH
DIGIT_BITS = 2
DIGIT_VALUES = 1 << DIGIT_BITS
WALL_DIGIT = 3
LINE_CODES = DIGIT_VALUES**DIGITS
RULE_KINDS = 4  # whose patterns differ: no captures, exact fives, pair captures, triple captures
ROWS = codes.CELLS // codes.STRIDE
MAX_CHANGES = codes.CELLS  # of a cell's content: enough to fill any board, with every capture
# Their evaluation and move ordering.
CAPTURE_STEPS = 5  # the way to the capture goal is valued in fifths
FIVE_BONUS, OPEN_FOUR_BONUS = 400, 100
FOUR_FORK_BONUS = 80  # a four, with another four or an open three
THREE_FORK_BONUS = 30  # two open threes
OWN_WEIGHT, OPPONENT_WEIGHT = 5, 4  # of what a point would do for each player
EXPOSURE_PENALTY = 50
FIRST_STONES = 3  # with fewer on the board, patterns say nothing and every point is a candidate
EARLY_STONES = 8  # up to so many, a point beside a lone stone is a candidate
FEWEST_CANDIDATES = 3

# Their learned evaluation and move ordering, which network.py explains.
CONTENTS = 3  # of a point: nothing, or either player's stone
LINES = CONTENTS * LINE_CODES
ARM_CODES = DIGIT_VALUES**REACH  # what the neighbours on one side can hold
POSSIBLE_ARMS = sum(CONTENTS**points for points in range(REACH + 1))  # only walls follow a wall
POSSIBLE_LINES = CONTENTS * POSSIBLE_ARMS**2
NO_ROW = 0xFFFF  # for a line that has not been met yet
NEAR_CODES = DIGIT_VALUES**2  # what the nearest two of an arm can hold
SHAPES = (REACH + 1) * (REACH + 2)  # the stones in a possible five, and how many fives have them
# Where each kind of feature starts, among those of one content. The arms come first.
MIDDLES_AT = ARM_CODES
OWN_SHAPES_AT = MIDDLES_AT + NEAR_CODES**2
ENEMY_SHAPES_AT = OWN_SHAPES_AT + SHAPES
CONTENT_FEATURES = ENEMY_SHAPES_AT + SHAPES
FEATURES = CONTENTS * CONTENT_FEATURES
LINE_UNITS = 64
CHANNELS = 32  # for each player
BOTH_CHANNELS = 2 * CHANNELS
HIDDEN_UNITS = 64
CAPTURE_COUNTS = 16  # that the network tells apart, for each player
# The network works in integers, so that it gives the same answers on every machine.
UNIT_BITS = 8
UNIT = 1 << UNIT_BITS  # stands for 1
TOTAL_HALVINGS = 3  # of a channel's total over the board
# Together these keep every value within 16 bits, and every sum of products within 32.
MAX_WEIGHT, MAX_CHANNEL, MAX_ACTIVATION = 4 * UNIT, 16 * UNIT, 3 * UNIT
MAX_HIDDEN, MAX_SUM = 8 * UNIT, 30 * UNIT

# Games of two stones a turn: windows and distances, which windows.py explains.
LONGEST_LINE = 6
WINDOWS_PER_CELL = AXIS_COUNT * LONGEST_LINE
MAX_WINDOWS = AXIS_COUNT * codes.MAX_SIDE**2
ONE_TURN = 2  # the distance that a turn covers
PROMISING = 5  # the farthest distance at which a window is worth building in
UNREACHABLE = 8  # the distance that another's stone adds where it cannot be replaced
DISTANCES = (LONGEST_LINE + 2) * UNREACHABLE  # room for any distance, and one more stone
MAX_WINDOW_SET = 62  # windows that a bit set tells apart
SMALL_BOARD = 36  # cells. Attacks use all of a board this small, and so many of a larger one
BASE_CELLS = 4  # candidates use so many cells, and one more for every two moves wanted
# Their move ordering: not at all, towards a forced win, or by the evaluation.
UNORDERED, ATTACKING, BALANCED = range(3)
THREAT_BONUS = 5  # for each threat
ATTACKING_FORCING_BONUS, BALANCED_FORCING_BONUS = 18, 60  # for having any threat
RETAKE_BONUS = 31  # the stalemate rule protects a stone that was taken straight back
UNDOABLE_PENALTY = 25  # any other replacement can be undone
SHARED_WINDOW_BONUS, SHARED_WINDOWS_BONUS = 20, 28  # both stones in one window, or in several
OVERLAP_HALVINGS = 2  # of a cell's gain from a window much like the one before
GAIN_RANK = 32  # more than WINDOWS_PER_CELL, which only breaks ties between cells
EVASION_RANK = 99_999  # puts a cell that meets a threat before any other
