"""What was played from a position, and how it went for the player who chose it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stonecli.collection.codes import OUTCOME_COUNT
from stonecli.collection.find import NextTurn
from stonecli.collection.position import BadPosition, play_position
from stonecli.referee.score import Score, total
from stonecli.rules.codes import NO_TURN
from stonecli.rules.game import Game
from stonecli.rules.packed import unpack, unpack_turn
from stonecli.rules.symmetry import Symmetries, symmetries_of
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules


class Continuation(NamedTuple):
    """A turn played from the position, and its score for the player who chose it."""

    turn: Turn | None  # None for the games that stop at the position
    equals: list[Turn]  # its images, where the position is symmetrical; they are counted with it
    score: Score


class Opening(NamedTuple):
    """The position in one rule set, and its continuations, most played first."""

    game: Game
    branches: list[Continuation]

    @property
    def score(self) -> Score:
        return total(*(branch.score for branch in self.branches))


def openings(
    next_turns: dict[Rules, Counter[NextTurn]], position: str, exact: bool
) -> list[Opening]:
    """An Opening for each rule set in which a game reached the position, the largest first.

    Games that differ only in lettering or in the colour that starts are counted together, and are
    shown as most of them are.
    """
    merged: dict[object, tuple[Game, Counter[NextTurn]]] = {}
    for rules in sorted(next_turns, key=lambda rules: (-next_turns[rules].total(), repr(rules))):
        if next_turns[rules]:
            game = play_position(position, rules)
            key = rules.with_usual_names(), *game.history  # K10 is another point if I is a column
            _, counts = merged.setdefault(key, (game, Counter()))
            counts.update(next_turns[rules])
    found = [_opening(game, counts, exact) for game, counts in merged.values()]
    return sorted(found, key=lambda opening: -opening.score.games)


def refusals(rule_sets: Iterable[Rules], position: str) -> dict[Rules, str]:
    """Why the position cannot arise, for each of the rule sets in which it cannot."""
    reasons = {}
    for rules in sorted(rule_sets, key=repr):
        try:
            play_position(position, rules)
        except BadPosition as reason:
            reasons[rules] = str(reason)
    return reasons


def _opening(game: Game, next_turns: Counter[NextTurn], exact: bool) -> Opening:
    outcomes: defaultdict[int, list[int]] = defaultdict(lambda: [0] * OUTCOME_COUNT)
    for (turn, outcome), games in next_turns.items():
        outcomes[turn][outcome] += games
    symmetries = symmetries_of(game.rules.width, game.rules.height)
    unchanging = [0] if exact else _unchanging_symmetries(game, symmetries)
    images = {turn: {symmetries.turn_image(turn, way) for way in unchanging} for turn in outcomes}

    def listing_order(turn: int) -> tuple[bool, int, tuple[int, int, int]]:
        """Games that end here come last. Turns played equally often go by kind and lowest cell."""
        return turn == NO_TURN, -sum(outcomes[turn]), min(map(unpack, images[turn]))

    branches = []
    for turn in sorted(outcomes, key=listing_order):
        shown, *equals = sorted(map(_with_sorted_points, images[turn]), key=_rightmost_then_lowest)
        score = Score(*outcomes[turn])
        branches.append(Continuation(None if turn == NO_TURN else shown, equals, score))
    return Opening(game, branches)


def _with_sorted_points(turn: int) -> Turn:
    points, replaces = unpack_turn(turn)
    return Turn(tuple(sorted(points)), replaces)


def _rightmost_then_lowest(turn: Turn) -> list[tuple[int, int]]:
    """The order that gives Pente's openings their usual spelling: K10 L9 N10."""
    return sorted((-column, row) for column, row in turn.points)


def _unchanging_symmetries(game: Game, symmetries: Symmetries) -> list[int]:
    """The symmetries that take the position to itself."""
    stones = {point.cell: owner for point, owner in game.stones().items()}
    return [
        way
        for way in range(symmetries.count)
        if {symmetries.cell_image(cell, way): owner for cell, owner in stones.items()} == stones
    ]
