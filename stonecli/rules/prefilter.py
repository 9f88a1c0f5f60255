"""A quick look round a new stone, which spares the board its full checks on most moves.

The prefilter decides nothing. It may say yes where there is no win or capture, but never says no
where there is one.

It never branches on what a cell holds, because a mispredicted branch costs more than all its
reads together. To ask who owns some cells, it takes their bitwise and: that is a player's number
if they are all that player's, and one empty cell or wall among stones makes it 0.
"""

from stonecli.rules import codes


def may_win_or_capture(cells: list[int], cell: int, player: int, longest_capture: int) -> bool:
    """Whether this player's stone on this cell might complete a line or trap enemy stones."""
    # Each axis is named, and not looped over, so that every offset is a constant in the C.
    line_owners = (
        _owners_of_four(cells, cell, codes.ACROSS)
        | _owners_of_four(cells, cell, codes.UP)
        | _owners_of_four(cells, cell, codes.RISING)
        | _owners_of_four(cells, cell, codes.FALLING)
    )
    may_win = line_owners & player == player
    if not longest_capture:
        return may_win
    enemy = 3 - player
    # What must stand beyond two enemy stones: our own, or a third where three can be taken.
    beyond = player if longest_capture == 2 else player | enemy
    pair_owners = (
        _owners_of_closed_pairs(cells, cell, codes.ACROSS, beyond)
        | _owners_of_closed_pairs(cells, cell, codes.UP, beyond)
        | _owners_of_closed_pairs(cells, cell, codes.RISING, beyond)
        | _owners_of_closed_pairs(cells, cell, codes.FALLING, beyond)
    )
    return may_win | (pair_owners & enemy == enemy)


def _owners_of_four(cells: list[int], cell: int, step: int) -> int:
    """Who holds the other four cells of any row of five through this cell, along one axis."""
    one_ahead, one_behind = cells[cell + step], cells[cell - step]
    two_ahead = one_ahead & cells[cell + 2 * step]
    two_behind = one_behind & cells[cell - 2 * step]
    three_ahead = two_ahead & cells[cell + 3 * step]
    three_behind = two_behind & cells[cell - 3 * step]
    return (
        (two_ahead & two_behind)
        | (three_ahead & (one_behind | cells[cell + 4 * step]))
        | (three_behind & (one_ahead | cells[cell - 4 * step]))
    )


def _owners_of_closed_pairs(cells: list[int], cell: int, step: int, beyond: int) -> int:
    """Who holds a pair next to this cell, along one axis, with a stone of `beyond` after it."""
    pair_ahead = cells[cell + step] & cells[cell + 2 * step]
    pair_behind = cells[cell - step] & cells[cell - 2 * step]
    closed_ahead = cells[cell + 3 * step] & beyond != 0
    closed_behind = cells[cell - 3 * step] & beyond != 0
    return pair_ahead * closed_ahead | pair_behind * closed_behind
