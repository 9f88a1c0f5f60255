"""What a stone would do along one line, given the four cells on each side of it.

A line is a 16-bit code, two bits a neighbour: empty, player 1, player 2 or wall. Its shape is
a row of counters packed in one integer, so that adding shapes adds every counter at once.
"""

from functools import cache

# Where each counter starts. The first four are wide enough to total a whole board.
WORTH_BITS = (1 << 20) - 1
FIVE = 1 << 20
OPEN_FOUR = 1 << 29
TAKEN = 1 << 38  # stones captured
FOUR = 1 << 48
OPEN_THREE = 1 << 51
TRAP = 1 << 54  # threatens a capture
EXPOSED = 1 << 58  # leaves its own run open to capture
FIVES = OPEN_FOUR - FIVE
OPEN_FOURS = TAKEN - OPEN_FOUR
TAKINGS = FOUR - TAKEN
FOURS = OPEN_THREE - FOUR
OPEN_THREES = TRAP - OPEN_THREE
TRAPS = EXPOSED - TRAP
EXPOSURES = 7 * EXPOSED

REACH = 4
BLOCKED = 3
# By the stones that one window would hold: the worth when it is closed, and when it is open.
WORTHS = ((0, 0), (0, 0), (1, 3), (5, 12), (20, 50), (80, 80))
TAKING_WORTH = 26  # a stone
TRAP_WORTH = 7


def shape(code: int, player: int, longest_capture: int, exact: bool) -> int:
    """The counters for a stone of this player in the middle of this line."""
    letters = ".xo#" if player == 1 else ".ox#"
    cells = "".join([letters[code >> shift & 3] for shift in range(0, 4 * REACH, 2)])
    return _shape(cells[:REACH][::-1], cells[REACH:], longest_capture, exact)


@cache
def _shape(behind: str, ahead: str, longest_capture: int, exact: bool) -> int:
    """Each side reads outwards from the stone: `x` its own colour, `o` the enemy, `#` a wall."""
    total = _row_shape(_open_part(behind)[::-1] + "X" + _open_part(ahead), exact)
    for length in range(2, longest_capture + 1):
        for side in (behind, ahead):
            if side.startswith("o" * length + "x"):
                total += length * (TAKEN + TAKING_WORTH)
            elif side.startswith("o" * length + "."):
                total += TRAP + TRAP_WORTH
    back, front = behind.lstrip("x"), ahead.lstrip("x")
    run = 2 * REACH + 1 - len(back) - len(front)
    if 2 <= run <= longest_capture and back[0] + front[0] in (".o", "o."):
        total += EXPOSED
    return total


def _open_part(side: str) -> str:
    return side.replace("#", "o").partition("o")[0]


@cache
def _row_shape(row: str, exact: bool) -> int:
    """The line counters of the stone X in a row of empty cells and its own stones."""
    starts = [start for start in range(len(row) - 4) if "X" in row[start : start + 5]]
    if exact:
        starts = [s for s in starts if "x" not in row[max(s - 1, 0) : s] + row[s + 5 : s + 6]]
    if not starts:
        return 0
    stones = 5 - min(row.count(".", start, start + 5) for start in starts)
    best = [start for start in starts if row.count(".", start, start + 5) == 5 - stones]
    if stones == 5:
        return FIVE + WORTHS[5][0]
    if stones == 4:
        is_open = len({row.index(".", start) for start in best}) > 1
        return FOUR + OPEN_FOUR * is_open + WORTHS[4][is_open]
    is_open = any(start + 1 in best and row[start] == "." for start in best)
    return OPEN_THREE * (is_open and stones == 3) + WORTHS[stones][is_open]
