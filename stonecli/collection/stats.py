"""The counting behind `stones stats`: its consumer, and the sum of its chunks. It is compiled."""

from array import array
from collections import Counter
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.collection import codes, copies, outcomes
from stonecli.collection.copies import Entry
from stonecli.collection.duplicates import DuplicateTable, GameHasher
from stonecli.collection.query import INSIDE, UNCLEAR, Query, event_filter
from stonecli.collection.scoring import INVALID, Scorer, Unscored
from stonecli.formats.dates import puts_month_first
from stonecli.referee.score import Score, total
from stonecli.referee.summary import Summary, TagSummary, summary_of
from stonecli.referee.three_question import Round
from stonecli.rules.arrays import filled
from stonecli.rules.variants import Rules


class Repeat(NamedTuple):
    """A game that repeats an earlier one, and where each of the two is."""

    file: str
    number: int
    line: int
    first_file: str
    first_number: int
    first_line: int
    turned: bool  # rotated or mirrored


class StatsChunk:
    """What some consecutive games gave, mostly in flat lists, which are cheap to fill and send."""

    def __init__(self) -> None:
        self.untagged = 0  # games that are left out as they name no event, or no round
        self.problems: list[str] = []  # the first code of each invalid game; the rest are valid
        self.scores: list[tuple[Rules, Score]] = []  # the first player's
        # These two count the games that have no first player, and so are not in those scores.
        self.from_position = 0
        self.without_turns = 0
        self.endings: list[int] = []
        self.lengths: list[int] = []
        self.entries: list[Entry] = []  # these two only if the games are scored
        self.invalid: list[Unscored] = []
        # An item for each game that is not empty; in the last three, only if repeats are listed.
        self.hashes: list[int] = []
        self.symmetries: list[int] = []
        self.files: list[str] = []
        self.numbers: list[int] = []
        self.lines: list[int] = []


class RuleSetCounts:
    """The first player's outcomes in games of one rule set, and the hasher for those games."""

    def __init__(self, tags: TagSummary) -> None:
        assert tags.rules  # as every valid game has
        self.rules = tags.rules.with_usual_names()
        self.month_first = puts_month_first(tags.keys)
        self.hasher = GameHasher(tags.rules, tags.start_position)
        self.outcomes = filled(codes.OUTCOME_COUNT, 0)


class StatsConsumer:
    """Notes each game of the query's events and rounds in a StatsChunk."""

    def __init__(self, scores: bool, lists_repeats: bool, query: Query) -> None:
        self._events = event_filter(query)
        self._scores = scores
        self._lists_repeats = lists_repeats
        self._chunk = StatsChunk()
        self._rule_sets: dict[TagSummary, RuleSetCounts] = {}

    def take_valid(self, summary: Summary) -> bool:
        if self._events is not None and self._leaves_out(summary):
            return True
        chunk = self._chunk
        rule_set = self._rule_sets.get(summary.tags)
        if rule_set is None:
            rule_set = RuleSetCounts(summary.tags)
            self._rule_sets[summary.tags] = rule_set
        from_position = summary.tags.start_position is not None
        if outcomes.has_first_player(summary):
            rule_set.outcomes[outcomes.outcome_for(1, outcomes.result_of(summary))] += 1
        elif from_position:
            chunk.from_position += 1
        else:
            chunk.without_turns += 1
        chunk.endings.append(outcomes.ending_of(summary))
        chunk.lengths.append(summary.turn_count)
        key = 0
        if summary.turn_count or from_position:
            key, symmetry = rule_set.hasher.hash_of(summary)
            chunk.hashes.append(key)
            chunk.symmetries.append(symmetry)
            if self._lists_repeats:
                chunk.files.append(summary.file)
                chunk.numbers.append(summary.number)
                chunk.lines.append(summary.line)
        if self._scores:
            chunk.entries.append(copies.entry_of(summary, key, rule_set.month_first))
        return True

    def take_round(self, summary: Summary, played: Round) -> bool:
        return self.take_valid(summary)

    def take_verdict(self, game: Judged) -> None:
        if game.verdict.valid:
            self.take_valid(summary_of(game.file, game.number, game.verdict))
        elif self._events is None or not self._leaves_out(
            summary_of(game.file, game.number, game.verdict, False)
        ):
            problem = game.verdict.problems[0]
            self._chunk.problems.append(problem.code)
            if self._scores:
                line = problem.line or game.verdict.record.line
                self._chunk.invalid.append(Unscored(game.file, line, problem.code))

    def drain(self) -> StatsChunk:
        chunk, self._chunk = self._chunk, StatsChunk()
        for rule_set in self._rule_sets.values():
            score = Score(*rule_set.outcomes)
            if score.games:
                chunk.scores.append((rule_set.rules, score))
        self._rule_sets.clear()
        return chunk

    def _leaves_out(self, summary: Summary) -> bool:
        assert self._events
        place = self._events.place(summary)
        self._chunk.untagged += place == UNCLEAR
        return place != INSIDE


class StatsTotals:
    """The sum of a batch's chunks, from which `figures_of` works out the figures."""

    def __init__(self, lists_repeats: bool, scorer: Scorer) -> None:
        self._lists_repeats = lists_repeats
        self._scorer = scorer
        self.untagged = 0
        self.problems: Counter[str] = Counter()
        self.scores: dict[Rules, Score] = {}
        self.from_position = 0
        self.without_turns = 0
        self.endings: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()
        self.duplicates = DuplicateTable(lists_repeats)
        # Where each distinct game is, by its index in that table.
        self._files: list[str] = []
        self._numbers = array("Q")
        self._lines = array("Q")

    def add(self, chunk: StatsChunk, offset: int) -> list[Repeat]:
        """Adds the next chunk. Returns its repeated games, if they are to be listed."""
        self.untagged += chunk.untagged
        self._scorer.add(chunk.entries)
        for game in chunk.invalid:
            self._scorer.add_unscored(INVALID, game)
        self.problems.update(chunk.problems)
        for rules, score in chunk.scores:
            self.scores[rules] = total(self.scores.get(rules, Score()), score)
        self.from_position += chunk.from_position
        self.without_turns += chunk.without_turns
        self.endings.update(chunk.endings)
        self.lengths.update(chunk.lengths)
        return self._add_hashes(chunk, offset)

    def _add_hashes(self, chunk: StatsChunk, offset: int) -> list[Repeat]:
        table = self.duplicates
        repeats = []
        for index in range(len(chunk.hashes)):
            is_new = table.add(chunk.hashes[index], chunk.symmetries[index])
            if not self._lists_repeats:
                continue
            file, number, line = chunk.files[index], chunk.numbers[index], chunk.lines[index]
            if is_new:
                self._files.append(file)
                self._numbers.append(number + offset)
                self._lines.append(line)
            else:
                first = table.original
                repeat = Repeat(
                    file,
                    number + offset,
                    line,
                    self._files[first],
                    self._numbers[first],
                    self._lines[first],
                    table.is_turned,
                )
                repeats.append(repeat)
        return repeats
