"""How the table speaks of its people, of what it is waiting for, and of what happened."""

from collections.abc import Sequence

from stonecli.play.session import Ending, Session, Stage, Step
from stonecli.referee.three_question import ROUNDS
from stonecli.rules import swap
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal import phrases


def title(sitting: Session) -> str:
    if sitting.round:
        return f"Three Question, round {sitting.round} of {ROUNDS}"
    return sitting.rules.title


def options_in_force(rules: Rules) -> list[str]:
    """Those that a player might not expect."""
    switches = {
        "no stalemate rule": rules.replacing and not rules.stalemate,
        "repetition draws": rules.repetition,
        "tournament rule": rules.tournament,
    }
    return [name for name, on in switches.items() if on]


def name(sitting: Session, person: int) -> str:
    return sitting.people[person].name or sitting.rules.colour(sitting.seat_of(person))


def label(sitting: Session, person: int) -> str:
    """`Ana (Red)`, or `Red`; or `Ana` while nobody has a colour yet."""
    if sitting.opening:
        return name(sitting, person)
    return phrases.label(sitting.rules, sitting.names, sitting.seat_of(person))


def how_to_type(rules: Rules, stones: int | None = None) -> str:
    """For a turn of so many stones, or for the game's usual turn."""
    first = rules.centre
    if not rules.replacing and (stones or rules.turn_stones) == 1:
        return f"Type a point, such as {rules.spell(first)}."
    pair = rules.spell(Turn((Point(first.column - 1, first.row - 1), first)))
    if rules.replacing:
        return f"Type {pair} to place, or x{rules.spell(first)} to replace."
    return f"Type two points, such as {pair}."


def turn_request(sitting: Session) -> str:
    rules, game, who = sitting.rules, sitting.game, label(sitting, sitting.actor)
    if opening := sitting.opening:
        colour, left = rules.colour(game.to_move), opening.stones_left
        return f"{who}, place a {colour} stone ({left} to go, then a colour is chosen)."
    if rules.centre_first and not game.history:
        return f"{who} to move: the first stone goes on {rules.spell(rules.centre)}."
    if game.stones_left == 2:
        may_replace = rules.replacing and game.history
        return f"{who} to move: place two stones{', or replace one' if may_replace else ''}."
    if len(game.history) == 2 and rules.closed_to_third_stone():
        return f"{who} to move: this stone must keep away from the centre."
    return f"{who} to move."


def result(sitting: Session) -> str:
    """How a decided game ended."""
    outcome, ending = sitting.game.outcome, sitting.ending
    how = outcome.how if outcome else ending.termination if ending else None
    return phrases.result(sitting.rules, sitting.names, sitting.winner, how)


def last_step(sitting: Session) -> str:
    """What the latest turn or swap choice did."""
    rules, step = sitting.rules, sitting.steps[-1]
    who = name(sitting, step.person)
    if step.deed == swap.MORE:
        return f"{who} will place two more stones."
    if not isinstance(step.deed, Turn):
        return f"{who} takes {rules.colour(sitting.seat_of(step.person))}."
    played = sitting.game.history[-1]
    text = f"{who} {phrases.deed(rules, played)}."
    if played.occurrence >= 3 and not sitting.decided:
        return f"{text} This position has stood {played.occurrence} times: a draw, perhaps?"
    return text


def step_name(rules: Rules, step: Step) -> str:
    if isinstance(step.deed, Turn):
        return rules.spell(step.deed) if step.deed.points else "the resignation"
    if isinstance(step.deed, Ending):
        return (
            "the draw" if step.deed.winner is None else f"the {step.deed.termination or 'result'}"
        )
    return {Stage.QUESTION: "the question", Stage.ANSWER: "the answer"}.get(
        step.stage, "the choice"
    )


def transcript(rounds: Sequence[Session]) -> list[str]:
    """A Three Question match so far."""
    lines = []
    for sitting in (sitting for sitting in rounds if sitting.decided):
        lines.append(f"Round {sitting.round}: {result(sitting)}")
        winner = sitting.person_in(sitting.winner or 1)
        people = (name(sitting, winner), name(sitting, 1 - winner)) if sitting.winner else None
        said = map(sitting.said, (Stage.QUESTION, Stage.ANSWER, Stage.THEN))
        lines += (f"  {line}" for line in phrases.exchange(people, *said))
    return lines
