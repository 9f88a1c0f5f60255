"""Says a verdict in one sentence."""

from functools import lru_cache

from stonecli.notation.tags import player_name
from stonecli.referee.summary import Summary, summary_of
from stonecli.referee.verdict import Verdict, outcome_phrase
from stonecli.rules.codes import ENDING_NAMES, PLAYING
from stonecli.rules.game import Outcome
from stonecli.rules.variants import Rules
from stonecli.words import counted, printable

UNDECIDED = "claimed, not decided on the board"


def sentence(verdict: Verdict) -> str:
    """The verdict as in `valid Pente game: no result after 12 turns.`, safe to print."""
    problem = verdict.problems[0].code if verdict.problems else None
    return sentence_of(summary_of("", 0, verdict, with_turns=False), problem, len(verdict.notes))


def sentence_of(summary: Summary, problem: str | None = None, notes: int = 0) -> str:
    """The same, from a Summary, the code of the first problem and the number of notes."""
    rules = summary.tags.rules
    if rules is None:
        return f"{subject('record', problem, notes)}."
    return f"{subject(f'{rules.title} game', problem, notes)}: {_what_happened(summary, rules)}."


def subject(kind: str, problem: str | None, notes: int) -> str:
    """`invalid Pente game (occupied)`, or `valid Pente game`, which then admits to any notes."""
    if problem:
        return f"invalid {kind} ({problem})"
    return f"valid {kind}, with {counted(notes, 'note')}" if notes else f"valid {kind}"


def _what_happened(summary: Summary, rules: Rules) -> str:
    turns = counted(summary.turn_count, "turn" if summary.valid else "legal turn")
    if summary.tags.start_position:
        turns += " from a position"
    if summary.ending != PLAYING:
        name = summary.name(summary.winner)
        return f"{_outcome(rules, name, summary.winner, summary.ending)} after {turns}"
    if not summary.valid:
        return turns
    if claimed := summary.tags.claimed:
        reason = f" ({summary.tags.termination})" if summary.tags.termination else ""
        return f"{claimed}{reason} {UNDECIDED} after {turns}"
    return f"no result after {turns}"


@lru_cache(maxsize=4096)
def _outcome(rules: Rules, name: bytes, winner: int, ending: int) -> str:
    names = [player_name(name.decode())] * winner  # only the winner's is used
    return printable(outcome_phrase(rules, names, Outcome(winner or None, ENDING_NAMES[ending])))
