"""The small integers that the compiled core works in. The build makes them C constants."""

MIN_SIDE = 5
MAX_SIDE = 25
MAX_PLAYERS = 6
PLAYER_SLOTS = 8  # the length of an array indexed by player, who are numbered from 1
SYMMETRIES = 8  # of a square board

# A board is one flat list of cells. Walls surround the real points, MARGIN deep, so that a
# walk along a line needs no bounds check and cannot wrap round an edge.
STRIDE = 32
MARGIN = 5
CELLS = (MAX_SIDE + 2 * MARGIN + 1) * STRIDE
ACROSS, UP, RISING, FALLING = 1, STRIDE, STRIDE + 1, STRIDE - 1  # one step along each axis
CELL_VALUES = 1 << CELLS.bit_length()  # the room for a cell in a packed turn
NO_CELL = 0
OUTSIDE = 1  # a wall on every board: stands for any point beyond the largest one

# What a cell holds, when not a player's number.
EMPTY = 0
WALL = 8  # shares no bit with a player's number, which the prefilter relies on

# Kinds of turn.
PLACE, REPLACE, RESIGN = range(3)
NO_TURN = 0  # a packed turn that places nothing

# Why a turn is refused, and the problem code of each reason.
ACCEPTED, AFTER_END, OFF_BOARD, OCCUPIED, SAME_POINT = range(5)
NOT_OPPONENT, SHORT_TURN, WRONG_TURN, OPENING = range(5, 9)
REFUSAL_NAMES = (
    "",
    "after-end",
    "off-board",
    "occupied",
    "same-point",
    "not-opponent",
    "short-turn",
    "wrong-turn",
    "opening",
)

# How a game ended, and the name of each ending.
PLAYING, LINE, CAPTURES, STALEMATE, FULL_BOARD, REPETITION, LAST_STANDING = range(7)
ENDING_NAMES = ("", "line", "captures", "stalemate", "full-board", "repetition", "last-standing")
UNDECIDED = -1  # in place of a winner, where 0 is a draw

# What an entry of the board's undo log records: something that a player did, or a stone that
# left the board because of the entry before.
PLACED, REPLACED, DROPPED_OUT, CAPTURED, TAKEN_OVER = range(5)

REPETITIONS_TO_DRAW = 3
FIRST_POSITIONS = 32  # so many of a game's positions are counted without a dict
