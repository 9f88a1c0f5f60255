"""Line patterns: what a stone on an empty point would do along one axis.

The point's *line code* says what its neighbours hold, REACH on each side. It is a number in base
DIGIT_VALUES with a digit for each neighbour: EMPTY, a player's number, or WALL_DIGIT.

The stone's *pattern* is a row of counters in one integer, so that adding patterns adds every
counter at once. `pattern & FIVES` is one counter, in units of FIVE, and so on for the others.
"""

from functools import cache

from stonecli.engine.search import constants
from stonecli.rules import codes
from stonecli.rules.board import Board


def _counter(first_bit: int, end_bit: int) -> tuple[int, int]:
    """A counter's unit and its mask."""
    return 1 << first_bit, (1 << end_bit) - (1 << first_bit)


# The first four counters are wide enough to total a whole board, and the rest one point.
_, WORTH = _counter(0, 20)  # for the evaluation
FIVE, FIVES = _counter(20, 29)
OPEN_FOUR, OPEN_FOURS = _counter(29, 38)  # a four with two ways to become five
CAPTURED_STONE, CAPTURED_STONES = _counter(38, 48)
FOUR, FOURS = _counter(48, 51)  # open or not
OPEN_THREE, OPEN_THREES = _counter(51, 54)  # a three that can become an open four
CAPTURE_THREAT, CAPTURE_THREATS = _counter(54, 58)
EXPOSURE, EXPOSURES = _counter(58, 61)  # the stone leaves its own run open to capture
UNKNOWN, _ = _counter(62, 63)  # stands for a pattern that has not been worked out yet
_, NOTABLE_WORTH = _counter(2, 20)  # matches a worth of 4 or more, which no lone neighbour gives

LINE = 5  # the stones that win, in every game of one stone a turn
# The worth of having so many stones within a possible five, when they are closed and when open.
CLOSED_WORTH = {1: 0, 2: 1, 3: 5, 4: 20, 5: 80}
OPEN_WORTH = {1: 0, 2: 3, 3: 12, 4: 50}
CAPTURED_STONE_WORTH = 26
CAPTURE_THREAT_WORTH = 7


def neighbour_distance(digit: int) -> int:
    """How many steps from its point a digit's neighbour lies. The lowest is farthest behind."""
    return digit - constants.REACH if digit < constants.REACH else digit - constants.REACH + 1


def neighbour_digit(distance: int) -> int:
    """The digit for the neighbour so many steps from the point."""
    return distance + constants.REACH - (distance > 0)


def wall_code(board: Board, cell: int, step: int) -> int:
    """The line code that a cell has along this axis when the board is empty."""
    code = 0
    for digit in reversed(range(constants.DIGITS)):
        code *= constants.DIGIT_VALUES
        if board.cells[cell + neighbour_distance(digit) * step] == codes.WALL:
            code += constants.WALL_DIGIT
    return code


def pattern_of(code: int, player: int, longest_capture: int, exact_line: bool) -> int:
    """The pattern of this player's stone on a point with this line code."""
    letters = ".xo#" if player == 1 else ".ox#"
    neighbours = ""
    for _ in range(constants.DIGITS):
        code, digit = divmod(code, constants.DIGIT_VALUES)
        neighbours += letters[digit]
    behind, ahead = neighbours[: constants.REACH][::-1], neighbours[constants.REACH :]
    return _pattern_between(behind, ahead, longest_capture, exact_line)


@cache
def _pattern_between(behind: str, ahead: str, longest_capture: int, exact_line: bool) -> int:
    """Each side reads outwards from the stone: `x` its own colour, `o` the enemy, `#` a wall."""
    pattern = _row_pattern(_unblocked(behind)[::-1] + "X" + _unblocked(ahead), exact_line)
    for length in range(2, longest_capture + 1):
        for side in (behind, ahead):
            if side.startswith("o" * length + "x"):
                pattern += length * (CAPTURED_STONE + CAPTURED_STONE_WORTH)
            elif side.startswith("o" * length + "."):
                pattern += CAPTURE_THREAT + CAPTURE_THREAT_WORTH
    back, front = behind.lstrip("x"), ahead.lstrip("x")
    run = constants.DIGITS + 1 - len(back) - len(front)
    if 2 <= run <= longest_capture and back[0] + front[0] in (".o", "o."):
        pattern += EXPOSURE
    return pattern


def _unblocked(side: str) -> str:
    return side.replace("#", "o").partition("o")[0]


@cache
def _row_pattern(row: str, exact_line: bool) -> int:
    """The fives, fours and threes of the stone `X`, in a row of its own stones and empty cells."""
    stones_from = {}  # by where each possible five starts
    for start in range(len(row) - LINE + 1):
        end = start + LINE
        too_long = exact_line and (row[:start].endswith("x") or row[end:].startswith("x"))
        if "X" in row[start:end] and not too_long:
            stones_from[start] = LINE - row.count(".", start, end)
    if not stones_from:
        return 0
    stones = max(stones_from.values())
    fullest = [start for start in stones_from if stones_from[start] == stones]
    if stones == LINE:
        return FIVE + CLOSED_WORTH[stones]
    if stones == 4:
        gaps = {row.index(".", start) for start in fullest}
        if len(gaps) > 1:
            return FOUR + OPEN_FOUR + OPEN_WORTH[stones]
        return FOUR + CLOSED_WORTH[stones]
    # Stones are open if they can slide along one cell and lose none.
    if not any(start + 1 in fullest and row[start] == "." for start in fullest):
        return CLOSED_WORTH[stones]
    return OPEN_WORTH[stones] + (OPEN_THREE if stones == 3 else 0)
