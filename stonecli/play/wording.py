"""The sentences about a game in play that line mode and the full screen share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from stonecli.play.session import Ending, Phase, Session, SessionStep, opponent
from stonecli.referee.three_question import ROUNDS
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.wording import (
    listed,
    question_lines,
    result_sentence,
    seat_label,
    turn_phrase,
)

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat

_MOST_STEPS_NAMED = 6
_MOST_THREATS_NAMED = 6  # of one kind, for one player
_REPEATS_TO_SUGGEST_DRAW = 3
_REPLY_NAMES = {Phase.QUESTION: "the question", Phase.ANSWER: "the answer"}


def title(session: Session) -> str:
    if session.in_match:
        return f"Three Question, round {session.match_round} of {ROUNDS}"
    return session.rules.title


def score(session: Session, wins: Sequence[int]) -> str:
    """`Score: Ana 2, Ben 1`, given each person's wins. Empty before the first rematch."""
    counts = (f"{name(session, person)} {count}" for person, count in enumerate(wins))
    return f"Score: {', '.join(counts)}" if wins else ""


def name(session: Session, person: int) -> str:
    """`Ana`, or `Red` for a person without a name."""
    return session.people[person].name or session.rules.colour(session.seat_of(person))


def label(session: Session, person: int) -> str:
    """`Ana (Red)`, or `Red`; or `Ana` while nobody has a colour yet."""
    if session.swap_opening:
        return name(session, person)
    return seat_label(session.rules, session.names_by_seat, session.seat_of(person))


def result(session: Session) -> str:
    """Says how a decided game ended."""
    how = None
    if outcome := session.game.outcome:
        how = outcome.how
    elif ending := session.ending:
        how = ending.termination
    names = session.names_by_seat
    if sum(person.level is None for person in session.people) == 1 and not session.in_match:
        names = [person.name if person.level else "You" for person in session.people_by_seat]
    return result_sentence(session.rules, names, session.winner, how)


def last_step(session: Session) -> str:
    """Says what the latest turn or swap choice did."""
    rules, step = session.rules, session.steps[-1]
    who = name(session, step.person)
    if step.action == swap.MORE:
        return f"{who} will place two more stones."
    if not isinstance(step.action, Turn):
        return f"{who} takes {rules.colour(session.seat_of(step.person))}."
    played = session.game.history[-1]
    text = f"{who} {turn_phrase(rules, played)}."
    if played.occurrence >= _REPEATS_TO_SUGGEST_DRAW and not session.decided:
        return f"{text} This position has stood {played.occurrence} times: a draw, perhaps?"
    return text


def step_names(rules: Rules, steps: Sequence[SessionStep]) -> str:
    """Names the steps that were undone or redone: `K10 and the resignation`."""
    if len(steps) > _MOST_STEPS_NAMED:
        return f"{len(steps)} turns"
    return listed([_step_name(rules, step) for step in steps])


def _step_name(rules: Rules, step: SessionStep) -> str:
    action = step.action
    if isinstance(action, Turn):
        return "the resignation" if action == RESIGNATION else rules.spell(action)
    if isinstance(action, Ending):
        return "the draw" if action.winner is None else f"the {action.termination or 'result'}"
    return _REPLY_NAMES.get(step.phase, "the choice")


def threat_summary(rules: Rules, threats: Sequence["Threat"]) -> str:
    """One sentence that lists the threats by player and kind."""
    points_by_threat = defaultdict(list)
    for threat in threats:
        points_by_threat[rules.colour(threat.player), threat.kind].append(rules.spell(threat.point))
    parts = []
    for (colour, kind), points in points_by_threat.items():
        if (unnamed := len(points) - _MOST_THREATS_NAMED) > 1:
            points[_MOST_THREATS_NAMED:] = [f"{unnamed} more"]
        parts.append(f"{colour} {kind} at {listed(points)}")
    return f"Threats: {'; '.join(parts) or 'none'}."


def transcript(rounds: Sequence[Session]) -> list[str]:
    """A line for each decided round of a match, with what was said after it indented below."""
    lines = []
    for session in rounds:
        if session.decided:
            lines.append(f"Round {session.match_round}: {result(session)}")
            lines += (f"  {line}" for line in questions(session))
    return lines


def questions(session: Session) -> list[str]:
    """What has been asked, answered and chosen since this round ended."""
    winner_and_loser = None
    if session.winner:
        winner = session.person_in(session.winner)
        winner_and_loser = name(session, winner), name(session, opponent(winner))
    return question_lines(
        winner_and_loser,
        question=session.reply(Phase.QUESTION),
        answer=session.reply(Phase.ANSWER),
        choice=session.reply(Phase.PLAY_OR_QUIT),
    )
