"""What every format of `stones verify` shares: counting, and pages of text with game numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.referee import Sink
from stonecli.referee.verdict import Verdict
from stonecli.report.sinks import NUMBER, CountingSink
from stonecli.report.tally import INVALID, Tally, ending_of


class Style(NamedTuple):
    verbose: bool = False
    colour: bool = False
    board: bool = False


class Page(NamedTuple):
    """A stretch of a report. The text has NUMBER where each of the numbers belongs."""

    text: str
    numbers: list[int]
    aside: str  # for standard error
    tally: Tally

    def numbered(self, offset: int) -> str:
        if not self.numbers:
            return self.text
        pieces = [""] * (2 * len(self.numbers) + 1)
        pieces[::2] = self.text.split(NUMBER)
        pieces[1::2] = [str(number + offset) for number in self.numbers]
        return "".join(pieces)


class Report:
    """The report that prints nothing. A format overrides `describe` and its kin."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.tally = Tally()
        self.lines: list[str] = []
        self.numbers: list[int] = []
        self.asides: list[str] = []
        self.sink: Sink = CountingSink()

    def describe(self, file: str, verdict: Verdict) -> str:
        """The text for one game, with NUMBER for its number."""
        return ""

    def describe_event(self, event: Failure | Skipped) -> str:
        return ""

    def framed(self, pages: Iterable[str], total: Tally) -> Iterator[str]:
        """The whole report. `total` is complete once the pages have been read."""
        yield from pages

    def take(self, file: str, number: int, verdict: Verdict) -> None:
        rules = verdict.record.rules
        ending = ending_of(verdict.how, verdict.record.claimed) if verdict.valid else INVALID
        self.tally.games[rules.title if rules else "", ending] += 1
        self.tally.noted += verdict.valid and bool(verdict.notes)
        if text := self.describe(file, verdict):
            self.lines.append(text)
            self.numbers += [number] * text.count(NUMBER)

    def meet(self, event: Failure | Skipped) -> None:
        self.tally.meet(event)
        self.lines.append(self.describe_event(event))

    def drain(self) -> Page:
        if isinstance(self.sink, CountingSink):
            self.sink.drain_into(self.tally)
        page = Page("".join(self.lines), self.numbers[:], "".join(self.asides), self.tally)
        self.tally = Tally()
        for collected in (self.lines, self.numbers, self.asides):
            collected.clear()
        return page
