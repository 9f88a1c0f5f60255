"""Everything that play asks of the engine. A game between people never has to import it."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from stonecli.play.session import Phase, Session
from stonecli.rules import swap
from stonecli.rules.game import Game
from stonecli.rules.turns import Point, Turn

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat

# Computers left alone with each other agree to a draw after so many turns without a new stone.
IDLE_TURNS_TO_DRAW = 60


class Decision(NamedTuple):
    """What the computer does in a seat of its own: a turn, or a swap choice."""

    action: Turn | str
    offers_draw: bool = False


class Advice(NamedTuple):
    """A hint for a person, and the points to highlight with it."""

    text: str
    points: tuple[Point, ...] = ()


def search_for(session: Session) -> Callable[[Event], Decision | Advice]:
    """A search on behalf of the person to act: the computer's own turn, or else a hint.

    It works on a copy of the game, so another thread may run it.
    """
    game, seed, phase, person = session.game.copy(), session.seed, session.phase, session.to_act
    level = session.people[person].level

    def search(stop: Event) -> Decision | Advice:
        from stonecli.engine import player

        if phase is Phase.COLOUR:
            seat = player.prefers_seat(game)
            if level is None:
                return Advice(f"Hint: the computer would take {game.rules.colour(seat)}.")
            return Decision(swap.choice_for(person, seat))
        if level is None:
            hint = player.hint(game, stop)
            return Advice(f"Hint: {hint.text}", hint.turn.points)
        turn = player.choose_turn(game, level, seed, stop)
        return Decision(turn, offers_draw=not stop.is_set() and player.offers_draw(game))

    return search


def threats(game: Game) -> list["Threat"]:
    """The points where some player could win, make an open four or capture."""
    from stonecli.engine import threats

    return list(threats.threats(game))


def accepts_draw(game: Game, seat: int) -> bool:
    from stonecli.engine import player

    return player.accepts_draw(game, seat)


def is_idle(game: Game) -> bool:
    """Whether the players have done nothing but replace stones for a long time."""
    recent = game.history[-IDLE_TURNS_TO_DRAW:]
    return len(recent) == IDLE_TURNS_TO_DRAW and all(played.turn.replaces for played in recent)
