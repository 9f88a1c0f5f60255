"""What there is to say at a place in a record. The text is not yet made safe for a terminal."""

from stonecli.notation.record import Record
from stonecli.notation.results import winner_of
from stonecli.notation.tags import is_three_question
from stonecli.problems import Problem
from stonecli.replay.cursor import Cursor, Variation
from stonecli.report.sentences import UNDECIDED
from stonecli.terminal import phrases


def match_round(record: Record) -> str | None:
    """The round's number as written, if the record is part of a Three Question match."""
    return (record.tag("Round") or "").strip() if is_three_question(record.tag("Match")) else None


def occasion(record: Record) -> str:
    """The round, date and event, as far as the tags give them. The last is the first to be cut."""
    in_match = match_round(record)
    parts = [f"Three Question, round {in_match}" if in_match else ""]
    parts += ((record.tag(name) or "").strip() for name in ("Date", "Event"))
    return ", ".join(part for part in parts if part.strip("?.-"))


def progress(cursor: Cursor) -> str:
    where = f"Turn {cursor.turn} of {cursor.last_turn}"
    if cursor.depth > 1:
        return f"{where}, variation {cursor.depth} deep"
    return f"{where}, in a variation" if cursor.depth else where


def last_turn(cursor: Cursor) -> str:
    """`Ana (Red) played xc3!`"""
    if not cursor.turn:
        return "the empty board"
    rules, played = cursor.rules, cursor.game.history[-1]
    who = phrases.label(rules, cursor.record.players, played.player)
    return f"{who} {phrases.deed(rules, played, cursor.moves[cursor.turn - 1].marks)}"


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
        return phrases.result(rules, record.players, outcome.winner, outcome.how)
    if not cursor.at_end or cursor.turn < len(cursor.moves):
        return ""
    if cursor.depth:
        return "The variation ends here."
    if not record.claimed:
        return "" if faults(cursor) else "The record ends here, with no result."
    if not record.termination:
        return f"{record.claimed} {UNDECIDED}."
    return phrases.result(rules, record.players, winner_of(record.claimed), record.termination)


def exchange(cursor: Cursor) -> list[str]:
    """The question, the answer and the choice that follow a round of a match."""
    record = cursor.record
    if cursor.depth or not cursor.at_end or match_round(record) is None:
        return []
    victor = winner_of(cursor.branch.verdict.result)
    names = [name or cursor.rules.colour(seat) for seat, name in enumerate(record.players, 1)]
    people = (names[victor - 1], names[victor % 2]) if victor else None
    said = (record.tag(name) for name in ("Question", "Answer", "Then"))
    return phrases.exchange(people, *(words and words.strip() for words in said))
