"""Everything that the table asks of the engine. A game between people never has to import it."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from stonecli.notation.record import Record
from stonecli.rules import swap
from stonecli.rules.game import Game
from stonecli.rules.turns import Point, Turn
from stonecli.table.session import Session
from stonecli.table.tree import Node, Phase

if TYPE_CHECKING:
    from stonecli.engine.review import Mistake
    from stonecli.engine.threats import Threat

# Computers left alone with each other agree to a draw after so many turns without a new stone.
IDLE_TURNS_TO_DRAW = 60
POSITION_SECONDS = 1.5
REVIEW_SECONDS = 0.4  # for each position


class Decision(NamedTuple):
    """What the computer does in a seat of its own: a turn, or a swap choice."""

    step: Turn | str
    offers_draw: bool = False


class Advice(NamedTuple):
    """What the engine makes of a position, and the line that starts with its best turn."""

    text: str
    line: tuple[Turn, ...] = ()

    @property
    def points(self) -> tuple[Point, ...]:
        return self.line[0].points if self.line else ()


class Findings(NamedTuple):
    """The mistakes that a review found, and whether it went through the whole game."""

    mistakes: list["Mistake"]
    is_whole: bool
    losing_turn: int | None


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
            return Advice(f"Hint: {hint.text}", (hint.turn,))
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


def opinion_of(game: Game, stop: Event) -> Advice:
    from stonecli.engine.analysis import analyse
    from stonecli.engine.wording import conclusion

    analysis, rules = analyse(game, POSITION_SECONDS, stop), game.rules
    best, *rest = map(rules.spell, analysis.line)
    text = f"Best: {best}. {conclusion(rules.colour(game.to_move), analysis)}"
    return Advice(f"{text} Then {' '.join(rest)}" if rest else text, analysis.line)


def findings_in(
    game: Game, only_the_end: bool, on_turn: Callable[[], object], stop: Event
) -> Findings:
    """Reviews a game. `only_the_end` is enough if that shows the turn that lost it."""
    from stonecli.engine.review import review, turn_that_lost

    mistakes = review(game, REVIEW_SECONDS, on_turn, stop, only_the_end)
    return Findings(mistakes, not only_the_end, turn_that_lost(mistakes))


def write_findings(record: Record, findings: Findings) -> None:
    from stonecli.engine.wording import annotate

    assert record.rules
    annotate(record, record.rules, findings.mistakes)


def starts_proof(node: Node) -> bool:
    """Whether this is the variation in which a review shows why a turn is a mistake."""
    if not node.intro:
        return False
    from stonecli.engine.wording import PROVED_LINE, SIGNATURE

    return SIGNATURE + PROVED_LINE in node.intro
