"""The table: everything that players can do, with no terminal in it.

A front end shows `sitting` and `prompt_of(table)`, passes on clicks and typed lines, runs the
`thought` when there is one, and reads out `news`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from stonecli.notation.writer import write_record
from stonecli.play import computer, wording
from stonecli.play.computer import Advice, Decision, Thought
from stonecli.play.saving import SaveFile
from stonecli.play.session import Ending, Session, Stage, Step
from stonecli.play.stored import record_of
from stonecli.referee.three_question import MATCH_ID
from stonecli.rules.game import IllegalTurn
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.terminal.notices import Notice, Refused
from stonecli.terminal.phrases import listed


class Offer(NamedTuple):
    """A draw, and the people who have yet to accept it."""

    by: int
    waiting: tuple[int, ...]


class Table:
    def __init__(
        self,
        sitting: Session,
        file: SaveFile,
        rounds: Sequence[Session] = (),
        earlier: Sequence[str] = (),
    ) -> None:
        self.sitting = sitting
        self.file = file
        self.rounds = list(rounds)  # of this match, before the present one
        self._earlier = list(earlier)  # the text of the file's other games
        self.news: list[Notice] = []
        self.confirms = True  # whether a turn that loses by stalemate has to be given twice
        self.shows_threats = False
        self.offsets = False  # whether the first turn was typed as the traditional `0`
        self._undone: list[Step] = []
        # These last only until the next step.
        self.pending: Point | None = None  # the first stone of two
        self.doubted: Turn | None = None  # a losing turn that awaits its confirmation
        self.offer: Offer | None = None
        self.advice: Advice | None = None
        self.thought: Thought | None = None
        if sitting.game.mid_turn:
            self.pending = sitting.game.history[-1].turn.points[0]
            sitting.take_back()
        self._settle()

    def tell(self, text: str, alert: bool = False, point: Point | None = None) -> None:
        self.news.append(Notice(text, alert, point))

    @property
    def computer_to_act(self) -> bool:
        return not self.sitting.decided and self.sitting.is_computer(self.sitting.actor)

    # Turns.

    def touch(self, point: Point) -> None:
        """A click: places a stone, takes back a first stone, or replaces an opponent's."""
        game = self.sitting.game
        replacement = Turn((point,), replaces=True)
        self.play(Turn((point,)) if self.pending or game.check(replacement) else replacement)

    def play(self, turn: Turn) -> None:
        """A whole turn, or one stone of a turn of two."""
        self._require_turn()
        game, single = self.sitting.game, len(turn.points) == 1 and not turn.replaces
        if single and turn.points[0] == self.pending:
            self.pending = None
            self.tell(f"Took back {game.rules.spell(turn)}.")
        elif single and self.pending:
            self._play_whole(Turn((self.pending, *turn.points)))
        elif single and self._is_half(turn):
            self.cancel()
            self.pending = turn.points[0]
        else:
            self._play_whole(turn)

    def _require_undecided(self) -> None:
        if self.sitting.decided:
            raise Refused(f"The {'round' if self.sitting.round else 'game'} is over.")

    def _require_turn(self) -> None:
        self._require_undecided()
        if self.computer_to_act:
            raise Refused("It is the computer's turn.")
        if self.sitting.stage is Stage.COLOUR:
            raise Refused("A colour has to be chosen first.")

    def _is_half(self, turn: Turn) -> bool:
        game = self.sitting.game
        if illegal := game.check(turn):
            return illegal.code == "short-turn"
        game.play(turn)
        half = game.mid_turn
        game.undo()
        return half

    def _play_whole(self, turn: Turn) -> None:
        game = self.sitting.game
        if illegal := game.check(turn):
            raise self._refusal(illegal)
        losing = turn.replaces and turn.points[0] == game.stalemating_point()
        if losing and self.confirms and turn != self.doubted:
            self.pending, self.doubted = None, turn
        else:
            self.take(turn)

    def _refusal(self, illegal: IllegalTurn) -> Refused:
        hint = illegal.hint
        if self.pending and hint and illegal.code == "occupied":
            hint = f"to replace it, take back {self.sitting.rules.spell(self.pending)} first"
        return Refused(f"Illegal: {illegal.message}{f'; {hint}' if hint else ''}.", illegal.point)

    def take(self, deed: Turn | Ending | str, person: int | None = None) -> None:
        """Does a step that is known to be allowed, and saves it."""
        self.offsets &= bool(self.sitting.steps)
        self.sitting.take(deed, person)
        self._undone.clear()
        if self.sitting.steps[-1].stage in (Stage.TURN, Stage.COLOUR) and not self.sitting.ending:
            self.tell(wording.last_step(self.sitting))
        self._changed()

    def cancel(self) -> bool:
        """Drops whatever is half done, and returns whether there was any."""
        half_done = bool(self.pending or self.doubted or self.offer)
        self.pending = self.doubted = self.offer = None
        return half_done

    # Going back and forth.

    def undo(self) -> None:
        """Back to just before the last thing that a person did."""
        sitting = self.sitting
        if self.pending or self.doubted:
            self.cancel()
            self.tell("Taken back.")
            return
        if all(sitting.is_computer(step.person) for step in sitting.steps):
            raise Refused("There is nothing to undo.")
        steps = [sitting.take_back()]
        while sitting.is_computer(steps[-1].person):
            steps.append(sitting.take_back())
        self._undone += steps
        self._tell_steps("Took back", steps[::-1])

    def redo(self) -> None:
        if not self._undone:
            raise Refused("There is nothing to redo.")
        steps = [self._undone.pop()]
        while self._undone and self.sitting.is_computer(self._undone[-1].person):
            steps.append(self._undone.pop())
        for step in steps:
            self.sitting.take(step.deed, step.person)
        self._tell_steps("Put back", steps)

    def _tell_steps(self, verb: str, steps: list[Step]) -> None:
        names = [wording.step_name(self.sitting.rules, step) for step in steps]
        self.tell(f"{verb} {listed(names) if len(names) < 7 else f'{len(names)} turns'}.")
        self._changed()

    # Endings.

    def resign(self) -> None:
        sitting, person = self.sitting, self._person_at_hand()
        if sitting.rules.players == 2:
            self.take(Ending(3 - sitting.seat_of(person), "resignation"), person)
        else:
            self._require_turn()
            self.take(RESIGNATION)

    def offer_draw(self) -> None:
        self._put_offer(self._person_at_hand())

    def _put_offer(self, by: int) -> None:
        """Computers answer at once, and people one after another."""
        sitting = self.sitting
        others = [person for person in sitting.playing if person != by]
        for person in filter(sitting.is_computer, others):
            if not computer.accepts_draw(sitting.game, sitting.seat_of(person)):
                if not sitting.is_computer(by):
                    self.tell(f"{wording.label(sitting, person)} declines the draw.")
                return
        self._await_answers(
            by, [person for person in others if not sitting.is_computer(person)], by
        )

    def answer_offer(self, accepted: bool) -> None:
        assert self.offer
        by, (person, *waiting) = self.offer
        self.offer = None
        if accepted:
            self._await_answers(by, waiting, person)
        else:
            self.tell(f"{wording.label(self.sitting, person)} declines the draw.")

    def _await_answers(self, by: int, waiting: list[int], last_to_agree: int) -> None:
        if waiting:
            self.offer = Offer(by, tuple(waiting))
        else:
            self.take(Ending(None, "agreement"), last_to_agree)

    def _person_at_hand(self) -> int:
        """Who is at the keyboard: the person awaited or, while the computer thinks, the next."""
        sitting = self.sitting
        self._require_undecided()
        people = [person for person in sitting.playing if not sitting.is_computer(person)]
        if not people:
            raise Refused("Only computers are playing.")
        return next((person for person in people if person >= sitting.actor), people[0])

    def rematch(self) -> None:
        if self.sitting.stage is not Stage.OVER:
            whole = "match" if self.sitting.round else "game"
            raise Refused(f"This {whole} is not over yet.")
        self._earlier += [write_record(record_of(each)) for each in (*self.rounds, self.sitting)]
        self.rounds, self.sitting = [], self.sitting.following()
        self._undone.clear()
        self.tell("A rematch, with the seats moved round.")
        self._changed()

    # The computer.

    def toggle_threats(self) -> None:
        self._require_coach()
        self.shows_threats = not self.shows_threats
        self.tell("Threats are marked." if self.shows_threats else "Threats are no longer marked.")

    def _require_coach(self) -> None:
        if self.sitting.round:
            raise Refused("Three Question is a match between people: the computer keeps out of it.")

    def ask_hint(self) -> None:
        self._require_coach()
        if self.sitting.stage is not Stage.COLOUR or self.computer_to_act:
            self._require_turn()
        self.thought = self.thought or Thought(self.sitting)

    def conclude(self, thought: Thought, conclusion: Decision | Advice) -> None:
        """Acts on a finished thought, unless the game has moved on since it began."""
        if thought is not self.thought:
            return
        self.thought = None
        if isinstance(conclusion, Advice):
            self.advice = conclusion
            self.tell(f"Hint: {conclusion.text}")
            return
        sitting, person = self.sitting, self.sitting.actor
        self.take(conclusion.deed)
        alone = all(map(sitting.is_computer, sitting.playing))
        if sitting.decided:
            return
        if alone and computer.is_going_nowhere(sitting.game):
            self.take(Ending(None, "agreement"), person)
        elif conclusion.offers_draw:
            self._put_offer(person)

    # Keeping the game.

    @property
    def text(self) -> str:
        """All that the table's file should hold."""
        games = [write_record(record_of(sitting)) for sitting in (*self.rounds, self.sitting)]
        return "\n".join(self._earlier + games)

    def save(self, file: SaveFile | None = None) -> None:
        """To the table's file, or to another that is being tried."""
        game_id = MATCH_ID if self.sitting.round else self.sitting.rules.id
        if notice := (file or self.file).keep(self.text, game_id):
            self.news.append(notice)

    def _changed(self) -> None:
        self.cancel()
        self._settle()
        self.save()

    def _settle(self) -> None:
        if self.sitting.said(Stage.THEN) == "play":
            self.rounds.append(self.sitting)
            self.sitting = self.sitting.following()
        if self.thought:
            self.thought.stop.set()
        self.advice = None
        self.thought = Thought(self.sitting) if self.computer_to_act else None
