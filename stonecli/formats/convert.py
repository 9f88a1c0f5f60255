"""Rewrites a game in another format, and finds what that loses by reading it back."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from stonecli.formats.exporting import CannotHold, descriptive_tags, site_date
from stonecli.formats.imported import Imported
from stonecli.formats.pente_org import LINE_END, write_pente_org
from stonecli.formats.psq_writer import write_psq
from stonecli.formats.sgf.writer import write_sgf
from stonecli.notation.record import Record
from stonecli.notation.writer import write_record
from stonecli.problems import Problem, Unreadable
from stonecli.referee.judge import judge
from stonecli.rules.variants import Options


class Target(NamedTuple):
    write: Callable[[Record], str]
    between: str  # what stands between two games


TARGETS = {
    "stones": Target(write_record, "\n"),
    "pente-org": Target(write_pente_org, LINE_END),
    "sgf": Target(write_sgf, "\n"),
    "psq": Target(write_psq, ""),
}


class Loss(NamedTuple):
    """Something in a game that its new text does not say: `tags` and `Site`, say."""

    kind: str
    detail: str = ""


class Converted(NamedTuple):
    """A game's new text and what it lacks, or the `obstacle` to rewriting the game.

    A game in our notation that cannot be read in full still has a text for `stones`: its own.
    """

    text: str = ""
    losses: frozenset[Loss] = frozenset()
    obstacle: Problem | None = None


ReadRecords = Callable[[Iterable[bytes], Options, str | None], Iterator[Record]]


def convert(record: Record, target: str, read: ReadRecords) -> Converted:
    if record.problems:
        is_own = target == "stones" and not isinstance(record, Imported)
        lines = record.source.strip().split("\n") if is_own and record.source else []
        text = "".join(f"{line.rstrip()}\n" for line in lines)
        if text and not (record.tags or re.search(r"(?m)^\s?1[.)]", text)):
            text = f'[Event "?"]\n\n{text}'  # or it would run on from the game before
        return Converted(text, obstacle=record.problems[0])
    try:
        text = TARGETS[target].write(record)
        copy = _read_back(text, read)
        if not _same_verdict(record, copy):
            raise CannotHold("this game without changing its verdict")
    except CannotHold as what:
        message = f"the {target} format cannot hold {what}"
        return Converted(obstacle=Problem("cannot-hold", message, record.line, 1))
    return Converted(text, frozenset(_losses(record, copy)))


def _read_back(text: str, read: ReadRecords) -> Record:
    try:
        copies = list(read([text.encode(errors="replace")], Options(), "utf-8"))
    except Unreadable:
        copies = []
    if len(copies) != 1 or copies[0].problems:
        why = f": {copies[0].problems[0].message}" if copies and copies[0].problems else ""
        raise CannotHold(f"this game so that it reads back{why}")
    return copies[0]


def _same_verdict(record: Record, copy: Record) -> bool:
    if record.turns != copy.turns:
        return False
    if (record.rules, record.claimed) == (copy.rules, copy.claimed):
        return True
    return _findings(record) == _findings(copy)


def _findings(record: Record) -> object:
    verdict = judge(record)
    problems = [(problem.code, problem.turn) for problem in verdict.problems]
    return verdict.turns, verdict.winner, verdict.how, verdict.captured, problems


def _losses(record: Record, copy: Record) -> Iterator[Loss]:
    if isinstance(record, Imported):
        for what in record.unkept:
            kind, _, detail = what.partition(":")
            yield Loss(kind, detail)
    if record.rules and copy.rules and record.rules.id != copy.rules.id:
        yield Loss(f"the name {record.rules.title} (it is written as {copy.rules.title})")
    if "\ufffd" in record.source:
        yield Loss("characters that could not be decoded (see --encoding)")
    for kind, read in _PARTS.items():
        if Counter(read(record)) - Counter(read(copy)):
            yield Loss(kind)
    kept = descriptive_tags(copy)
    for key, tag in descriptive_tags(record).items():
        said = _plain(tag.value)
        if said not in ("", "-", "?") and (key not in kept or _plain(kept[key].value) != said):
            yield Loss("tags", tag.name)


def _plain(value: str) -> str:
    return site_date(" ".join(value.split()))


def _comment_words(record: Record) -> Iterator[str]:
    comments = [line.removeprefix("#") for line in record.heading] + record.closing
    for line, _ in record.lines():
        comments += line.comments
        comments += (comment for move in line.moves for comment in move.comments)
    return (word for comment in comments for word in comment.split())


_PARTS: dict[str, Callable[[Record], Iterable[object]]] = {
    "comments": _comment_words,
    "variations": lambda record: (
        move.turn for line, _ in record.lines() if line is not record for move in line.moves
    ),
    "marks such as ! and ?": lambda record: (
        move.marks for line, _ in record.lines() for move in line.moves if move.marks
    ),
    "players' names": lambda record: filter(None, record.players),
    "the claimed result": lambda record: filter(None, [record.claimed]),
    "the termination": lambda record: filter(None, [record.termination]),
}
