"""Says a verdict in one sentence."""

from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import outcome_phrase
from stonecli.rules.game import Game
from stonecli.words import counted, printable

UNDECIDED = "claimed, not decided on the board"


def sentence(verdict: Verdict) -> str:
    """The verdict as in `valid Pente game: no result after 12 turns.`, safe to print."""
    game = verdict.game
    if game is None:
        return f"invalid record ({verdict.problems[0].code})."
    if verdict.valid:
        subject = f"valid {game.rules.title} game"
    else:
        subject = f"invalid {game.rules.title} game ({verdict.problems[0].code})"
    return printable(f"{subject}: {_what_happened(verdict, game)}.")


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
