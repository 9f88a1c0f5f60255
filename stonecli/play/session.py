"""One game at the table: its people, and everything that they have done, step by step."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from stonecli.notation.results import result_for
from stonecli.referee.three_question import ROUNDS
from stonecli.rules import swap
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules


class Person(NamedTuple):
    name: str | None = None
    level: str | None = None  # set for the computer


class Stage(Enum):
    """What the game is waiting for."""

    TURN = auto()
    COLOUR = auto()
    QUESTION = auto()
    ANSWER = auto()
    THEN = auto()
    OVER = auto()


class Ending(NamedTuple):
    """A result that the board did not decide. `winner` is a seat, or None for a draw."""

    winner: int | None
    termination: str | None


class Step(NamedTuple):
    """What a person did at a stage. Words are a swap choice, a question, an answer or a Then."""

    person: int
    stage: Stage
    deed: Turn | Ending | str


class Session:
    """People are indexes into `people`, in their starting order. Seats are players' numbers."""

    def __init__(
        self, rules: Rules, people: Sequence[Person], match_round: int = 0, seed: int = 0
    ) -> None:
        self.rules = rules
        self.people = list(people)
        self.round = match_round  # of a Three Question match, or 0
        self.seed = seed
        self.tags = [("Date", date.today().strftime("%Y.%m.%d"))]  # those that play never reads
        self.game = Game(rules)
        self.steps: list[Step] = []
        self._asides: list[Step] = []  # the steps that are not turns

    def take(self, deed: Turn | Ending | str, person: int | None = None) -> None:
        """Does a step, by default as the person whom the game awaits. May raise IllegalTurn."""
        step = Step(self.actor if person is None else person, self.stage, deed)
        if isinstance(deed, Turn):
            self.game.play(deed)
        else:
            self._asides.append(step)
        self.steps.append(step)

    def take_back(self) -> Step:
        step = self.steps.pop()
        if isinstance(step.deed, Turn):
            self.game.undo()
        else:
            self._asides.pop()
        return step

    def words(self, stage: Stage) -> list[str]:
        return [deed for _, at, deed in self._asides if at is stage and isinstance(deed, str)]

    def said(self, stage: Stage) -> str | None:
        return next(iter(self.words(stage)), None)

    @property
    def opening(self) -> swap.SwapOpening | None:
        return swap.opening(self.rules.swap, len(self.game.history), self.words(Stage.COLOUR))

    @property
    def ending(self) -> Ending | None:
        return next((deed for _, _, deed in self._asides if isinstance(deed, Ending)), None)

    @property
    def decided(self) -> bool:
        return bool(self.game.outcome or self.ending)

    @property
    def winner(self) -> int | None:
        decision = self.game.outcome or self.ending
        return decision.winner if decision else None

    @property
    def result(self) -> str:
        return result_for(self.winner, self.rules.players) if self.decided else "*"

    @property
    def stage(self) -> Stage:
        if not self.decided:
            opening = self.opening
            return Stage.COLOUR if opening and opening.choices else Stage.TURN
        if not self.round or self.said(Stage.THEN):
            return Stage.OVER
        if self.winner and self.said(Stage.QUESTION) is None:
            return Stage.QUESTION
        if self.said(Stage.QUESTION) and not self.said(Stage.ANSWER):
            return Stage.ANSWER
        return Stage.THEN if self.round < ROUNDS else Stage.OVER

    @property
    def actor(self) -> int:
        """The person whom the game awaits."""
        if self.decided:
            winner = self.person_in(self.winner or 1)
            return winner if self.stage in (Stage.QUESTION, Stage.OVER) else 1 - winner
        opening = self.opening
        return opening.person if opening else self.person_in(self.game.to_move)

    @property
    def _exchanged(self) -> bool:
        return swap.EXCHANGE in self.words(Stage.COLOUR)

    def person_in(self, seat: int) -> int:
        return 2 - seat if self._exchanged else seat - 1

    def seat_of(self, person: int) -> int:
        return 2 - person if self._exchanged else person + 1

    @property
    def seated(self) -> list[Person]:
        """The people by seat."""
        return self.people[::-1] if self._exchanged else self.people

    @property
    def names(self) -> list[str | None]:
        """By seat."""
        return [person.name for person in self.seated]

    @property
    def playing(self) -> list[int]:
        """The people who have not dropped out."""
        dropped = self.game.dropped
        return [person for person in range(len(self.people)) if self.seat_of(person) not in dropped]

    def is_computer(self, person: int) -> bool:
        return self.people[person].level is not None

    def following(self) -> "Session":
        """The next round, which the loser starts, or else a rematch, with the seats moved on."""
        goes_on = self.said(Stage.THEN) == "play"
        first = 0 if goes_on and self.winner == 2 else 1
        match_round = self.round + 1 if goes_on else min(self.round, 1)
        people = self.people[first:] + self.people[:first]
        return Session(self.rules, people, match_round, self.seed + 1)
