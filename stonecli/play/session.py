"""The state of one game in play: who is playing, and every step that they have taken.

A *person* is an index into `Session.people`, from 0, and never changes. A *seat* is the number of
a colour, from 1, as in the rules. Person 0 has seat 1 unless a swap opening exchanges the seats.
"""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from stonecli.notation.results import result_for
from stonecli.referee.three_question import ROUNDS
from stonecli.rules import swap
from stonecli.rules.game import Game
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.turn_entry import Annotation

PLAY, QUIT = "play", "quit"  # the choices between two rounds of a match


class Person(NamedTuple):
    """A player. Only the computer has a level."""

    name: str | None = None
    level: str | None = None


class Phase(Enum):
    """What a session is waiting for."""

    TURN = auto()
    COLOUR = auto()  # the choice in a swap opening
    QUESTION = auto()  # this and the next two follow a round of Three Question
    ANSWER = auto()
    PLAY_OR_QUIT = auto()
    OVER = auto()


class Ending(NamedTuple):
    """A result that the board did not decide. `winner` is a seat, or None for a draw."""

    winner: int | None
    termination: str | None


# Text is the reply in any phase but TURN: a swap choice, a question, an answer, PLAY or QUIT.
Action = Turn | Ending | str


class SessionStep(NamedTuple):
    """One action, who took it, and in which phase. It is the unit of undo."""

    person: int
    phase: Phase
    action: Action
    annotation: Annotation = Annotation()  # of a turn

    @property
    def is_before_result(self) -> bool:
        """False for the question, the answer and the choice that follow a round."""
        return self.phase in (Phase.TURN, Phase.COLOUR)


class Session:
    """A game, or one round of a match. Its phase and its result follow from its steps."""

    def __init__(
        self,
        rules: Rules,
        people: Sequence[Person],
        match_round: int = 0,
        seed: int = 0,
        start_position: Setup | None = None,
    ) -> None:
        self.rules = rules
        self.people = list(people)
        self.match_round = match_round  # of Three Question, from 1; 0 in a single game
        self.seed = seed
        self.other_tags = [("Date", date.today().strftime("%Y.%m.%d"))]  # saved, but never read
        self.game = Game(rules, start_position)
        self.steps: list[SessionStep] = []
        self._non_turns: list[SessionStep] = []  # few, so searching them is quick in a long game

    def apply(self, action: Action, person: int | None = None) -> None:
        """Takes a step, by default as the person to act. May raise IllegalTurn."""
        step = SessionStep(self.to_act if person is None else person, self.phase, action)
        if isinstance(action, Turn):
            self.game.play(action)
        else:
            self._non_turns.append(step)
        self.steps.append(step)

    def annotate(self, annotation: Annotation) -> None:
        """Adds to what is said of the last turn, of which there must be one."""
        index = -1
        while not isinstance(self.steps[index].action, Turn):
            index -= 1
        step = self.steps[index]
        self.steps[index] = step._replace(annotation=step.annotation.joined(annotation))

    def undo(self) -> SessionStep:
        """Takes back the last step, and returns it."""
        step = self.steps.pop()
        if isinstance(step.action, Turn):
            self.game.undo()
        else:
            self._non_turns.pop()
        return step

    def next_session(self) -> "Session":
        """The match's next round, which the loser starts, or else a rematch with rotated seats."""
        people, match_round = self.people[1:] + self.people[:1], 1 if self.in_match else 0
        if self.reply(Phase.PLAY_OR_QUIT) == PLAY:
            people, match_round = self.people if self.winner == 2 else people, self.match_round + 1
        return Session(self.rules, people, match_round, self.seed + 1, self.game.start_position)

    # Where the game stands.

    @property
    def in_match(self) -> bool:
        return self.match_round > 0

    def replies(self, phase: Phase) -> list[str]:
        """The text given in this phase so far. Only a swap opening can have more than one."""
        actions = (step.action for step in self._non_turns if step.phase is phase)
        return [action for action in actions if isinstance(action, str)]

    def reply(self, phase: Phase) -> str | None:
        return next(iter(self.replies(phase)), None)

    @property
    def swap_opening(self) -> swap.SwapOpening | None:
        """The swap opening, for as long as nobody has a colour."""
        if self.game.start_position:
            return None
        return swap.opening(self.rules.swap, len(self.game.history), self.replies(Phase.COLOUR))

    @property
    def ending(self) -> Ending | None:
        actions = (step.action for step in self._non_turns)
        return next((action for action in actions if isinstance(action, Ending)), None)

    @property
    def decided(self) -> bool:
        """Whether the game has a result. In a match, its question may be still to come."""
        return bool(self.game.outcome or self.ending)

    @property
    def winner(self) -> int | None:
        """The winning seat, if there is one."""
        decision = self.game.outcome or self.ending
        return decision.winner if decision else None

    @property
    def result(self) -> str:
        """The result as a record writes it."""
        return result_for(self.winner, self.rules.players) if self.decided else "*"

    @property
    def phase(self) -> Phase:
        if not self.decided:
            opening = self.swap_opening
            return Phase.COLOUR if opening and opening.choices else Phase.TURN
        if not self.in_match or self.reply(Phase.PLAY_OR_QUIT):
            return Phase.OVER
        question = self.reply(Phase.QUESTION)
        if self.winner and question is None:
            return Phase.QUESTION
        if question and not self.reply(Phase.ANSWER):
            return Phase.ANSWER
        return Phase.PLAY_OR_QUIT if self.match_round < ROUNDS else Phase.OVER

    @property
    def to_act(self) -> int:
        """The person whom the session is waiting for."""
        if self.decided:
            winner = self.person_in(self.winner or 1)
            return winner if self.phase in (Phase.QUESTION, Phase.OVER) else opponent(winner)
        opening = self.swap_opening
        return opening.person if opening else self.person_in(self.game.to_move)

    # People and seats.

    def person_in(self, seat: int) -> int:
        return self._seating[seat - 1]

    def seat_of(self, person: int) -> int:
        return self._seating.index(person) + 1

    @property
    def _seating(self) -> list[int]:
        """The person in each seat."""
        if swap.EXCHANGE in self.replies(Phase.COLOUR):
            return [1, 0]
        return list(range(len(self.people)))

    @property
    def people_by_seat(self) -> list[Person]:
        return [self.people[person] for person in self._seating]

    @property
    def names_by_seat(self) -> list[str | None]:
        return [person.name for person in self.people_by_seat]

    @property
    def still_playing(self) -> list[int]:
        """The people who have not dropped out."""
        dropped = self.game.dropped
        return [person for person in range(len(self.people)) if self.seat_of(person) not in dropped]

    def is_computer(self, person: int) -> bool:
        return self.people[person].level is not None

    @property
    def has_persons_step(self) -> bool:
        """Whether anyone but the computer has done anything yet."""
        return not all(map(self.is_computers_step, self.steps))

    def is_computers_step(self, step: SessionStep) -> bool:
        """In a match the computer only moves a character's stones: a person gives their words."""
        return self.is_computer(step.person) and step.is_before_result


def opponent(person: int) -> int:
    """The other person, in a game for two."""
    return 1 - person
