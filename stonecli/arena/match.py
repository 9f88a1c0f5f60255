"""Plays a match between two entrants: each opening is played from both sides."""

import time
from collections.abc import Generator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from stonecli.arena.entrants import Entrant
from stonecli.arena.gtp.client import EngineFailure, EngineTimeout, NotATurn
from stonecli.arena.openings import RecordedOpening, random_opening
from stonecli.referee.score import Score
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules


class MatchSettings(NamedTuple):
    """What a match is to play. The same settings give the same openings."""

    rules: Rules
    games: int
    seed: int
    most_turns: int  # a game this long is a draw
    opening_turns: int | None = None
    openings: Sequence[RecordedOpening] = ()  # with their own rules, in place of random ones


class MatchGame(NamedTuple):
    """A finished game of a match."""

    number: int  # from 0. Each two make a pair, which shares an opening
    game: Game
    seats: tuple[int, int]  # the entrants, 0 and 1, in the order in which they moved
    times: tuple[list[float], list[float]]  # by entrant, the seconds for each turn that it gave
    winner: int | None  # a player's number, or None for a draw
    # If the board did not decide: the Termination tag, and what happened or what the loser did.
    termination: str | None = None
    reason: str | None = None
    is_breakdown: bool = False  # the loser forfeited, and not over a bad or late turn

    @property
    def forfeiter(self) -> int | None:
        """The entrant that lost by a fault, or on time."""
        is_forfeit = self.winner and self.termination in ("forfeit", "time")
        return self.seats[0 if self.winner == 2 else 1] if is_forfeit else None

    @property
    def score(self) -> Score:
        """This one game, from the side of entrant 0."""
        if self.winner is None:
            return Score(draws=1)
        return Score(wins=1) if self.seats[self.winner - 1] == 0 else Score(losses=1)


def play_match(
    entrants: Sequence[Entrant], settings: MatchSettings
) -> Generator[MatchGame, None, None]:
    """Yields each game as it ends. An entrant that fails loses that game, and the match goes on."""
    for number in range(settings.games):
        yield play_game(entrants, settings, number)


def play_game(entrants: Sequence[Entrant], settings: MatchSettings, number: int) -> MatchGame:
    """The match's game of this number, from 0. It does not depend on any other."""
    pair, swapped = divmod(number, 2)
    rng = Random(f"{settings.seed} {pair}")
    if settings.openings:
        game = settings.openings[pair % len(settings.openings)].game()
    else:
        game = random_opening(settings.rules, rng, settings.opening_turns)
    seats = (1, 0) if swapped else (0, 1)
    seed = rng.randrange(1 << 30) + swapped
    times: tuple[list[float], list[float]] = ([], [])
    ended = partial(MatchGame, number, game, seats, times)
    seated = {player: entrants[seat] for player, seat in enumerate(seats, 1)}
    player = 1  # whoever is being asked, and so is to blame for a failure
    asked = None
    try:
        for player in seated:
            seated[player].begin(game.rules, seed)
        while not game.outcome:
            if len(game.history) >= settings.most_turns:
                return ended(None, "adjudication", f"stopped at turn {len(game.history)}")
            player, asked = game.to_move, time.perf_counter()
            turn = seated[player].turn(game)
            times[seats[player - 1]].append(time.perf_counter() - asked)
            if turn == RESIGNATION:
                return ended(3 - player, "resignation", "resigned")
            _play_turn(game, turn)
    except EngineFailure as failure:
        seated[player].close(failed=True)
        termination = "time" if isinstance(failure, EngineTimeout) else "forfeit"
        is_over_a_turn = asked and isinstance(failure, EngineTimeout | NotATurn)
        return ended(3 - player, termination, str(failure), not is_over_a_turn)
    return ended(game.outcome.winner)


def _play_turn(game: Game, turn: Turn) -> None:
    try:
        game.play(turn)
    except IllegalTurn as illegal:
        raise NotATurn(f"played {game.rules.spell(turn)}: {illegal.message}") from None
    if game.mid_turn:
        game.undo()
        raise NotATurn(f"played {game.rules.spell(turn)}: a turn is two stones")
