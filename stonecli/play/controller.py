"""Everything that the players can do, with no terminal in it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stonecli.play import computer, wording
from stonecli.play.computer import Advice, Decision
from stonecli.play.people import check_names
from stonecli.play.save_format import record_of, record_text
from stonecli.play.score import wins_in
from stonecli.play.session import PLAY, Action, Ending, Phase, Session, SessionStep, opponent
from stonecli.referee.judge import judge
from stonecli.referee.three_question import MATCH_ID
from stonecli.replay.cursor import Cursor
from stonecli.replay.pictures import is_picture, save_picture
from stonecli.rules.game import Game
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.saving.files import SaveFile
from stonecli.terminal.controller import TURN_SECONDS, EngineTask
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import Annotation, TurnEntry, tidy

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat

_AGREED_DRAW = Ending(winner=None, termination="agreement")


class DrawOffer(NamedTuple):
    """The person who offers a draw, and the people who have yet to accept it, in order."""

    by: int
    waiting: tuple[int, ...]


class EarlierGame(NamedTuple):
    """A game before this one in the file. `session` is None if play could not open it."""

    text: str
    session: Session | None


class PlayController(TurnEntry):
    """Plays a session, and saves it to `file` after every step.

    `earlier_rounds` are those of the same match, and `earlier_games` the others in the file.
    """

    def __init__(
        self,
        session: Session,
        file: SaveFile,
        earlier_rounds: Sequence[Session] = (),
        earlier_games: Sequence[EarlierGame] = (),
    ) -> None:
        super().__init__()
        self.session = session
        self.file = file
        self.shows_threats = False
        self.types_offsets = False  # whether the first turn was typed as the traditional `0`
        self._earlier_rounds = list(earlier_rounds)
        self._earlier_games = list(earlier_games)
        self._undone: list[SessionStep] = []
        # These last only until the next step, and are not saved.
        self.unconfirmed: Turn | None = None  # a resignation, or a turn that loses by stalemate
        self.offer: DrawOffer | None = None
        self.advice: Advice | None = None
        self.threats: list[Threat] = []  # while they are shown
        self._annotation = Annotation()  # of a turn that is not yet whole, or not yet confirmed
        if session.game.mid_turn and session.game.history:
            self.first_stone = session.game.history[-1].turn.points[0]
            session.undo()
        self._prepare_next_step()

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def rounds(self) -> list[Session]:
        """The rounds of the match so far, or else the one game. The last is `session`."""
        return [*self._earlier_rounds, self.session]

    @property
    def wins(self) -> list[int]:
        """Each person's wins in this run of rematches. Empty before the first."""
        return wins_in([*(game.session for game in self._earlier_games), self.session])

    @property
    def computer_to_act(self) -> bool:
        return not self.session.decided and self.session.is_computer(self.session.to_act)

    # Turns.

    def apply(self, action: Action, person: int | None = None) -> None:
        """Takes a step that is known to be allowed, by default as the person to act."""
        session = self.session
        if not session.steps:
            self.types_offsets = False
        session.apply(action, person)
        if self._annotation != Annotation() and isinstance(action, Turn):
            session.annotate(self._annotation)
        self._undone.clear()
        if session.steps[-1].is_before_result and not session.ending:
            self.notify(wording.last_step(session))
        self._after_change()

    def annotate(self, annotation: Annotation) -> None:
        """Keeps marks and comments with the turn that is being made, or else with the last."""
        if self.first_stone or self.unconfirmed:
            self._annotation = self._annotation.joined(annotation)
        elif self.game.history:
            self.session.annotate(annotation)
            self.save()
        else:
            raise ActionRefused("A comment goes after a turn, and none has been played.")

    def confirm(self) -> None:
        """Goes ahead with what is `unconfirmed`."""
        if self.unconfirmed == RESIGNATION:
            self._resign()
        elif self.unconfirmed:
            self.play(self.unconfirmed)

    def cancel(self) -> bool:
        half_done = super().cancel() or bool(self.unconfirmed or self.offer)
        self.unconfirmed, self.offer, self._annotation = None, None, Annotation()
        return half_done

    def _take_turn(self, turn: Turn) -> None:
        loses = turn.replaces and turn.points[0] == self.game.stalemating_point()
        if loses and self.asks_first and turn != self.unconfirmed:
            self.unconfirmed = turn
        else:
            self.apply(turn)

    def _require_undecided(self) -> None:
        if self.session.decided:
            raise ActionRefused(f"The {'round' if self.session.in_match else 'game'} is over.")

    def _require_turn(self) -> None:
        self._require_undecided()
        if self.computer_to_act:
            raise ActionRefused("It is the computer's turn.")
        if self.session.phase is Phase.COLOUR:
            raise ActionRefused("A colour has to be chosen first.")

    # Undo and redo. Each passes over the computer's steps.

    def undo(self) -> None:
        """Goes back to just before the last thing that a person did."""
        session = self.session
        if self.first_stone or self.unconfirmed:
            self.cancel()
            self.notify("Taken back.")
            return
        if not session.has_persons_step:
            raise ActionRefused("There is nothing to undo.")
        steps = [session.undo()]
        while session.is_computers_step(steps[-1]):
            steps.append(session.undo())
        self._undone += steps
        self.notify(f"Took back {wording.step_names(session.rules, steps[::-1])}.")
        self._after_change()

    def redo(self) -> None:
        session = self.session
        if not self._undone:
            raise ActionRefused("There is nothing to redo.")
        steps = [self._undone.pop()]
        while self._undone and session.is_computers_step(self._undone[-1]):
            steps.append(self._undone.pop())
        for step in steps:
            session.apply(step.action, step.person)
            if isinstance(step.action, Turn):
                session.annotate(step.annotation)
        self.notify(f"Put back {wording.step_names(session.rules, steps)}.")
        self._after_change()

    # Endings.

    def resign(self) -> None:
        """Asks first, and asking twice is no answer: that may be a double click."""
        self.person_at_keyboard()
        if self.session.rules.players > 2:
            self._require_turn()
        if self.asks_first:
            self.cancel()
            self.unconfirmed = RESIGNATION
        else:
            self._resign()

    def _resign(self) -> None:
        """Ends a game for two. Among more players, resigning is a turn and the others play on."""
        session, person = self.session, self.person_at_keyboard()
        if session.rules.players == 2:
            self.apply(Ending(session.seat_of(opponent(person)), "resignation"), person)
        else:
            self.apply(RESIGNATION)

    def offer_draw(self) -> None:
        person = self.person_at_keyboard()
        self.unconfirmed = None
        self._offer_draw(person)

    def answer_offer(self, accepted: bool) -> None:
        """Answers the open offer of a draw, for the person who is being asked."""
        assert self.offer
        by, (person, *waiting) = self.offer
        self.offer = None
        if not accepted:
            self._notify_declined(person)
        elif waiting:
            self.offer = DrawOffer(by, tuple(waiting))
        else:
            self.apply(_AGREED_DRAW, person)

    def rematch(self) -> None:
        """Starts another game or match in the same file."""
        if self.session.phase is not Phase.OVER:
            whole = "match" if self.session.in_match else "game"
            raise ActionRefused(f"This {whole} is not over yet.")
        self._earlier_games += (EarlierGame(record_text(each), each) for each in self.rounds)
        self._earlier_rounds, self.session = [], self.session.next_session()
        self._undone.clear()
        self.notify("A rematch, with the seats moved round.")
        self._after_change()

    def _offer_draw(self, by: int) -> None:
        """Computers answer at once, and then people in turn. A character's choice is a person's."""
        session = self.session
        others = [person for person in session.still_playing if person != by]
        computers = [] if session.in_match else [*filter(session.is_computer, others)]
        for person in computers:
            if not computer.accepts_draw(session.game, session.seat_of(person)):
                if not session.is_computer(by):
                    self._notify_declined(person)
                return
        if waiting := tuple(person for person in others if person not in computers):
            self.offer = DrawOffer(by, waiting)
        else:
            self.apply(_AGREED_DRAW, by)

    def _notify_declined(self, person: int) -> None:
        self.notify(f"{wording.label(self.session, person)} declines the draw.")

    def person_at_keyboard(self) -> int:
        """The person to act or, while the computer thinks, the next who is not a computer."""
        session = self.session
        self._require_undecided()
        humans = [person for person in session.still_playing if not session.is_computer(person)]
        if not humans:
            raise ActionRefused("Only computers are playing.")
        return next((person for person in humans if person >= session.to_act), humans[0])

    # The computer.

    def toggle_threats(self) -> None:
        self._require_computer_allowed()
        self.shows_threats = not self.shows_threats
        self._find_threats()
        self.notify(
            "Threats are marked." if self.shows_threats else "Threats are no longer marked."
        )

    def ask_hint(self) -> None:
        """Asks for advice on a turn, or on the choice of colour."""
        self._require_computer_allowed()
        if self.session.phase is not Phase.COLOUR or self.computer_to_act:
            self._require_turn()
        if not self.engine_task:
            self.cancel()  # a hint is for the whole turn
            self._start_search("Looking for a hint")

    def _start_search(self, label: str, least_seconds: float = 0) -> None:
        search = computer.search_for(self.session)
        self.set_task(EngineTask(label, search, self._use_search, least_seconds))

    def _use_search(self, result: Decision | Advice) -> None:
        if isinstance(result, Advice):
            self.advice = result
            self.notify(result.text)
            return
        session, person = self.session, self.session.to_act
        is_resigning = self.unconfirmed == RESIGNATION  # while the computer was thinking
        self.apply(result.action)
        if session.decided:
            return
        if is_resigning:
            self.unconfirmed = RESIGNATION
        elif all(map(session.is_computer, session.still_playing)) and computer.is_idle(self.game):
            self.apply(_AGREED_DRAW, person)
        elif result.offers_draw:
            self._offer_draw(person)

    def _find_threats(self) -> None:
        is_wanted = self.shows_threats and not self.session.decided
        self.threats = computer.threats(self.game) if is_wanted else []

    def _require_computer_allowed(self) -> None:
        if self.session.in_match:
            raise ActionRefused("Three Question is a match between people: it has no hints.")

    # Names and saving.

    def rename(self, seat: int, name: str) -> None:
        """Names the person in a seat, in every round. Raises ValueError if the name will not do."""
        session, name = self.session, tidy(name)
        person = session.person_in(seat)
        others = {other.name for index, other in enumerate(session.people) if index != person}
        check_names([name, *filter(None, others)])
        before = session.people[person]
        session.people[person] = renamed = before._replace(name=name)
        for earlier in self._earlier_rounds:
            earlier.people = [renamed if each == before else each for each in earlier.people]
        self.notify(f"{session.rules.colour(seat)} is {name}.")
        self.save()

    @property
    def file_text(self) -> str:
        """All that the saved file should hold."""
        earlier = (game.text for game in self._earlier_games)
        return "\n".join([*earlier, *map(record_text, self.rounds)])

    def save(self) -> None:
        """Saves to `file`. A failure is only a notice, so that play can go on."""
        if notice := self.file.save(self.file_text, self._game_id):
            self.notices.append(notice)

    def save_as(self, path: Path | None) -> None:
        """Saves now and says where. A path keeps the game from now on, unless it is a picture's."""
        if path and is_picture(path):
            cursor = Cursor(judge(record_of(self.session)))
            cursor.go_to(cursor.last_turn)
            self.notify(save_picture(cursor, path))
        else:
            self.file, notices = self.file.saved_as(path, self.file_text, self._game_id)
            self.notices += notices

    @property
    def _game_id(self) -> str:
        return MATCH_ID if self.session.in_match else self.session.rules.id

    def _after_change(self) -> None:
        self.cancel()
        self._prepare_next_step()
        self.save()

    def _prepare_next_step(self) -> None:
        """Opens the next round if it is due, and starts the computer's search if it is to act."""
        if self.session.reply(Phase.PLAY_OR_QUIT) == PLAY:
            self._earlier_rounds.append(self.session)
            self.session = self.session.next_session()
        self.advice = None
        self._find_threats()
        self.set_task(None)
        if self.computer_to_act:
            who = wording.label(self.session, self.session.to_act)
            self._start_search(f"{who} is thinking", TURN_SECONDS)
