"""The report for people: problems as they come, then a verdict or a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.facts import GameFacts
from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import HOW
from stonecli.report.base import GAME_NUMBER, Report, ReportOptions
from stonecli.report.diagnostics import diagnostic, final_board, headline
from stonecli.report.sentences import UNDECIDED, sentence
from stonecli.report.tally import CLAIMED, INVALID, NO_RESULT, Tally
from stonecli.words import counted, printable

_MOST_NOTES = 10
_DRAWS = ("full-board", "repetition")
_ENDING_WORDS = {
    **{how: f"drawn {words}" if how in _DRAWS else f"won {words}" for how, words in HOW.items()},
    CLAIMED: UNDECIDED,
    NO_RESULT: "with no result",
}


class TextReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        self._lists_every_game = options.verbose or options.board
        super().__init__(options, describes_valid_games=self._lists_every_game)

    def describe(self, facts: GameFacts, verdict: Verdict) -> str:
        file, options = facts.file, self.options
        lines = []
        if self._lists_every_game:
            lines.append(f"{printable(file)}:{facts.line}: game {GAME_NUMBER}: {sentence(verdict)}")
        elif not self.if_only_game:  # the first game that a consumer takes comes with its verdict
            notes = self._notes(file, verdict) if verdict.valid else []
            self.if_only_game = _text([*notes, f"{printable(file)}: {sentence(verdict)}"])
        if options.board:
            lines += final_board(verdict, options.colour)
        for problem in verdict.problems:
            lines += diagnostic(file, verdict, problem, options.colour)
        if lines:
            lines += self._notes(file, verdict)
        if options.board or not verdict.valid:
            lines.append("")
        return _text(lines)

    def is_for_standard_error(self, event: Failure | Skipped) -> bool:
        return isinstance(event, Failure)

    def describe_event(self, event: Failure | Skipped) -> str:
        return f"{event}\n" if self.options.verbose else ""

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        yield from body
        games = total.games.total()
        if games == 0:
            return
        yield self.if_only_game if games == 1 else _text(summary(total, self._lists_every_game))
        yield _text(unread(total, named=self.options.verbose))

    def _notes(self, file: str, verdict: Verdict) -> list[str]:
        notes = verdict.notes if self.options.verbose else verdict.notes[:_MOST_NOTES]
        lines = [headline(file, note, self.options.colour, note=True) for note in notes]
        if more := len(verdict.notes) - len(notes):
            lines.append(f"{printable(file)}: {counted(more, 'more note')} (-v shows them)")
        return lines


def summary(total: Tally, notes_shown: bool) -> list[str]:
    """The lines that count a batch's games, by their kind and by how they ended."""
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
    rows = [(endings[ending], words) for ending, words in _ENDING_WORDS.items()]
    rows.append((total.noted, "with notes" + ("" if notes_shown else " (-v shows them)")))
    width = len(f"{games:,}")
    return lines + [f"  {count:{width},} {words}" for count, words in rows if count]


def unread(total: Tally, named: bool) -> list[str]:
    """The lines that count the files that gave no game. `named` drops the hint about -v."""
    lines = []
    if total.failures:
        lines.append(f"{counted(total.failures, 'file')} could not be read.")
    if total.skipped:
        hint = "" if named else " (-v names them)"
        lines.append(f"Skipped {counted(total.skipped, 'file')} with no game records{hint}.")
    return lines


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
