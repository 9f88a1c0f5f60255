"""Says a verdict in one sentence."""

from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import outcome_phrase
from stonecli.rules.game import Game
from stonecli.words import counted, printable

UNDECIDED = "claimed, not decided on the board"


def sentence(verdict: Verdict) -> str:
    """The verdict as in `valid Pente game: no result after 12 turns.`, safe to print."""
    game = verdict.game
    problem, notes = verdict.problems[0].code if verdict.problems else None, len(verdict.notes)
    if game is None:
        return f"{subject('record', problem, notes)}."
    kind = f"{game.rules.title} game"
    return printable(f"{subject(kind, problem, notes)}: {_what_happened(verdict, game)}.")


def subject(kind: str, problem: str | None, notes: int) -> str:
    """`invalid Pente game (occupied)`, or `valid Pente game`, which then admits to any notes."""
    if problem:
        return f"invalid {kind} ({problem})"
    return f"valid {kind}, with {counted(notes, 'note')}" if notes else f"valid {kind}"


def _what_happened(verdict: Verdict, game: Game) -> str:
    record = verdict.record
    turns = counted(verdict.turns, "turn" if verdict.valid else "legal turn")
    if game.outcome:
        return f"{outcome_phrase(game.rules, record.players, game.outcome)} after {turns}"
    if not verdict.valid:
        return turns
    if record.claimed:
        reason = f" ({record.termination})" if record.termination else ""
        return f"{record.claimed}{reason} {UNDECIDED} after {turns}"
    return f"no result after {turns}"
