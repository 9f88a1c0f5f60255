"""What the table asks of the engine, which is imported only when it is asked."""

from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from stonecli.play.session import Session, Stage
from stonecli.rules import swap
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn

if TYPE_CHECKING:
    from stonecli.engine.player import Threat

# Computers left alone with each other agree to a draw after so many turns without a new stone.
PATIENCE = 60


class Decision(NamedTuple):
    deed: Turn | str
    offers_draw: bool = False


class Advice(NamedTuple):
    turn: Turn
    text: str


class Thought:
    """A search on its own copy of the game, so that another thread can run it."""

    def __init__(self, sitting: Session) -> None:
        """For the person whom the game awaits: the computer's move, or else a hint."""
        self.stop = Event()
        self._rules, self._seed, self._stage = sitting.rules, sitting.seed, sitting.stage
        self._turns = [played.turn for played in sitting.game.history]
        self._person = sitting.actor
        self._level = sitting.people[sitting.actor].level

    def run(self) -> Decision | Advice:
        from stonecli.engine import player

        game = Game(self._rules)
        for turn in self._turns:
            game.play(turn)
        if self._stage is Stage.COLOUR:
            seat = player.prefers_seat(game)
            if self._level is None:
                return Advice(Turn(()), f"the computer would take {self._rules.colour(seat)}.")
            return Decision(swap.choice_for(self._person, seat))
        if self._level is None:
            hint = player.hint(game, self.stop)
            return Advice(hint.turn, hint.text)
        turn = player.choose_turn(game, self._level, self._seed, self.stop)
        return Decision(turn, not self.stop.is_set() and player.offers_draw(game))


def threats(game: Game) -> list["Threat"]:
    from stonecli.engine import player

    return list(player.threats(game))


def accepts_draw(game: Game, seat: int) -> bool:
    from stonecli.engine import player

    return player.accepts_draw(game, seat)


def is_going_nowhere(game: Game) -> bool:
    recent = game.history[-PATIENCE:]
    return len(recent) == PATIENCE and all(played.turn.replaces for played in recent)
