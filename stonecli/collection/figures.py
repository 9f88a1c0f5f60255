"""The figures that follow from a census. All but `problems` are of the valid games alone."""

from collections import Counter, defaultdict
from itertools import accumulate
from operator import add
from typing import NamedTuple

from stonecli.collection.codes import ENDINGS
from stonecli.collection.counting import Roster
from stonecli.collection.facts import outcome_for
from stonecli.collection.query import folded
from stonecli.collection.stats import StatsTotals
from stonecli.notation.tags import player_name
from stonecli.referee.score import Score, total
from stonecli.rules.variants import Rules


class Lengths(NamedTuple):
    games: dict[int, int]  # by their turns, in rising order; never empty

    @property
    def mean(self) -> float:
        return sum(turns * count for turns, count in self.games.items()) / sum(self.games.values())

    @property
    def median(self) -> float:
        games = sum(self.games.values())
        return (self.of_game((games + 1) // 2) + self.of_game(games // 2 + 1)) / 2

    def of_game(self, place: int) -> int:
        """The length of the game at this place, with the shortest at 1."""
        reached = zip(self.games, accumulate(self.games.values()), strict=True)
        return next(turns for turns, games in reached if games >= place)


class Standing(NamedTuple):
    rank: int  # shared by those with equal points
    name: str
    score: Score
    as_first: Score
    as_second: Score


class Figures(NamedTuple):
    problems: dict[str, int]  # invalid games, by their first problem
    rule_sets: dict[Rules, Score]  # from the first player's side
    endings: dict[str, int]
    lengths: Lengths | None
    exact_repeats: int
    turned_repeats: int
    standings: list[Standing]
    unnamed_seats: int

    @property
    def valid(self) -> int:
        return sum(self.endings.values())

    @property
    def invalid(self) -> int:
        return sum(self.problems.values())

    @property
    def first_player(self) -> Score:
        """In the games of two, since a share of larger games means something else."""
        return total(*(score for rules, score in self.rule_sets.items() if rules.players == 2))


def figures_of(census: StatsTotals) -> Figures:
    scores = {}
    endings = dict.fromkeys((*ENDINGS[1:], ENDINGS[0]), 0)
    lengths: Counter[int] = Counter()
    for rules, games in census.valid.items():
        outcomes = [0] * 4
        for game, count in games.items():
            outcomes[outcome_for(1, game & 7)] += count
            endings[ENDINGS[game >> 3 & 15]] += count
            lengths[game >> 7] += count
        scores[rules] = Score(*outcomes)
    return Figures(
        dict(sorted(census.problems.items(), key=lambda item: (-item[1], item[0]))),
        dict(sorted(scores.items(), key=lambda item: (-item[1].games, repr(item[0])))),
        endings,
        Lengths(dict(sorted(lengths.items()))) if lengths else None,
        census.register.exact,
        census.register.turned,
        *_standings(census.roster),
    )


def _standings(roster: Roster) -> tuple[list[Standing], int]:
    unnamed = 0
    spellings: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for place, written in enumerate(roster.names):
        if name := player_name(written.decode()):
            spellings[folded(name)].append((name, place))
        else:
            unnamed += sum(roster.row(place))
    rows = []
    while spellings:
        person, spelled = spellings.popitem()
        name, row = _merged(spelled, roster)
        score = Score(*map(add, map(add, row[:4], row[4:8]), row[8:]))
        rows.append((-score.points, -(score.share or 0), person, name, score, row))
    rows.sort(reverse=True)
    standings: list[Standing] = []
    rank, points_above = 0, None
    while rows:
        points, _, _, name, score, row = rows.pop()
        rank, points_above = rank if points == points_above else len(standings) + 1, points
        standings.append(Standing(rank, name, score, Score(*row[:4]), Score(*row[4:8])))
    return standings, unnamed


def _merged(spelled: list[tuple[str, int]], roster: Roster) -> tuple[str, list[int]]:
    """One person's most used spelling, and the counts of them all."""
    if len(spelled) == 1:
        return spelled[0][0], roster.row(spelled[0][1])
    uses: Counter[str] = Counter()
    for name, place in spelled:
        uses[name] += sum(roster.row(place))
    rows = (roster.row(place) for _, place in spelled)
    return max(sorted(uses), key=uses.__getitem__), list(map(sum, zip(*rows, strict=True)))
