"""The figures that `stones stats` reports. All but `problems` are of the valid games alone."""

from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from stonecli.collection.codes import ENDINGS, ENDINGS_AS_LISTED, OUTCOME_COUNT, SEAT_COUNT
from stonecli.collection.copies import names_in
from stonecli.collection.outcomes import outcome_for
from stonecli.collection.scoring import Scorer
from stonecli.collection.stats import StatsTotals
from stonecli.referee.score import Score, total
from stonecli.rules.variants import Rules


class Lengths(NamedTuple):
    """How long the games were."""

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
    """One player's row in the standings."""

    rank: int  # shared by those with equal points
    name: str
    score: Score
    as_first: Score
    as_second: Score
    person: str  # the key that all of the player's names share


class Figures(NamedTuple):
    """Everything that is reported of a collection. Each table is in the order it is shown."""

    problems: dict[str, int]  # invalid games, by their first problem
    rule_sets: dict[Rules, Score]  # from the first player's side
    from_position: int  # these two are left out of those, as they have no first player
    without_turns: int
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
        """The first player's score in games of two. With more, a share means something else."""
        return total(*(score for rules, score in self.rule_sets.items() if rules.players == 2))


def figures_of(totals: StatsTotals, scorer: Scorer) -> Figures:
    """Works out the figures of a batch that has been counted."""
    problems = sorted(totals.problems.items(), key=lambda item: (-item[1], item[0]))
    rule_sets = sorted(totals.scores.items(), key=lambda item: (-item[1].games, repr(item[0])))
    players, unnamed_seats = _players(scorer)
    return Figures(
        problems=dict(problems),
        rule_sets=dict(rule_sets),
        from_position=totals.from_position,
        without_turns=totals.without_turns,
        endings={name: totals.endings[ENDINGS.index(name)] for name in ENDINGS_AS_LISTED},
        lengths=Lengths(dict(sorted(totals.lengths.items()))) if totals.lengths else None,
        exact_repeats=totals.duplicates.exact_repeats,
        turned_repeats=totals.duplicates.turned_repeats,
        standings=_standings(players),
        unnamed_seats=unnamed_seats,
    )


class _PlayerGames:
    """One person's games, under every spelling of their name."""

    __slots__ = ("by_seat", "outcomes", "spellings")

    def __init__(self) -> None:
        self.spellings: dict[str, int] = {}  # how often each is used
        self.outcomes = [0] * OUTCOME_COUNT
        self.by_seat = [[0] * OUTCOME_COUNT for _ in range(SEAT_COUNT)]

    def add(self, spelling: str, seat: int, outcome: int, games: int) -> None:
        self.spellings[spelling] = self.spellings.get(spelling, 0) + games
        self.outcomes[outcome] += games
        self.by_seat[seat][outcome] += games

    def usual_spelling(self) -> str:
        return max(sorted(self.spellings), key=self.spellings.__getitem__)


def _players(scorer: Scorer) -> tuple[dict[str, _PlayerGames], int]:
    """Each person's games, by their folded name, and the number of seats with no name."""
    counts = Counter(
        (written, seat, result, has_first)
        for seats, result, has_first in scorer.games()
        for seat, written in enumerate(names_in(seats), 1)
    )
    players: defaultdict[str, _PlayerGames] = defaultdict(_PlayerGames)
    unnamed_seats = 0
    for (written, seat, result, has_first), games in counts.items():
        if name := scorer.aliases.usual_name(written.decode()):
            place = min(seat, SEAT_COUNT) if has_first else SEAT_COUNT
            players[scorer.person(written)].add(name, place - 1, outcome_for(seat, result), games)
        else:
            unnamed_seats += games
    return players, unnamed_seats


def _standings(players: dict[str, _PlayerGames]) -> list[Standing]:
    """The players by their points, then by their share, then by name."""
    scores = {key: Score(*player.outcomes) for key, player in players.items()}
    order = sorted(scores, key=lambda key: (-scores[key].points, -(scores[key].share or 0), key))
    standings: list[Standing] = []
    for place, key in enumerate(order, 1):
        player, score = players.pop(key), scores[key]
        is_tied = standings and standings[-1].score.points == score.points
        rank = standings[-1].rank if is_tied else place
        as_first, as_second = Score(*player.by_seat[0]), Score(*player.by_seat[1])
        standings.append(Standing(rank, player.usual_spelling(), score, as_first, as_second, key))
    return standings
