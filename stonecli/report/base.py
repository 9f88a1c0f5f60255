"""What every format of `stones verify` shares.

A format has two halves. As a consumer it describes games, in whichever process judges them. Then,
in the command's own process, `write` joins those descriptions and adds what comes before and after.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.driver import Failure, Judged, Skipped
from stonecli.batch.jobs import Chunk
from stonecli.problems import Problem, Unreadable, is_about_reading
from stonecli.referee.summary import Summary, summary_of
from stonecli.referee.three_question import Round, round_of
from stonecli.referee.verdict import Verdict
from stonecli.report.rounds import MOST_ROUNDS_TOLD, MatchList, ToldRound, summed_up
from stonecli.report.tally import MOST_LISTED, GameCounter, Tally

GAME_NUMBER = "\0"  # stands for a game's number, which only the command's own process knows


class ReportOptions(NamedTuple):
    """The flags of `stones verify` that change what a report shows."""

    verbose: bool = False
    colour: bool = False
    board: bool = False
    strict: bool = False


class ReportChunk(NamedTuple):
    """The report on some consecutive games. `numbers` has one for each GAME_NUMBER in the text."""

    text: str
    numbers: list[int]
    tally: Tally
    if_only_game: str  # what ends the report if the batch proves to have just this one game
    rounds: list[ToldRound]  # of Three Question matches

    def numbered_text(self, offset: int) -> str:
        """The text with the games' numbers filled in, each raised by the chunk's offset."""
        if not self.numbers:
            return self.text
        pieces = [""] * (2 * len(self.numbers) + 1)
        pieces[::2] = self.text.split(GAME_NUMBER)
        pieces[1::2] = [str(number + offset) for number in self.numbers]
        return "".join(pieces)


class Report:
    """The base of every format, which overrides the six methods at the end. Alone, it is `-q`."""

    def __init__(self, options: ReportOptions, describes_valid_games: bool = False) -> None:
        self.options = options
        self.counter = GameCounter()
        self.texts: list[str] = []
        self.numbers: list[int] = []
        self.if_only_game = ""
        self.matches = MatchList(MOST_LISTED)
        self._rounds: list[ToldRound] = []
        self._rounds_judged = 0
        self._doubted = 0
        self._is_first_game = True
        # A compiled method, and not one of this class, since it is called for nearly every game.
        self.take_valid: Callable[[Summary], bool] = self.counter.count
        if describes_valid_games:
            self.take_valid = self._take_and_describe
        elif options.strict:
            self.take_valid = self.counter.count_unless_noted

    def _take_and_describe(self, summary: Summary) -> bool:
        if summary.has_notes or (text := self.describe_valid(summary)) is None:
            return False
        if text:
            self.texts.append(text)
            self.numbers.append(summary.number)
        return self.counter.count(summary)

    def take_round(self, summary: Summary, played: Round) -> bool:
        # The first few may prove to be the whole batch, which is then told from their verdicts.
        if self._rounds_judged < MOST_ROUNDS_TOLD or summary.has_notes:
            return False
        if is_taken := self.take_valid(summary):
            self._rounds.append(summed_up(summary, played))
        return is_taken

    def take_verdict(self, game: Judged) -> None:
        verdict = game.verdict
        summary = summary_of(game.file, game.number, verdict, with_turns=False)
        self.counter.count(summary)
        if verdict.valid and self.failing_notes(verdict):
            self._doubted += 1
        if self._is_first_game:  # which always comes with its verdict
            self._is_first_game = False
            self.if_only_game = self.describe_alone(game.file, verdict)
        if summary.tags.is_match_round:
            self._rounds_judged += 1
            problem = verdict.problems[0].code if verdict.problems else None
            findings = problem, len(verdict.notes), self.describe_alone(game.file, verdict)
            self._rounds.append(summed_up(summary, round_of(summary), *findings))
        if text := self.describe(summary, verdict):
            self.texts.append(text)
            self.numbers += [game.number] * text.count(GAME_NUMBER)

    def drain(self) -> ReportChunk:
        text, numbers = "".join(self.texts), self.numbers.copy()
        self.texts.clear()
        self.numbers.clear()
        tally = self.counter.drain()
        tally.doubted, self._doubted = self._doubted, 0
        rounds, self._rounds = self._rounds, []
        return ReportChunk(text, numbers, tally, self.if_only_game, rounds)

    def failing_notes(self, verdict: Verdict) -> list[Problem]:
        """The game's notes that fail the batch, which none do without --strict."""
        return list(filter(is_about_reading, verdict.notes)) if self.options.strict else []

    def failing_problem(self, event: Failure | Skipped) -> Problem | None:
        """Why a file that gave no game fails the batch, if it does."""
        if isinstance(event, Failure):
            return Problem(event.code, event.message)
        return Problem(Unreadable.code, event.message) if event.fails(self.options.strict) else None

    def write(
        self,
        batch: Iterable[Chunk[ReportChunk] | Failure | Skipped],
        write_output: Callable[[str], None],
        write_error: Callable[[str], None],
    ) -> Tally:
        """Writes the whole report as the batch is judged, and returns its counts."""
        total = Tally(self.options.strict)

        def body() -> Iterator[str]:
            for item in batch:
                if isinstance(item, Chunk):
                    total.add_games(item.product.tally)
                    self.if_only_game = item.product.if_only_game
                    for played in item.product.rounds:
                        self.matches.add(played)
                    yield item.product.numbered_text(item.offset)
                else:
                    total.add_event(item)
                    if self.is_for_standard_error(item):
                        write_error(f"{item}\n")
                    else:
                        yield self.describe_event(item)

        for text in filter(None, self.framed(body(), total)):
            write_output(text)
        return total

    def describe(self, summary: Summary, verdict: Verdict) -> str:
        """The text for one game, with GAME_NUMBER for its number."""
        return ""

    def describe_valid(self, summary: Summary) -> str | None:
        """The same for a valid game with no notes, or None if that too takes its verdict."""
        return ""

    def describe_alone(self, file: str, verdict: Verdict) -> str:
        """What is added at the end if the batch proves to be just this game, or just its match."""
        return ""

    def is_for_standard_error(self, event: Failure | Skipped) -> bool:
        """Whether a file that gave no game is named there, and not in the report."""
        return False

    def describe_event(self, event: Failure | Skipped) -> str:
        """The text for a file that gave no game."""
        return ""

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        """The whole report. `total` is complete once the body has been read."""
        yield from body
