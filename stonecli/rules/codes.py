"""The small integers that the compiled core works in. The build makes them C constants."""

MIN_SIDE = 5
MAX_SIDE = 25
MAX_PLAYERS = 6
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
WALL = 7

# Kinds of turn.
PLACE = 0
REPLACE = 1
RESIGN = 2
NO_TURN = 0  # a packed turn that places nothing

# Why a turn is refused.
ACCEPTED = 0
AFTER_END = 1
OFF_BOARD = 2
OCCUPIED = 3
SAME_POINT = 4
NOT_OPPONENT = 5
SHORT_TURN = 6
WRONG_TURN = 7
OPENING = 8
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

# How a game ended.
PLAYING = 0
LINE = 1
CAPTURES = 2
STALEMATE = 3
FULL_BOARD = 4
REPETITION = 5
LAST_STANDING = 6
ENDING_NAMES = ("", "line", "captures", "stalemate", "full-board", "repetition", "last-standing")
