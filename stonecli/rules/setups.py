"""A position apart from the turns that led to it, and whether a game can start from it."""

from collections import Counter
from typing import NamedTuple

from stonecli.rules import codes
from stonecli.rules.board import Board
from stonecli.rules.refusals import off_board
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

MOST_CAPTURED = 99  # poofs can keep both players level past the goal, but never for so long
_DECIDED_BY = {
    codes.LINE: "has won with a line",
    codes.CAPTURES: "has won by captures",
    codes.LAST_STANDING: "is the last one left",
}


class Setup(NamedTuple):
    """All that decides how a game can go on. The tuples but `out` have an item for each seat."""

    stones: tuple[tuple[Point, ...], ...]
    to_move: int
    captured: tuple[int, ...]
    last_replaced: tuple[Point | None, ...]
    out: tuple[int, ...] = ()  # players who have resigned or lost by stalemate
    mid_turn: bool = False  # the mover has placed one stone of a Connect6 turn

    def owners(self) -> dict[Point, int]:
        """The owner of every occupied point."""
        return {point: player for player, own in enumerate(self.stones, 1) for point in own}

    def stones_in_first_turn(self, rules: Rules) -> int:
        """How many stones the player to move places."""
        if self.mid_turn:
            return 1
        has_begun = any(self.stones) or any(self.captured)
        return rules.turn_stones if has_begun else rules.first_turn_stones

    def order_of_play(self) -> list[int]:
        """The players who are still in, from the one to move."""
        seats = [*range(self.to_move, len(self.stones) + 1), *range(1, self.to_move)]
        return [seat for seat in seats if seat not in self.out]


def board_at(rules: Rules, setup: Setup) -> Board:
    """A board in this position, with no opening rule. ValueError if it is impossible or decided."""
    _check_players(rules, setup)
    _check_stones(rules, setup)
    _check_captured(rules, setup.captured)
    _check_last_replaced(rules, setup)
    board = Board(rules._replace(centre_first=False, tournament=False, arms=False))
    for player, point in enumerate(setup.last_replaced, 1):
        cells = [stone.cell for stone in setup.stones[player - 1]]
        replaced = point.cell if point else codes.NO_CELL
        board.set_up(player, cells, setup.captured[player - 1], replaced, player in setup.out)
    board.start(setup.to_move, setup.mid_turn)
    if board.ending == codes.FULL_BOARD:
        raise ValueError("the position is already decided: the board is full")
    if board.ending != codes.PLAYING:
        how = f"{rules.colour(board.winner)} {_DECIDED_BY[board.ending]}"
        raise ValueError(f"the position is already decided: {how}")
    return board


def _check_players(rules: Rules, setup: Setup) -> None:
    by_seat = setup.stones, setup.captured, setup.last_replaced
    seats = set(range(1, rules.players + 1))
    if {len(part) for part in by_seat} != {rules.players} or {setup.to_move, *setup.out} - seats:
        raise ValueError(f"the position is not for {rules.players} players")
    if setup.to_move in setup.out:
        raise ValueError(f"{rules.colour(setup.to_move)} is out, and so cannot be to move")
    if setup.mid_turn and not rules.split_turns:
        raise ValueError(f"a turn in {rules.title} is never half played")
    if setup.mid_turn and not setup.stones[setup.to_move - 1]:
        raise ValueError(f"{rules.colour(setup.to_move)} has no stone, so no turn is half played")


def _check_stones(rules: Rules, setup: Setup) -> None:
    for point, times in Counter(point for own in setup.stones for point in own).items():
        if not rules.contains(point):
            raise ValueError(off_board(rules, point)[0])
        if times > 1:
            raise ValueError(f"the position has more than one stone on {rules.spell(point)}")


def capture_counts(rules: Rules) -> list[int]:
    """The numbers of stones that one player's captures can add up to, in order."""
    return [0, *range(2, MOST_CAPTURED + 1, 2 if rules.captures_only_pairs else 1)]


def _check_captured(rules: Rules, captured: tuple[int, ...]) -> None:
    if any(captured) and not rules.longest_capture:
        raise ValueError(f"stones are never captured in {rules.title}")
    for count in captured:
        if count not in capture_counts(rules):
            raise ValueError(
                f"captures in {rules.title} cannot add up to {count}; count stones, not pairs"
            )
    if min(captured) >= rules.capture_goal > 0 and not rules.poof:
        raise ValueError(f"only one player can have captured {rules.capture_goal} stones")


def _check_last_replaced(rules: Rules, setup: Setup) -> None:
    owners, moved_last = setup.owners(), setup.order_of_play()[-1]
    for player, point in enumerate(setup.last_replaced, 1):
        if point is None:
            continue
        if not rules.replacing:
            raise ValueError(f"stones are never replaced in {rules.title}")
        claim = f"{rules.colour(player)} cannot have last replaced {rules.spell(point)}"
        if point not in owners:
            raise ValueError(f"{claim}: there is no stone there")
        if player == moved_last and owners[point] != player:
            raise ValueError(f"{claim}: it is {rules.colour(owners[point])}'s, with no turn since")
