"""Everything that play asks of the engine. A game between people never has to import it."""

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


class EngineTask:
    """A search on behalf of the person to act: the computer's own turn, or else a hint.

    It works on a copy of the game, so another thread may `run` it. Setting `stop` cuts it short.
    """

    def __init__(self, session: Session) -> None:
        self.stop = Event()
        self._rules = session.rules
        self._seed = session.seed
        self._phase = session.phase
        self._turns = [played.turn for played in session.game.history]
        self._person = session.to_act
        self._level = session.people[session.to_act].level

    def run(self) -> Decision | Advice:
        from stonecli.engine import player

        game = Game(self._rules)
        for turn in self._turns:
            game.play(turn)
        if self._phase is Phase.COLOUR:
            seat = player.prefers_seat(game)
            if self._level is None:
                return Advice(f"the computer would take {self._rules.colour(seat)}.")
            return Decision(swap.choice_for(self._person, seat))
        if self._level is None:
            hint = player.hint(game, self.stop)
            return Advice(hint.text, hint.turn.points)
        turn = player.choose_turn(game, self._level, self._seed, self.stop)
        return Decision(turn, offers_draw=not self.stop.is_set() and player.offers_draw(game))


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
