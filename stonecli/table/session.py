"""The state of one game in play: who is playing, and every step that they have taken.

A *person* is an index into `Session.people`, from 0, and never changes. A *seat* is the number of
a colour, from 1, as in the rules. Person 0 has seat 1 unless a swap opening exchanges the seats.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from stonecli.notation.results import result_for
from stonecli.referee.three_question import ROUNDS
from stonecli.rules import swap
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.table import wording
from stonecli.table.tree import Ending, GameTree, Node, Phase, Reply

COMPUTER = "Computer"  # its name, and that of its tags
PLAY, QUIT = "play", "quit"  # the choices between two rounds of a match


class Person(NamedTuple):
    """A player. Only the computer has a level."""

    name: str | None = None
    level: str | None = None


class Session(GameTree):
    """A game, or one round of a match. Its phase and its result follow from its steps."""

    def __init__(
        self,
        rules: Rules,
        people: Sequence[Person],
        match_round: int = 0,
        seed: int = 0,
        start_position: Setup | None = None,
    ) -> None:
        super().__init__(rules, start_position)
        self.people = list(people)
        self.match_round = match_round  # of Three Question, from 1; 0 in a single game
        self.seed = seed
        self.other_tags = [("Date", date.today().strftime("%Y.%m.%d"))]  # saved, but never read

    def apply(self, step: Turn | Ending | str, person: int | None = None) -> Node:
        """Takes a step that is allowed, by default as the person to act. Text is a reply."""
        person = self.to_act if person is None else person
        self.node.children.clear()  # which were undone, and now cannot be redone
        node = self.add(Reply(self.phase, step) if isinstance(step, str) else step)
        node.person = person
        return node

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
        steps = (node.step for node in self.events)
        return [step.text for step in steps if isinstance(step, Reply) and step.phase is phase]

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
        return next((node.step for node in self.events if isinstance(node.step, Ending)), None)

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
        return not all(map(self.is_computers_step, self.path[1:]))

    def is_computers_step(self, node: Node) -> bool:
        """In a match the computer only moves a character's stones: a person gives their words."""
        is_speech = isinstance(node.step, Reply) and node.step.phase is not Phase.COLOUR
        return self.is_computer(node.person) and not is_speech

    # In words.

    def name(self, person: int) -> str:
        """`Ana`, or `Red` for a person without a name."""
        return self.people[person].name or self.rules.colour(self.seat_of(person))

    def label(self, person: int) -> str:
        """`Ana (Red)`, or `Red`; or `Ana` while nobody has a colour yet."""
        if self.swap_opening:
            return self.name(person)
        return wording.seat_label(self.rules, self.names_by_seat, self.seat_of(person))

    @property
    def result_sentence(self) -> str:
        """Says how a decided game ended."""
        outcome, ending, names = self.game.outcome, self.ending, self.names_by_seat
        how = outcome.how if outcome else ending.termination if ending else None
        if sum(person.level is None for person in self.people) == 1 and not self.in_match:
            names = [person.name if person.level else "You" for person in self.people_by_seat]
        return wording.result_sentence(self.rules, names, self.winner, how)


def opponent(person: int) -> int:
    """The other person, in a game for two."""
    return 1 - person
