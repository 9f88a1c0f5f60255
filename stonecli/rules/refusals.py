"""Why a turn was refused, in words."""

from collections.abc import Sequence

from stonecli.rules import codes
from stonecli.rules.turns import COLUMN_I, COLUMNS, Played, Point, Turn
from stonecli.rules.variants import ARM_REACH, BOX_REACH, Rules

Explanation = tuple[str, str | None]  # the reason, and a hint where one helps


def explain(
    refusal: int,
    rules: Rules,
    history: Sequence[Played],
    mover: int,
    turn: Turn,
    at: Point | None,
    owner: int,
) -> Explanation:
    """Words the board's refusal of a turn. `at` is any point at fault, and `owner` its, or 0."""
    if refusal == codes.AFTER_END:
        return f"the game ended at turn {len(history)}", None
    if refusal == codes.WRONG_TURN or at is None:
        return _wrong_turn(rules, turn), None
    if refusal == codes.OFF_BOARD:
        return off_board(rules, at)
    if refusal == codes.OPENING:
        return _opening(rules, history)
    name = rules.spell(at)
    if refusal == codes.SHORT_TURN:
        if rules.split_turns and not history:
            return "the position has one stone left to play in this turn", None
        if rules.split_turns:
            return "the turn before has only one of its two stones", None
        return f"{name} is one stone, and a turn places two unless the first one wins", None
    since = _since(rules, history, at)
    if refusal == codes.NOT_OPPONENT:
        if owner:
            return f"{name} has been {rules.colour(mover)}'s own stone since {since}", None
        return f"{name} is empty, so there is no stone to replace", None
    if not owner:
        return f"both stones are on {name}", None
    hint = f"to replace it, the whole turn is x{name}"
    return (
        f"{name} has held a {rules.colour(owner)} stone since {since}",
        hint if rules.replacing and owner != mover else None,
    )


def _since(rules: Rules, history: Sequence[Played], point: Point) -> str:
    """When the stone now on this point was put there."""
    for number in range(len(history), 0, -1):
        played = history[number - 1]
        if point in played.turn.points and not (played.repeated and rules.stalemate):
            return f"turn {number}"
    return "the start"


def _wrong_turn(rules: Rules, turn: Turn) -> str:
    if turn.replaces and rules.replacing:
        return "a replacement is the whole turn, and takes one stone"
    if turn.replaces:
        return f"stones are never replaced in {rules.title}"
    if not turn.points:
        return "a resignation ends a two-player game, so it is a result and not a turn"
    if rules.turn_stones == 1:
        return f"a turn in {rules.title} is one stone"
    if len(turn.points) > 2:
        return f"a turn in {rules.title} is at most two stones"
    return f"the first turn in {rules.title} is one stone"


def off_board(rules: Rules, point: Point) -> Explanation:
    """Why no stone can stand on this point."""
    name = rules.spell(point)
    if point.column == COLUMN_I and rules.width > COLUMNS.index("J"):
        return (
            f"{name} is off the board: there is no column I",
            "columns skip I, so H and J are neighbours; if yours include it, give --columns with-i",
        )
    first, last = rules.spell(Point(0, 0)), rules.spell(Point(rules.width - 1, rules.height - 1))
    extent = f"{name} is off the {rules.width}x{rules.height} board ({first} to {last})"
    return (f"{extent}, and there is no column I" if point.column == COLUMN_I else extent), None


def _opening(rules: Rules, history: Sequence[Played]) -> Explanation:
    centre = rules.spell(rules.centre)
    if not history:
        return f"the first stone belongs on the centre, {centre}", None
    closed = f"the third stone must be more than {BOX_REACH} points from {centre}"
    if rules.arms:
        return f"{closed}, and more than {ARM_REACH} straight across, up or down", None
    return f"{closed} under the tournament rule", None
