"""What was played from a position, and how it went for the player who chose it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from stonecli.collection.codes import ENDED
from stonecli.collection.facts import Shape, outcome_for, shape_of
from stonecli.collection.position import Unplayable, play_position
from stonecli.referee.score import Score, total
from stonecli.rules.game import Game
from stonecli.rules.packed import unpack_turn
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules


class Continuation(NamedTuple):
    turn: Turn | None  # None for the games that stop at the position
    equals: list[Turn]  # its images, where the position is symmetrical; they are counted with it
    score: Score


class Opening(NamedTuple):
    """The position in one rule set, and its branches, most played first."""

    game: Game
    branches: list[Continuation]

    @property
    def score(self) -> Score:
        return total(*(branch.score for branch in self.branches))


def openings(followed: dict[Rules, Counter[int]], position: str, exact: bool) -> list[Opening]:
    """One for each rule set in which a game reached the position, the largest first."""
    found = [
        _opening(play_position(position, rules), turns, exact)
        for rules, turns in sorted(followed.items(), key=lambda item: repr(item[0]))
        if turns
    ]
    return sorted(found, key=lambda opening: -opening.score.games)


def refusals(followed: dict[Rules, Counter[int]], position: str) -> dict[Rules, str]:
    """Why the position cannot arise, for each rule set met in which it cannot."""
    reasons = {}
    for rules in sorted(followed, key=repr):
        try:
            play_position(position, rules)
        except Unplayable as reason:
            reasons[rules] = str(reason)
    return reasons


def _opening(game: Game, followed: Counter[int], exact: bool) -> Opening:
    outcomes: defaultdict[int, list[int]] = defaultdict(lambda: [0] * 4)
    for entry, count in followed.items():
        outcomes[entry >> 3][outcome_for(game.to_move, entry & 7)] += count
    shape = shape_of(game.rules)
    symmetries = [0] if exact else _own_symmetries(game, shape)
    branches = []
    for turn in sorted(outcomes, key=lambda turn: (turn == ENDED, -sum(outcomes[turn]), turn)):
        images = {_in_order(shape.image(turn, symmetry)) for symmetry in symmetries}
        shown, *equals = sorted(images, key=_rightmost_then_lowest)
        branches.append(
            Continuation(None if turn == ENDED else shown, equals, Score(*outcomes[turn]))
        )
    return Opening(game, branches)


def _in_order(turn: int) -> Turn:
    points, replaces = unpack_turn(turn)
    return Turn(tuple(sorted(points)), replaces)


def _rightmost_then_lowest(turn: Turn) -> list[tuple[int, int]]:
    """The order that gives Pente's openings their usual spelling: K10 L9 N10."""
    return sorted((-column, row) for column, row in turn.points)


def _own_symmetries(game: Game, shape: Shape) -> list[int]:
    stones = {point.cell: owner for point, owner in game.stones().items()}
    return [
        symmetry
        for symmetry in range(shape.symmetries)
        if all(stones.get(shape.image(stone, symmetry)) == stones[stone] for stone in stones)
    ]
