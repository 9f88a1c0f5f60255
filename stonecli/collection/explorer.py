"""The opening explorer: what was played from a position, and how it went, as text, JSON or CSV."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stonecli.collection.codes import OUTCOME_COUNT
from stonecli.collection.find import NextTurn
from stonecli.collection.query import BadPosition, play_position
from stonecli.collection.tables import (
    SCORE_FIELDS,
    SCORE_HEADINGS,
    aligned,
    csv_text,
    percent,
    rules_fields,
    rules_label,
    score_cells,
    score_fields,
)
from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines
from stonecli.referee.score import Score, total
from stonecli.rules.codes import NO_TURN
from stonecli.rules.game import Game
from stonecli.rules.packed import unpack, unpack_turn
from stonecli.rules.symmetry import Symmetries, symmetries_of
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules
from stonecli.words import counted

_MOST_LABELLED = 9  # a label on the board is one digit
_CSV_HEADING = ("game", "size", "players", "stalemate", "to_move", "turn", "equals", *SCORE_FIELDS)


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


def openings_text(openings: list[Opening], colour: bool) -> str:
    """For each rule set, the board and a table of the turns played from it."""
    return "\n".join("\n".join(_lines(opening, colour)) + "\n" for opening in openings)


def openings_json(openings: list[Opening]) -> str:
    """A line with one JSON object for each rule set."""
    lines = []
    for opening in openings:
        turns = [_turn_fields(branch, opening.game.rules) for branch in opening.branches]
        fields = _position_fields(opening) | score_fields(opening.score)
        fields |= {"columns": opening.game.rules.lettering, "next": turns}
        lines.append(json.dumps(fields) + "\n")
    return "".join(lines)


def openings_csv(openings: list[Opening]) -> str:
    """One table, with a row for each turn in each rule set."""
    rows: list[Iterable[object]] = [_CSV_HEADING]
    for opening in openings:
        rules = opening.game.rules
        for branch in opening.branches:
            fields = _position_fields(opening) | _turn_fields(branch, rules)
            fields["equals"] = " ".join(map(rules.spell, branch.equals))
            rows.append([fields[name] for name in _CSV_HEADING])
    return csv_text(rows)


def _position_fields(opening: Opening) -> dict[str, object]:
    return rules_fields(opening.game.rules) | {"to_move": opening.game.to_move}


def _turn_fields(branch: Continuation, rules: Rules) -> dict[str, object]:
    return {
        "turn": None if branch.turn is None else rules.spell(branch.turn),
        "equals": [rules.spell(turn) for turn in branch.equals],
        **score_fields(branch.score),
    }


def _lines(opening: Opening, colour: bool) -> list[str]:
    game = opening.game
    mover = game.rules.colour(game.to_move)
    state = "the game is over" if game.outcome else f"{mover} to move"
    footnote = f"Results are {mover}'s."
    if any(branch.equals for branch in opening.branches):
        footnote += " The position is symmetrical, so a turn and its images count as one."
    return [
        f"{rules_label(game.rules)}: {counted(opening.score.games, 'game')}, {state}.",
        "",
        *board_lines(Scene.of(game), colour, _board_labels(opening)),
        "",
        *_table(opening),
        footnote,
    ]


def _table(opening: Opening) -> list[str]:
    rows = [["", "Turn", "Share", *SCORE_HEADINGS]]
    total = opening.score
    for rank, branch in enumerate(opening.branches, 1):
        label = str(rank) if _labelled_points(rank, branch) else ""
        turn = "(ends here)" if branch.turn is None else opening.game.rules.spell(branch.turn)
        share = percent(branch.score.games / total.games)
        rows.append([label, turn, share, *score_cells(branch.score)])
    if len(opening.branches) > 1:
        rows.append(["", "All", "", *score_cells(total)])
    return aligned(rows, text_column=1)


def _board_labels(opening: Opening) -> dict[Point, str]:
    """The points of the most played turns, each with the rank of the first turn that has it."""
    labels: dict[Point, str] = {}
    for rank, branch in enumerate(opening.branches, 1):
        for point in _labelled_points(rank, branch):
            labels.setdefault(point, str(rank))
    return labels


def _labelled_points(rank: int, branch: Continuation) -> tuple[Point, ...]:
    return branch.turn.points if branch.turn and rank <= _MOST_LABELLED else ()
