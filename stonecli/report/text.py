"""The report for people: problems as they come, then a verdict or a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.referee import Sink
from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import HOW
from stonecli.report.base import Report, Style
from stonecli.report.diagnostics import diagnostic, final_board, headline
from stonecli.report.sentences import UNDECIDED, sentence
from stonecli.report.sinks import NUMBER
from stonecli.report.tally import CLAIMED, INVALID, NO_RESULT, Tally
from stonecli.words import counted, printable

_MOST_NOTES = 10
_ENDINGS = {
    how: ("drawn " if how in ("full-board", "repetition") else "won ") + words
    for how, words in HOW.items()
} | {CLAIMED: UNDECIDED, NO_RESULT: "with no result"}


class TextReport(Report):
    def __init__(self, style: Style) -> None:
        super().__init__(style)
        self._lists_every_game = style.verbose or style.board
        self._seen_a_game = False
        if self._lists_every_game:
            self.sink = Sink()

    def describe(self, file: str, verdict: Verdict) -> str:
        lines: list[str] = []
        if self._lists_every_game:
            place = f"{printable(file)}:{verdict.record.line}"
            lines += [f"{place}: game {NUMBER}: {sentence(verdict)}"]
            lines += final_board(verdict, self.style.colour) if self.style.board else []
        for problem in verdict.problems:
            lines += diagnostic(file, verdict, problem, self.style.colour)
        if lines:
            lines += self._notes(file, verdict) + [""] * (self.style.board or not verdict.valid)
        if not self._seen_a_game and not self._lists_every_game:
            closing = self._notes(file, verdict) if verdict.valid else []
            self.tally.first = _text([*closing, f"{printable(file)}: {sentence(verdict)}"])
        self._seen_a_game = True
        return _text(lines)

    def describe_event(self, event: Failure | Skipped) -> str:
        if isinstance(event, Failure):
            self.asides.append(f"{event}\n")
        elif self.style.verbose:
            return f"{event}\n"
        return ""

    def framed(self, pages: Iterable[str], total: Tally) -> Iterator[str]:
        yield from pages
        games = total.games.total()
        if games == 1:
            yield total.first
        elif games:
            yield _text(summary(total, self._lists_every_game))
        if games:
            yield _text(unread(total, self.style.verbose))

    def _notes(self, file: str, verdict: Verdict) -> list[str]:
        notes = verdict.notes if self.style.verbose else verdict.notes[:_MOST_NOTES]
        lines = [headline(file, note, self.style.colour, note=True) for note in notes]
        if more := len(verdict.notes) - len(notes):
            lines.append(f"{printable(file)}: {counted(more, 'more note')} (-v shows them)")
        return lines


def summary(total: Tally, notes_shown: bool) -> list[str]:
    titles: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    for (title, ending), count in sorted(total.games.items()):
        titles[title or "not known"] += count
        endings[ending] += count
    games, invalid = titles.total(), endings[INVALID]
    judged_as = ", ".join(
        f"{count:,} {title}" if len(titles) > 1 else title for title, count in titles.most_common()
    )
    lines = [
        f"{counted(games, 'game')} ({judged_as}): {games - invalid:,} valid, {invalid:,} invalid."
    ]
    rows = [(endings[ending], words) for ending, words in _ENDINGS.items()]
    rows.append((total.noted, "with notes" + ("" if notes_shown else " (-v shows them)")))
    width = len(f"{games:,}")
    return lines + [f"  {count:{width},} {words}" for count, words in rows if count]


def unread(total: Tally, named: bool) -> list[str]:
    lines = []
    if total.failures:
        lines.append(f"{counted(total.failures, 'file')} could not be read.")
    if total.skipped:
        hint = "" if named else " (-v names them)"
        lines.append(f"Skipped {counted(total.skipped, 'file')} with no game records{hint}.")
    return lines


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
