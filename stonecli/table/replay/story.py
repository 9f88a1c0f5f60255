"""What there is to say at a place in a record. The text is not yet made safe for a terminal."""

from stonecli.notation.record import Record
from stonecli.notation.results import winner_of
from stonecli.notation.tags import is_three_question
from stonecli.problems import Problem
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.report.sentences import UNDECIDED
from stonecli.rules.turns import RESIGNATION
from stonecli.table.replay.cursor import Cursor, Variation

_TERMINATIONS = {"time": "on time"}


def match_round(record: Record) -> str | None:
    """The round's number as written, if the record is part of a Three Question match."""
    return (record.tag("Round") or "").strip() if is_three_question(record.tag("Match")) else None


def occasion(record: Record) -> str:
    """The event, round and date, as far as the tags give them."""
    in_match = match_round(record)
    parts = [f"Three Question, round {in_match}" if in_match else ""]
    parts += ((record.tag(name) or "").strip() for name in ("Event", "Date"))
    return ", ".join(part for part in parts if part.strip("?.-"))


def progress(cursor: Cursor) -> str:
    where = f"Turn {cursor.turn} of {cursor.last_turn}"
    if cursor.depth > 1:
        return f"{where}, variation {cursor.depth} deep"
    return f"{where}, in a variation" if cursor.depth else where


def last_turn(cursor: Cursor) -> str:
    """`Ana (Red) plays xc3!`"""
    if not cursor.turn:
        return "the empty board"
    rules, played = cursor.rules, cursor.game.history[-1]
    who = player_label(rules, cursor.record.players, played.player)
    if played.turn == RESIGNATION:
        return f"{who} resigns"
    told = f"{who} plays {rules.spell(played.turn)}{cursor.moves[cursor.turn - 1].marks}"
    if played.repeated and rules.stalemate:
        return f"{told} again"
    if played.captured:
        verb = "removing" if rules.poof else "capturing"
        return f"{told}, {verb} {' '.join(map(rules.spell, played.captured))}"
    return told


def remarks(cursor: Cursor) -> list[str]:
    """The record's comments on this turn, each as one paragraph, and the referee's notes."""
    comments = (" ".join(comment.split()) for comment in cursor.comments)
    notes = cursor.branch.notes.get(cursor.turn, [])
    return [*filter(None, comments), *(f"Note: {note.message}" for note in notes)]


def offer(cursor: Cursor, variation: Variation) -> str:
    """`a3+f3? instead of xd3`"""
    first = variation.line.moves[0] if variation.line.moves else None
    instead = f"{cursor.rules.spell(first.turn)}{first.marks}" if first else "a remark"
    return f"{instead} instead of {cursor.rules.spell(cursor.moves[variation.turn - 1].turn)}"


def faults(cursor: Cursor) -> list[Problem]:
    """Shown at the last legal turn."""
    return cursor.branch.verdict.problems if cursor.at_end else []


def fault_text(problem: Problem) -> str:
    return f"Invalid ({problem.code}): {problem.message}"


def hints(cursor: Cursor) -> list[str]:
    return [f"Hint: {problem.hint}." for problem in faults(cursor) if problem.hint]


def winner(cursor: Cursor) -> int | None:
    """Who has won by now: on the board or, at the end of a valid record, by its claim."""
    verdict = cursor.branch.verdict
    if not cursor.at_end:
        return None
    return winner_of(verdict.result) if verdict.valid else verdict.winner


def ending(cursor: Cursor) -> str:
    """How the line ends, once it has. Nothing where a fault cuts it short."""
    rules, record, outcome = cursor.rules, cursor.record, cursor.game.outcome
    if outcome:
        return _sentence(outcome_phrase(rules, record.players, outcome), outcome.winner)
    if not cursor.at_end or cursor.turn < len(cursor.moves):
        return ""
    if cursor.depth:
        return "The variation ends here."
    if not record.claimed:
        return "" if faults(cursor) else "The record ends here, with no result."
    if not record.termination:
        return f"{record.claimed} {UNDECIDED}."
    victor = winner_of(record.claimed)
    who = f"{player_label(rules, record.players, victor)} wins" if victor else "a draw"
    how = _TERMINATIONS.get(record.termination, f"by {record.termination}")
    return _sentence(f"{who} {how}", victor)


def exchange(cursor: Cursor) -> list[str]:
    """The question, the answer and the choice that follow a round of a match."""
    record = cursor.record
    if cursor.depth or not cursor.at_end or match_round(record) is None:
        return []
    victor = winner_of(cursor.branch.verdict.result)
    asker, loser = "The winner", "The loser"
    if victor:
        asker, loser = (
            record.players[player - 1] or cursor.rules.colour(player)
            for player in (victor, victor % 2 + 1)
        )
    question, answer, then = ((record.tag(t) or "").strip() for t in ("Question", "Answer", "Then"))
    choices = {"play": f"{loser} plays again.", "quit": f"{loser} quits the match."}
    if not victor:
        choices = {"play": "They play again.", "quit": "The match is quit."}
    lines = [
        f"{asker} asks: {question}" * bool(question),
        f"{loser} answers: {answer}" * bool(answer),
        choices.get(then.lower(), ""),
    ]
    return list(filter(None, lines))


def _sentence(phrase: str, starts_with_name: object) -> str:
    return f"{phrase if starts_with_name else phrase.capitalize()}."
