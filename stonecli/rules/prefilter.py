"""A quick look round a cell, to spare the board its full checks on most moves. It is compiled.

A glance decides nothing: it may see a chance where there is none, but never misses one. In C a
mispredicted branch costs more than thirty reads, and in Python every read is dear, so the two
look in different ways.
"""

from stonecli.rules.codes import CELLS, STRIDE

COMPILED = not __file__.endswith(".py")
AXES = [1, STRIDE, STRIDE + 1, STRIDE - 1]
assert sorted(AXES) == [1, 31, 32, 33]  # written as numbers below, so that the C has constants
# For each cell, the two next to it in each direction. Python reads a table faster than it adds.
AROUND = [
    [(cell + way * step, cell + 2 * way * step) for step in AXES for way in (1, -1)]
    for cell in range(0 if COMPILED else CELLS)
]
MAY_MAKE_LINE, MAY_CAPTURE = 1, 2


def chances(cells: list[int], cell: int, player: int, longest_capture: int) -> int:
    """What a stone of this player on this cell may do, as a sum of the MAY_ flags."""
    if COMPILED:
        if longest_capture:
            return _chances_for_two(cells, cell, player, longest_capture)
        return _chance_of_line(cells, cell, player)
    found = 0
    for near, far in AROUND[cell]:
        if cells[near] and cells[near] == cells[far]:
            step = near - cell
            owner, third = cells[near], cells[far + step]
            if owner != player:
                if longest_capture and (third == player or (third and longest_capture > 2)):
                    found |= MAY_CAPTURE
            elif third == player:
                if cells[cell - step] == player or cells[cell + 4 * step] == player:
                    found |= MAY_MAKE_LINE
            elif cells[cell - step] == player == cells[cell - 2 * step]:
                found |= MAY_MAKE_LINE
    return found


def _chances_for_two(cells: list[int], cell: int, player: int, longest_capture: int) -> int:
    """Players 1 and 2 are one bit of a cell each, so both are looked at together."""
    closer = player if longest_capture == 2 else 3
    fives = closed = 0
    for axis in range(4):
        step = 30 + axis if axis else 1
        next_on, next_back = cells[cell + step], cells[cell - step]
        ahead, behind = next_on & cells[cell + 2 * step], next_back & cells[cell - 2 * step]
        third_on, third_back = cells[cell + 3 * step], cells[cell - 3 * step]
        fives |= ahead & (behind | third_on & (next_back | cells[cell + 4 * step]))
        fives |= behind & third_back & (next_on | cells[cell - 4 * step])
        closed |= ahead & -(third_on & closer != 0) | behind & -(third_back & closer != 0)
    return (fives & player != 0) * MAY_MAKE_LINE + (closed & (3 - player) != 0) * MAY_CAPTURE


def _chance_of_line(cells: list[int], cell: int, player: int) -> int:
    """Each cell's content becomes a bit of its own, so this serves any number of players."""
    fives = 0
    for axis in range(4):
        step = 30 + axis if axis else 1
        next_on, next_back = 1 << cells[cell + step], 1 << cells[cell - step]
        ahead = next_on & 1 << cells[cell + 2 * step]
        behind = next_back & 1 << cells[cell - 2 * step]
        three_on = ahead & 1 << cells[cell + 3 * step]
        three_back = behind & 1 << cells[cell - 3 * step]
        fives |= ahead & behind | three_on & (next_back | 1 << cells[cell + 4 * step])
        fives |= three_back & (next_on | 1 << cells[cell - 4 * step])
    return (fives >> player & 1) * MAY_MAKE_LINE
