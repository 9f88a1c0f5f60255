"""A verdict in one sentence."""

from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import outcome_phrase
from stonecli.words import counted, printable

UNDECIDED = "claimed, not decided on the board"


def sentence(verdict: Verdict) -> str:
    record, game = verdict.record, verdict.game
    if game is None:
        return f"invalid record ({verdict.problems[0].code})."
    turns = counted(verdict.turns, "turn" if verdict.valid else "legal turn")
    if game.outcome:
        story = f"{outcome_phrase(game.rules, record.players, game.outcome)} after {turns}"
    elif not verdict.valid:
        story = turns
    elif record.claimed:
        why = f" ({record.termination})" if record.termination else ""
        story = f"{record.claimed}{why} {UNDECIDED} after {turns}"
    else:
        story = f"no result after {turns}"
    if verdict.valid:
        return printable(f"valid {game.rules.title} game: {story}.")
    return printable(f"invalid {game.rules.title} game ({verdict.problems[0].code}): {story}.")
