"""Everything that a replay asks of the engine. One that is only watched never imports it."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from stonecli.notation.record import Line, Move, Record
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn

if TYPE_CHECKING:
    from stonecli.engine.review import Mistake

POSITION_SECONDS = 1.5
REVIEW_SECONDS = 0.4  # for each position
_MISTAKE_MARKS = ("?", "??", "$2", "$4")


class Opinion(NamedTuple):
    """What the engine makes of a position: a line of play that starts with its best turn."""

    line: tuple[Turn, ...]
    text: str


class Findings(NamedTuple):
    """The mistakes that a review found, and whether it went through the whole game."""

    mistakes: list["Mistake"]
    is_whole: bool
    losing_turn: int | None


def opinion_of(game: Game, stop: Event) -> Opinion:
    from stonecli.engine.analysis import analyse
    from stonecli.engine.wording import conclusion

    analysis, rules = analyse(game, POSITION_SECONDS, stop), game.rules
    best, *rest = map(rules.spell, analysis.line)
    text = f"Best: {best}. {conclusion(rules.colour(game.to_move), analysis)}"
    return Opinion(analysis.line, f"{text} Then {' '.join(rest)}" if rest else text)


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


def proved_line(move: Move) -> Line | None:
    """The variation that shows why a move is a mistake, if a review has left one."""
    return next(filter(is_proved_line, move.variations), None)


def is_proved_line(line: Line) -> bool:
    if not line.comments:
        return False
    from stonecli.engine.wording import PROVED_LINE, SIGNATURE

    return SIGNATURE + PROVED_LINE in line.comments


def is_mistake(move: Move) -> bool:
    """Whether a move is marked as one, by a review or by a person."""
    return move.marks in _MISTAKE_MARKS
