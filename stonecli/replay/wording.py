"""The sentences about a place in a record that line mode, the full screen and pictures share.

They quote the record as given, so whoever prints one must make it `words.printable`.
"""

import re
from collections.abc import Iterable

from stonecli.formats.dates import is_unknown
from stonecli.notation.record import Record
from stonecli.notation.results import DOUBLE_FORFEIT, winner_of
from stonecli.notation.tags import is_three_question
from stonecli.problems import Problem
from stonecli.replay.cursor import Cursor, Variation
from stonecli.report import diagnostics
from stonecli.rules.turns import same_turn
from stonecli.terminal.wording import question_lines, result_sentence, seat_label, turn_phrase


def match_round(record: Record) -> str | None:
    """The round's number as written, if the record is part of a Three Question match."""
    return (record.tag("Round") or "").strip() if is_three_question(record.tag("Match")) else None


def occasion(record: Record) -> str:
    """The round, date and event, as far as the tags give them. The event, often long, is last."""
    parts = []
    if number := match_round(record):
        parts.append(f"Three Question, round {number}")
    for name in ("Date", "Event"):
        value = (record.tag(name) or "").strip()
        if not is_unknown(value):
            parts.append(value)
    return ", ".join(parts)


def progress(cursor: Cursor) -> str:
    """`Turn 5 of 9, in a variation`"""
    where = f"Turn {cursor.turn} of {cursor.last_turn}"
    if cursor.depth > 1:
        return f"{where}, variation {cursor.depth} deep"
    return f"{where}, in a variation" if cursor.depth else where


def last_turn(cursor: Cursor) -> str:
    """`Ana (Red) played xc3!`"""
    if not cursor.turn:
        return "the starting position" if cursor.record.start_position else "the empty board"
    rules, played = cursor.rules, cursor.game.history[-1]
    who = seat_label(rules, cursor.record.players, played.player)
    return f"{who} {turn_phrase(rules, played, cursor.moves[cursor.turn - 1].marks)}"


def remarks(cursor: Cursor) -> list[str]:
    """The record's comments on this turn, each as one paragraph, and the referee's notes."""
    return paragraphs(cursor.comments) + notes(cursor)


def paragraphs(comments: Iterable[str]) -> list[str]:
    return [" ".join(comment.split()) for comment in comments if comment.strip()]


def notes(cursor: Cursor) -> list[str]:
    return [f"Note: {note.message}" for note in cursor.line.notes.get(cursor.turn, [])]


def unquoted(message: str) -> str:
    """A fault or a note without the sheet's own words, for a page or a picture to show."""
    return re.sub(r'(?s)".*"', '"..."', message)


def variation_label(cursor: Cursor, variation: Variation) -> str:
    """`a3+f3? instead of xd3` or, for a line that begins with the same turn, `xd3, then a3+f3?`"""
    replaced, moves = cursor.moves[variation.replaced_turn - 1].turn, variation.line.moves
    played = cursor.rules.spell(replaced)
    if not moves:
        return f"a remark instead of {played}"
    first, *rest = (cursor.rules.spell(move.turn) + move.marks for move in moves[:2])
    if same_turn(moves[0].turn, replaced):
        return f"{played}, then {rest[0]}" if rest else f"a remark on {played}"
    return f"{first} instead of {played}"


def faults(cursor: Cursor) -> list[Problem]:
    """The problems of this line, which are shown only at its last legal turn."""
    return cursor.line.verdict.problems if cursor.at_end else []


def fault_text(problem: Problem) -> str:
    return f"Invalid ({problem.code}): {problem.message}"


def hints(cursor: Cursor) -> list[str]:
    """The referee's advice on how to mend the faults."""
    advice = (diagnostics.hints(cursor.line.verdict, problem) for problem in faults(cursor))
    return [f"Hint: {hint}." for hints in advice for hint in hints]


def winner(cursor: Cursor) -> int | None:
    """The seat that has won by now: on the board or, at the end of a valid record, by its claim."""
    verdict = cursor.line.verdict
    if not cursor.at_end:
        return None
    return winner_of(verdict.result) if verdict.valid else verdict.winner


def ending(cursor: Cursor) -> str:
    """Says how the line ends. Empty before its end, and where a fault cuts it short."""
    rules, record, outcome = cursor.rules, cursor.record, cursor.game.outcome
    if outcome:
        return result_sentence(rules, record.players, outcome.winner, outcome.how)
    if not cursor.at_end or cursor.turn < len(cursor.moves):
        return ""
    if cursor.depth:
        return "The variation ends here."
    if not record.claimed:
        return "" if faults(cursor) else "The record ends here, with no result."
    if record.claimed == DOUBLE_FORFEIT:
        return "Both lose by forfeit."
    result = result_sentence(rules, record.players, winner_of(record.claimed), record.termination)
    return result if record.termination else f"{result.removesuffix('.')}, says the record."


def questions(cursor: Cursor) -> list[str]:
    """The question, the answer and the choice that follow a round of a match."""
    record = cursor.record
    if cursor.depth or not cursor.at_end or match_round(record) is None:
        return []
    winner_and_loser = None
    if winning_seat := winner_of(cursor.line.verdict.result):
        losing_seat = 2 if winning_seat == 1 else 1
        winner_and_loser = _name(cursor, winning_seat), _name(cursor, losing_seat)
    return question_lines(
        winner_and_loser,
        question=_stripped_tag(record, "Question"),
        answer=_stripped_tag(record, "Answer"),
        choice=_stripped_tag(record, "Then"),
    )


def _name(cursor: Cursor, seat: int) -> str:
    return cursor.record.players[seat - 1] or cursor.rules.colour(seat)


def _stripped_tag(record: Record, name: str) -> str | None:
    value = record.tag(name)
    return None if value is None else value.strip()
