"""Rewrites one game in any format, and finds what that loses by reading the new text back."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from threading import get_ident
from typing import NamedTuple

from stonecli.batch.driver import GameReader
from stonecli.formats import dates
from stonecli.formats.exporting import CannotHold, descriptive_tags, first_colour_tags
from stonecli.formats.importing import ImportedRecord, Loss
from stonecli.formats.pente_org import site_value
from stonecli.formats.registry import FORMATS
from stonecli.notation.header import NO_FLAGS
from stonecli.notation.record import Move, Record, Tag, tag_key
from stonecli.notation.spelling import FIRST_NUMBER
from stonecli.notation.writer import format_tag, standalone_tags
from stonecli.problems import Problem, Unreadable
from stonecli.referee.judge import judge

TARGETS = {format.name: format for format in FORMATS}
NOTATION = "stones"  # the target that is our own
# The notes that a new text no longer earns, and what it lacks for that.
SETTLED_NOTES = {
    "move-number": "a mistyped move number",
    "overridden-tag": "a tag that a flag overrides",
}

_NEXT_GAME = '[Game "Pente"]\n1. K10 *\n'


class Rewritten(NamedTuple):
    """A game's new text and what that lacks, or the `obstacle` to rewriting the game.

    A game in our notation that cannot be read in full still has a text in it: its own.
    """

    text: str = ""
    losses: frozenset[Loss] = frozenset()
    obstacle: Problem | None = None

    @property
    def is_whole(self) -> bool:
        return not (self.obstacle or self.losses)


def rewrite(record: Record, target: str = NOTATION) -> Rewritten:
    """A record in the format named `target`. A text that gets another verdict is refused."""
    fault = next(iter(record.problems), None)
    if fault is None:
        [new] = rewrite_valid([record], target)
        fault = hidden_fault(record, new.text) if new.text else None
        if fault is None:
            return new
    can_be_copied = target == NOTATION and not isinstance(record, ImportedRecord)
    text = _original_text(record) if can_be_copied else ""
    # The game below might take the very line that is at fault for its title.
    keeps_fault = text and not hidden_fault(record, f"{text}\n{_NEXT_GAME}")
    return Rewritten(text if keeps_fault else "", obstacle=fault)


def rewrite_valid(records: list[Record], target: str) -> list[Rewritten]:
    """`rewrite` for valid games. All are written before any is read, which suits the cache."""
    drafts = [_draft(record, target) for record in records]
    return [
        draft if draft.obstacle else _checked(record, draft.text, target)
        for record, draft in zip(records, drafts, strict=True)
    ]


def read_back(text: str | bytes) -> list[Record]:
    """The records that a text gives with no flags. It gives none if it is unreadable."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    reader = _reader_for(get_ident())
    try:
        return [*filter(None, reader.records("", reader.open([data])))]
    except Unreadable:
        return []


def hidden_fault(record: Record, text: str) -> Problem | None:
    """A problem of the record that its new text lacks: no format keeps a sheet's labels, say."""
    faults = [problem for problem in judge(record).problems if problem.code != "match"]
    copies = read_back(text)[:1] if faults else []
    kept = {(problem.code, problem.turn) for copy in copies for problem in judge(copy).problems}
    return next((fault for fault in faults if (fault.code, fault.turn) not in kept), None)


def trimmed(source: str) -> str:
    """A record's own text, without the space around it or at the ends of its lines."""
    return "\n".join(line.rstrip() for line in source.strip().split("\n"))


@lru_cache(maxsize=8)
def _reader_for(thread: int) -> GameReader:
    """Setting up a reader costs more than a game, and threads cannot share one."""
    return GameReader(NO_FLAGS, "utf-8")


def _draft(record: Record, target: str) -> Rewritten:
    try:
        return Rewritten(TARGETS[target].write(record))
    except CannotHold as what:
        return _refused(record, target, str(what))


def _checked(record: Record, text: str, target: str) -> Rewritten:
    copies = read_back(text)
    if copies and copies[0].problems:
        why = copies[0].problems[0].message
        return _refused(record, target, f"this game so that it reads back: {why}")
    if len(copies) != 1:
        return _refused(record, target, "this game so that it reads back")
    if not _same_verdict(record, copies[0]):
        return _refused(record, target, "this game without changing its verdict")
    return Rewritten(text, frozenset(_losses(record, copies[0])))


def _refused(record: Record, target: str, what: str) -> Rewritten:
    message = f"the {target} format cannot hold {what}"
    return Rewritten(obstacle=Problem("cannot-hold", message, record.line, 1))


def _original_text(record: Record) -> str:
    if not record.source:
        return ""
    text = trimmed(record.source) + "\n"
    if not record.tags and re.search(rf"(?m)^\s?{FIRST_NUMBER}", text):
        return text
    tags = "".join(f"{format_tag(tag)}\n" for tag in standalone_tags(record))
    return f"{tags}\n{text}" if tags else text


def _same_verdict(record: Record, copy: Record) -> bool:
    if record.turns != copy.turns or record.start_position != copy.start_position:
        return False
    if (record.rules, record.claimed) == (copy.rules, copy.claimed):
        return True
    return _verdict_without_places(record) == _verdict_without_places(copy)


def _verdict_without_places(record: Record) -> object:
    verdict = judge(record)
    problems = [(problem.code, problem.turn) for problem in verdict.problems]
    return verdict.turns, verdict.winner, verdict.how, verdict.captured, problems


def _losses(record: Record, copy: Record) -> Iterator[Loss]:
    if isinstance(record, ImportedRecord):
        yield from record.losses
    if record.rules and copy.rules:
        if record.rules.id != copy.rules.id:
            yield Loss(f"the name {record.rules.title} (it is written as {copy.rules.title})")
        if record.rules.colours != copy.rules.colours and first_colour_tags(record.rules):
            yield Loss("which colour moved first")
    if "\N{REPLACEMENT CHARACTER}" in record.source:
        yield Loss("characters that could not be decoded (see --encoding)")
    if record == copy and (record.heading, record.players) == (copy.heading, copy.players):
        return
    for kind, items_of in _COMPARED_PARTS.items():
        if Counter(filter(None, items_of(record))) - Counter(filter(None, items_of(copy))):
            yield Loss(kind)
    kept = descriptive_tags(copy)
    for key, tag in descriptive_tags(record).items():
        is_blank = dates.is_unknown(tag.value)
        if not (is_blank or (key in kept and _meanings(tag, record) & _meanings(kept[key], copy))):
            yield Loss("tags", tag.name)


def _meanings(tag: Tag, record: Record) -> set[str]:
    """A tag's value as it is written, and in one spelling of the several that formats have."""
    value = " ".join(tag.value.split())
    if tag_key(tag.name) != "date":
        return {value, site_value(tag, record) or value}
    iso = dates.says_only_a_date(value) and dates.iso_date(value, dates.is_from_site(record))
    return {value, iso or value}


def _comment_words(record: Record) -> Iterator[str]:
    comments = [line.removeprefix("#") for line in record.heading] + record.closing
    for line, _ in record.lines():
        comments += line.comments
        comments += (comment for move in line.moves for comment in move.comments)
    return (word for comment in comments for word in comment.split())


def _variation_moves(record: Record) -> list[Move]:
    return [move for line, _ in record.lines() if line is not record for move in line.moves]


# The parts of a record that a format may drop. A part is lost if the copy lacks any of its items.
_COMPARED_PARTS: dict[str, Callable[[Record], Iterable[object]]] = {
    "comments": _comment_words,
    "variations": lambda record: (move.turn for move in _variation_moves(record)),
    "marks such as ! and ?": lambda record: (
        move.marks for move in record.moves + _variation_moves(record)
    ),
    "players' names": lambda record: record.players,
    "the claimed result": lambda record: [record.claimed],
    "the termination": lambda record: [record.termination],
}
