"""Plays a match between two entrants: seeded openings, each played from both sides."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from stonecli.arena.entrants import Entrant
from stonecli.arena.gtp.client import EngineFailure, EngineTimeout
from stonecli.engine.search.root import position_of
from stonecli.referee.score import Score
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import Rules

OPENING_STONES = 4  # unless the settings say otherwise
OPENING_REACH = 3  # how far from the centre an opening's stones lie, where the rules allow


class MatchSettings(NamedTuple):
    """What a match is to play. The same settings give the same openings."""

    rules: Rules
    games: int
    seed: int
    most_turns: int  # a game this long is a draw
    opening_turns: int | None = None


class MatchGame(NamedTuple):
    """A finished game of a match."""

    game: Game
    seats: tuple[int, int]  # the entrants, 0 and 1, in the order in which they moved
    winner: int | None  # a player's number, or None for a draw
    # If the board did not decide: the Termination tag, and what happened or what the loser did.
    termination: str | None = None
    reason: str | None = None

    @property
    def score(self) -> Score:
        """This one game, from the side of entrant 0."""
        if self.winner is None:
            return Score(draws=1)
        return Score(wins=1) if self.seats[self.winner - 1] == 0 else Score(losses=1)


def play_match(entrants: Sequence[Entrant], settings: MatchSettings) -> Iterator[MatchGame]:
    """Yields each game as it ends. An entrant that fails loses that game, and the match goes on."""
    for number in range(settings.games):
        pair, swapped = divmod(number, 2)
        rng = Random(f"{settings.seed} {pair}")
        game = random_opening(settings.rules, rng, settings.opening_turns)
        seats = (1, 0) if swapped else (0, 1)
        seed = rng.randrange(1 << 30) + swapped
        yield _play_game(game, entrants, seats, seed, settings.most_turns)


def random_opening(rules: Rules, rng: Random, turns: int | None = None) -> Game:
    """A game after so many random turns near the centre, or fewer if more would offer a win."""
    if turns is None:
        turns = OPENING_STONES // rules.turn_stones
    game, centre = Game(rules), rules.centre

    def remoteness(point: Point) -> int:
        return max(abs(point.column - centre.column), abs(point.row - centre.row), OPENING_REACH)

    points = rules.points()
    position = position_of(game)
    while len(game.history) < turns:
        rng.shuffle(points)
        points.sort(key=remoteness)
        legal = [point for point in points if not position.board.refusal(point.cell)]
        if not legal or len(legal) < game.stones_left:
            break
        game.play(Turn(tuple(sorted(legal[: game.stones_left]))))
        position = position_of(game)
        if position.is_over() or position.winning_move():
            game.undo()
            break
    return game


def _play_game(
    game: Game, entrants: Sequence[Entrant], seats: tuple[int, int], seed: int, most_turns: int
) -> MatchGame:
    seated = {player: entrants[seat] for player, seat in enumerate(seats, 1)}
    player = 1  # whoever is being asked, and so is to blame for a failure
    try:
        for player in seated:
            seated[player].begin(game.rules, seed)
        while not game.outcome:
            if len(game.history) >= most_turns:
                return MatchGame(game, seats, None, "agreement", f"stopped at turn {most_turns}")
            player = game.to_move
            turn = seated[player].turn(game)
            if turn == RESIGNATION:
                return MatchGame(game, seats, 3 - player, "resignation", "resigned")
            _play_turn(game, turn)
    except EngineFailure as failure:
        seated[player].close(failed=True)
        termination = "time" if isinstance(failure, EngineTimeout) else "forfeit"
        return MatchGame(game, seats, 3 - player, termination, str(failure))
    return MatchGame(game, seats, game.outcome.winner)


def _play_turn(game: Game, turn: Turn) -> None:
    try:
        game.play(turn)
    except IllegalTurn as illegal:
        raise EngineFailure(f"played {game.rules.spell(turn)}: {illegal.message}") from None
    if game.mid_turn:
        game.undo()
        raise EngineFailure(f"played {game.rules.spell(turn)}: a turn is two stones")
