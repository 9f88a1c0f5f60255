"""A match: seeded openings, each played from both sides, and what the score says."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from stonecli.arena.entrants import Entrant
from stonecli.arena.gtp.client import EngineFailure, TimedOut
from stonecli.engine.thinking import position_of
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules

OPENING_REACH = 3  # how far from the centre an opening's stones lie, where the rules allow
Z_95 = 1.96


class Terms(NamedTuple):
    rules: Rules
    games: int
    seed: int
    opening_turns: int
    most_turns: int


class Finished(NamedTuple):
    game: Game
    seats: tuple[int, int]  # the entrant, 0 or 1, who moved first and second
    winner: int | None  # a player number
    termination: str | None = None  # as the tag has it, if the board did not decide
    reason: str | None = None

    @property
    def winning_entrant(self) -> int | None:
        return None if self.winner is None else self.seats[self.winner - 1]


def random_opening(rules: Rules, turns: int, chance: Random) -> list[Turn]:
    """Stones near the centre. It stops short of a position with a win on the board."""
    game, centre = Game(rules), rules.centre
    points = rules.points()
    while len(game.history) < turns:
        chance.shuffle(points)
        points.sort(
            key=lambda at: max(
                abs(at.column - centre.column), abs(at.row - centre.row), OPENING_REACH
            )
        )
        board = position_of(game).board
        free = [point for point in points if not board.refusal(point.cell)]
        if len(free) < game.stones_left or not free:
            break
        game.play(Turn(tuple(sorted(free[: game.stones_left]))))
        position = position_of(game)
        if position.over() or position.winning_move():
            game.undo()
            break
    return [played.turn for played in game.history]


def play_match(entrants: Sequence[Entrant], terms: Terms) -> Iterator[Finished]:
    for number in range(terms.games):
        chance = Random(f"{terms.seed} {number // 2}")
        game = Game(terms.rules)
        for turn in random_opening(terms.rules, terms.opening_turns, chance):
            game.play(turn)
        seats = (1, 0) if number % 2 else (0, 1)
        seed = chance.randrange(1 << 30) + number % 2
        yield _play_game(game, entrants, seats, seed, terms.most_turns)


def _play_game(
    game: Game, entrants: Sequence[Entrant], seats: tuple[int, int], seed: int, most_turns: int
) -> Finished:
    players = {player: entrants[seat] for player, seat in enumerate(seats, 1)}
    player = 1
    try:
        for player in players:
            players[player].begin(game.rules, seed)
        while not game.outcome:
            if len(game.history) >= most_turns:
                return Finished(game, seats, None, "agreement", f"stopped at turn {most_turns}")
            player = game.to_move
            turn = players[player].turn(game)
            if turn == RESIGNATION:
                return Finished(game, seats, 3 - player, "resignation", "resigned")
            _play_turn(game, turn)
    except EngineFailure as failure:
        players[player].close(failed=True)
        termination = "time" if isinstance(failure, TimedOut) else "forfeit"
        return Finished(game, seats, 3 - player, termination, str(failure))
    return Finished(game, seats, game.outcome.winner)


def _play_turn(game: Game, turn: Turn) -> None:
    try:
        game.play(turn)
    except IllegalTurn as illegal:
        raise EngineFailure(f"played {game.rules.spell(turn)}: {illegal.message}") from None
    if game.mid_turn:
        game.undo()
        raise EngineFailure(f"played {game.rules.spell(turn)}: a turn is two stones")


class Score(NamedTuple):
    """From the first entrant's side."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def plus(self, finished: Finished) -> "Score":
        winner = finished.winning_entrant
        return Score(
            self.wins + (winner == 0), self.draws + (winner is None), self.losses + (winner == 1)
        )

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    def elo(self) -> tuple[float, float, float]:
        """The difference, and its 95% Wilson interval, which stays honest after a clean sweep."""
        games, share = sum(self), self.share
        spread = Z_95**2 / games
        middle = (share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return _elo(share), _elo(middle - half), _elo(middle + half)


def _elo(share: float) -> float:
    if not 1e-9 < share < 1 - 1e-9:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))
