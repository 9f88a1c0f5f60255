"""The report for people: problems as they come, then a verdict or a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator

from stonecli.batch.driver import Failure, Skipped
from stonecli.referee.summary import Summary
from stonecli.referee.three_question import round_number
from stonecli.referee.verdict import HOW, Verdict
from stonecli.report.base import GAME_NUMBER, Report, ReportOptions
from stonecli.report.diagnostics import final_board, note_lines, problem_lines
from stonecli.report.rounds import MatchList
from stonecli.report.sentences import UNDECIDED, sentence, sentence_of
from stonecli.report.tally import CLAIMED, INVALID, NO_RESULT, Tally
from stonecli.words import counted, printable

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
        if options.verbose:
            self.matches = MatchList(most=None)

    def describe(self, summary: Summary, verdict: Verdict) -> str:
        if not self._is_told_at_once(verdict):
            return ""
        file, options = summary.file, self.options
        lines = []
        if self._lists_every_game:
            lines.append(_listed(summary, sentence(verdict)))
        if options.board:
            lines += final_board(verdict, options.colour)
        lines += problem_lines(file, verdict, options.colour)
        lines += note_lines(file, verdict, options.verbose, options.colour)
        if options.board or not verdict.valid or self.failing_notes(verdict):
            lines.append("")
        return _text(lines)

    def describe_valid(self, summary: Summary) -> str | None:
        return None if self.options.board else f"{_listed(summary, sentence_of(summary))}\n"

    def describe_alone(self, file: str, verdict: Verdict) -> str:
        if self._lists_every_game:
            return ""
        lines = []
        if not self._is_told_at_once(verdict):
            lines = note_lines(file, verdict, every=False, colour=self.options.colour)
        number = round_number(verdict.record)
        place = f"{printable(file)}: round {number}" if number else printable(file)
        return _text([*lines, f"{place}: {sentence(verdict)}"])

    def is_for_standard_error(self, event: Failure | Skipped) -> bool:
        return isinstance(event, Failure)

    def describe_event(self, event: Failure | Skipped) -> str:
        return f"{event}\n" if self.options.verbose else ""

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        yield from body
        games = total.games.total()
        if match := self.matches.only_match(games):
            yield from (played.if_only_match for played in match.rounds)
            yield f"{printable(match.rounds[0].file)}: {match.sentence()}\n"
        elif games == 1:
            yield self.if_only_game
        elif games:
            yield _text(count_lines(total, self._lists_every_game) + self.matches.lines())
        if games or total.skipped:
            yield _text(unread(total, named=self.options.verbose) + strict_failures(total))

    def _is_told_at_once(self, verdict: Verdict) -> bool:
        """Whether a game is described as it comes, however many others there are."""
        return self._lists_every_game or not verdict.valid or bool(self.failing_notes(verdict))


def count_lines(total: Tally, notes_shown: bool) -> list[str]:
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
    """The lines about the files that gave no game. `named` drops the hint about -v."""
    failures = [f"{counted(total.failures, 'file')} could not be read."] if total.failures else []
    return failures + skipped_lines(total, named)


def skipped_lines(total: Tally, named: bool = True) -> list[str]:
    lines = []
    if total.skipped:
        lines.append(f"Skipped {counted(total.skipped, 'file')} with no game records:")
        lines += (printable(f"  {file}: {cause}") for file, cause in total.skips_to_name)
    if more := total.skipped - len(total.skips_to_name):
        lines.append(f"  and {more:,} more{'' if named else ' (-v names them)'}")
    return lines


def strict_failures(total: Tally) -> list[str]:
    """The line that says what fails only because of --strict, if anything does."""
    causes = []
    if total.doubted:
        how = "it was" if total.doubted == 1 else "they were"
        causes.append(f"{counted(total.doubted, 'game')} with notes on how {how} read")
    if total.failing_skips:
        causes.append(counted(total.failing_skips, "skipped file"))
    return [f"--strict fails on {', and '.join(causes)}."] if causes else []


def _listed(summary: Summary, said: str) -> str:
    return f"{printable(summary.file)}:{summary.line}: game {GAME_NUMBER}: {said}"


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
