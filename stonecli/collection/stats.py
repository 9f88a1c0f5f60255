"""The counting behind `stones stats`: its consumer, and the sum of its chunks. It is compiled."""

from array import array
from collections import Counter
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.collection import codes, outcomes
from stonecli.collection.duplicates import DuplicateTable, GameHasher
from stonecli.fastpath.facts import GameFacts, TagFacts, facts_of
from stonecli.referee.score import Score, total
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
        self.problems: list[str] = []  # the first code of each invalid game; the rest are valid
        self.scores: list[tuple[Rules, Score]] = []  # the first player's
        self.endings: list[int] = []
        self.lengths: list[int] = []
        self.names: list[list[list[bytes]]] = [  # by seat, and then by outcome
            [[] for _ in range(codes.OUTCOME_COUNT)] for _ in range(codes.SEAT_COUNT)
        ]
        # An entry for each game that has a turn; in the last three, only if repeats are listed.
        self.hashes: list[int] = []
        self.symmetries: list[int] = []
        self.files: list[str] = []
        self.numbers: list[int] = []
        self.lines: list[int] = []


class RuleSetCounts:
    """The first player's outcomes in games of one rule set, and the hasher for those games."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules.with_usual_names()
        self.hasher = GameHasher(rules)
        self.outcomes = filled(codes.OUTCOME_COUNT, 0)


class StatsConsumer:
    """Notes each game in a StatsChunk."""

    def __init__(self, counts_names: bool, lists_repeats: bool) -> None:
        self._counts_names = counts_names
        self._lists_repeats = lists_repeats
        self._chunk = StatsChunk()
        self._rule_sets: dict[TagFacts, RuleSetCounts] = {}

    def take_valid(self, facts: GameFacts) -> bool:
        chunk = self._chunk
        rule_set = self._rule_sets.get(facts.tags)
        if rule_set is None:
            assert facts.tags.rules  # as every valid game has
            rule_set = self._rule_sets[facts.tags] = RuleSetCounts(facts.tags.rules)
        result = outcomes.result_of(facts)
        rule_set.outcomes[outcomes.outcome_for(1, result)] += 1
        chunk.endings.append(outcomes.ending_of(facts))
        chunk.lengths.append(facts.turn_count)
        if self._counts_names:
            for player in range(1, facts.tags.players + 1):
                seat = chunk.names[min(player, codes.SEAT_COUNT) - 1]
                names = seat[outcomes.outcome_for(player, result)]
                names.append(facts.name(player))
        if facts.turn_count:
            key, symmetry = rule_set.hasher.hash_of(facts)
            chunk.hashes.append(key)
            chunk.symmetries.append(symmetry)
            if self._lists_repeats:
                chunk.files.append(facts.file)
                chunk.numbers.append(facts.number)
                chunk.lines.append(facts.line)
        return True

    def take_verdict(self, game: Judged) -> None:
        if game.verdict.valid:
            self.take_valid(facts_of(game.file, game.number, game.verdict))
        else:
            self._chunk.problems.append(game.verdict.problems[0].code)

    def drain(self) -> StatsChunk:
        chunk, self._chunk = self._chunk, StatsChunk()
        for rule_set in self._rule_sets.values():
            chunk.scores.append((rule_set.rules, Score(*rule_set.outcomes)))
        self._rule_sets.clear()
        return chunk


class StatsTotals:
    """The sum of a batch's chunks, from which `figures_of` works out the figures."""

    def __init__(self, lists_repeats: bool) -> None:
        self._lists_repeats = lists_repeats
        self.problems: Counter[str] = Counter()
        self.scores: dict[Rules, Score] = {}
        self.endings: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()
        self.names: list[list[Counter[bytes]]] = [  # by seat, and then by outcome
            [Counter() for _ in range(codes.OUTCOME_COUNT)] for _ in range(codes.SEAT_COUNT)
        ]
        self.duplicates = DuplicateTable(lists_repeats)
        # Where each distinct game is, by its index in that table.
        self._files: list[str] = []
        self._numbers = array("Q")
        self._lines = array("Q")

    def add(self, chunk: StatsChunk, offset: int) -> list[Repeat]:
        """Adds the next chunk. Returns its repeated games, if they are to be listed."""
        self.problems.update(chunk.problems)
        for rules, score in chunk.scores:
            self.scores[rules] = total(self.scores.get(rules, Score()), score)
        self.endings.update(chunk.endings)
        self.lengths.update(chunk.lengths)
        for seat in range(codes.SEAT_COUNT):
            for outcome in range(codes.OUTCOME_COUNT):
                if names := chunk.names[seat][outcome]:
                    self.names[seat][outcome].update(names)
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
