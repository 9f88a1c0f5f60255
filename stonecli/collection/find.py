"""Runs a query over a batch: the consumer in each process, and the sum of what they find."""

import re
from collections import Counter
from typing import NamedTuple

from stonecli.batch.events import Failure, Skipped
from stonecli.collection.excerpt import excerpt
from stonecli.collection.picking import PickSink
from stonecli.collection.query import Query
from stonecli.notation.tags import is_three_question
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options, Rules

_MOST_REMARKS = 20


class FindChunk(NamedTuple):
    """What one stretch of the input gave."""

    games: int
    events: list[Failure | Skipped]
    found: int
    invalid: int  # of those found
    undated: int  # games that fit but for a date that does not tell
    text: bytes
    remarks: list[tuple[str, int, str]]  # file, line and message, on games not written in full
    followed: dict[Rules, list[int]]  # for each rule set met: next turn << 3 | result


class Searcher:
    def __init__(self, query: Query, flags: Options, writes: bool, explores: bool) -> None:
        self.sink = PickSink(query, flags, writes, explores)
        self._flags = flags
        self._writes = writes
        self._events: list[Failure | Skipped] = []
        self._remarks: list[tuple[str, int, str]] = []
        self._match_is_whole = False  # the last round of a match was written as part of it

    def take(self, file: str, number: int, verdict: Verdict) -> None:
        self.sink.facts.read_verdict(verdict)
        picked = self.sink.pick()
        if not self._writes:
            return
        record, leaves_match = verdict.record, False
        if is_three_question(record.tag("Match")):
            broken = any(problem.code == "match" for problem in verdict.problems)
            opens = (record.tag("Round") or "").strip().lstrip("0") == "1"
            leaves_match = not (broken or opens or self._match_is_whole)
            self._match_is_whole = picked and not leaves_match
        if picked:
            text, remark = excerpt(record, self._flags, leaves_match)
            if text:
                self.sink.texts.append(text.encode(errors="replace"))
            if remark:
                self._remarks.append((file, record.line, remark))

    def meet(self, event: Failure | Skipped) -> None:
        self._events.append(event)

    def drain(self) -> FindChunk:
        sink = self.sink
        followed = {rules: target.followed[:] for rules, target in sink.targets.items()}
        counts = sink.found, sink.invalid, sink.undated
        haul = FindChunk(
            sink.games, self._events, *counts, _joined(sink.texts), self._remarks, followed
        )
        sink.games = sink.found = sink.invalid = sink.undated = 0
        self._events, self._remarks = [], []
        sink.texts.clear()
        for target in sink.targets.values():
            target.followed.clear()
        return haul


def _joined(texts: list[bytes]) -> bytes:
    """With a blank line between records, and nothing before a line feed but text."""
    if not texts:
        return b""
    texts[-1] += b"\n"
    text = b"\n\n".join(texts).replace(b"\r", b"")
    if b" \n" in text:
        text = re.sub(rb"(?<! ) ++\n", b"\n", text)
    return text


class Findings:
    def __init__(self) -> None:
        self.games = self.found = self.invalid = self.undated = 0
        self.followed: dict[Rules, Counter[int]] = {}
        self.remarks: dict[str, tuple[str, int]] = {}  # the first place of each of the first few
        self.remarked = 0

    def add(self, haul: FindChunk) -> None:
        self.games += haul.games
        self.found += haul.found
        self.invalid += haul.invalid
        self.undated += haul.undated
        self.remarked += len(haul.remarks)
        for file, line, remark in haul.remarks:
            if len(self.remarks) < _MOST_REMARKS:
                self.remarks.setdefault(remark, (file, line))
        for rules, turns in haul.followed.items():
            self.followed.setdefault(rules, Counter()).update(turns)
