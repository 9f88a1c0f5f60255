"""Everything that the players can do, with no terminal in it.

Line mode and the full screen drive it alike. Each shows `session` and `prompt_of(controller)`,
passes on clicks and typed lines, runs the `engine_task` if there is one, and takes the `notices`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from stonecli.play import computer, wording
from stonecli.play.computer import Advice, Decision, EngineTask
from stonecli.play.people import check_names, tidy
from stonecli.play.save_format import record_text
from stonecli.play.saving import SaveFile, holds_data
from stonecli.play.session import PLAY, Action, Ending, Phase, Session, SessionStep, opponent
from stonecli.referee.three_question import MATCH_ID
from stonecli.rules.game import IllegalTurn
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.terminal.notices import ActionRefused, Notice

_AGREED_DRAW = Ending(winner=None, termination="agreement")


class DrawOffer(NamedTuple):
    """The person who offers a draw, and the people who have yet to accept it, in order."""

    by: int
    waiting: tuple[int, ...]


class PlayController:
    """Plays a session, and saves it to `file` after every step.

    A method that a player can ask for raises ActionRefused, and changes nothing, if it may not be
    done. `earlier_rounds` are those of the same match. `earlier_games` is the text of the other
    games that stand before it in the file.
    """

    def __init__(
        self,
        session: Session,
        file: SaveFile,
        earlier_rounds: Sequence[Session] = (),
        earlier_games: Sequence[str] = (),
    ) -> None:
        self.session = session
        self.file = file
        self.notices: list[Notice] = []
        self.confirms_stalemate = True  # whether a turn that loses by it has to be given twice
        self.shows_threats = False
        self.types_offsets = False  # whether the first turn was typed as the traditional `0`
        self._earlier_rounds = list(earlier_rounds)
        self._earlier_games = list(earlier_games)
        self._undone: list[SessionStep] = []
        # These last only until the next step, and are not saved.
        self.first_stone: Point | None = None  # of a turn of two
        self.unconfirmed: Turn | None = None  # a turn that would lose by stalemate
        self.offer: DrawOffer | None = None
        self.advice: Advice | None = None
        self.engine_task: EngineTask | None = None
        if session.game.mid_turn:
            self.first_stone = session.game.history[-1].turn.points[0]
            session.undo()
        self._prepare_next_step()

    @property
    def rounds(self) -> list[Session]:
        """The rounds of the match so far, or else the one game. The last is `session`."""
        return [*self._earlier_rounds, self.session]

    @property
    def computer_to_act(self) -> bool:
        return not self.session.decided and self.session.is_computer(self.session.to_act)

    def notify(self, text: str, alert: bool = False, point: Point | None = None) -> None:
        self.notices.append(Notice(text, alert, point))

    # Turns.

    def click(self, point: Point) -> None:
        """Places a stone, takes back a first stone, or replaces an opponent's stone."""
        replacement = Turn((point,), replaces=True)
        can_replace = not self.first_stone and not self.session.game.check(replacement)
        self.play(replacement if can_replace else Turn((point,)))

    def play(self, turn: Turn) -> None:
        """Plays a whole turn, or one stone of a turn of two."""
        self._require_turn()
        is_one_stone = len(turn.points) == 1 and not turn.replaces
        if is_one_stone and turn.points[0] == self.first_stone:
            self.first_stone = None
            self.notify(f"Took back {self.session.rules.spell(turn)}.")
        elif is_one_stone and self.first_stone:
            self._play_whole(Turn((self.first_stone, *turn.points)))
        elif is_one_stone and self._needs_second_stone(turn):
            self.cancel()
            self.first_stone = turn.points[0]
        else:
            self._play_whole(turn)

    def apply(self, action: Action, person: int | None = None) -> None:
        """Takes a step that is known to be allowed, by default as the person to act."""
        session = self.session
        if not session.steps:
            self.types_offsets = False
        session.apply(action, person)
        self._undone.clear()
        if session.steps[-1].is_before_result and not session.ending:
            self.notify(wording.last_step(session))
        self._after_change()

    def cancel(self) -> bool:
        """Drops whatever is half done, and returns whether there was any."""
        half_done = bool(self.first_stone or self.unconfirmed or self.offer)
        self.first_stone = self.unconfirmed = self.offer = None
        return half_done

    def _needs_second_stone(self, turn: Turn) -> bool:
        game = self.session.game
        if illegal := game.check(turn):
            return illegal.code == "short-turn"
        if not game.rules.split_turns:
            return False
        game.play(turn)  # to see whether it wins, or fills the board
        mid_turn = game.mid_turn
        game.undo()
        return mid_turn

    def _play_whole(self, turn: Turn) -> None:
        game = self.session.game
        if illegal := game.check(turn):
            raise self._refusal(illegal)
        loses = turn.replaces and turn.points[0] == game.stalemating_point()
        if loses and self.confirms_stalemate and turn != self.unconfirmed:
            self.first_stone, self.unconfirmed = None, turn
        else:
            self.apply(turn)

    def _refusal(self, illegal: IllegalTurn) -> ActionRefused:
        hint = illegal.hint
        if hint and self.first_stone and illegal.code == "occupied":
            hint = f"to replace it, take back {self.session.rules.spell(self.first_stone)} first"
        reason = f"{illegal.message}; {hint}" if hint else illegal.message
        return ActionRefused(f"Illegal: {reason}.", illegal.point)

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
        if all(session.is_computer(step.person) for step in session.steps):
            raise ActionRefused("There is nothing to undo.")
        steps = [session.undo()]
        while session.is_computer(steps[-1].person):
            steps.append(session.undo())
        self._undone += steps
        self.notify(f"Took back {wording.step_names(session.rules, steps[::-1])}.")
        self._after_change()

    def redo(self) -> None:
        session = self.session
        if not self._undone:
            raise ActionRefused("There is nothing to redo.")
        steps = [self._undone.pop()]
        while self._undone and session.is_computer(self._undone[-1].person):
            steps.append(self._undone.pop())
        for step in steps:
            session.apply(step.action, step.person)
        self.notify(f"Put back {wording.step_names(session.rules, steps)}.")
        self._after_change()

    # Endings.

    def resign(self) -> None:
        """Ends a game for two. Among more players, resigning is a turn and the others play on."""
        session, person = self.session, self._person_at_keyboard()
        if session.rules.players == 2:
            self.apply(Ending(session.seat_of(opponent(person)), "resignation"), person)
        else:
            self._require_turn()
            self.apply(RESIGNATION)

    def offer_draw(self) -> None:
        self._offer_draw(self._person_at_keyboard())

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
        self._earlier_games += map(record_text, self.rounds)
        self._earlier_rounds, self.session = [], self.session.next_session()
        self._undone.clear()
        self.notify("A rematch, with the seats moved round.")
        self._after_change()

    def _offer_draw(self, by: int) -> None:
        """Computers answer at once, and then people one after another."""
        session = self.session
        others = [person for person in session.still_playing if person != by]
        for person in filter(session.is_computer, others):
            if not computer.accepts_draw(session.game, session.seat_of(person)):
                if not session.is_computer(by):
                    self._notify_declined(person)
                return
        if waiting := tuple(person for person in others if not session.is_computer(person)):
            self.offer = DrawOffer(by, waiting)
        else:
            self.apply(_AGREED_DRAW, by)

    def _notify_declined(self, person: int) -> None:
        self.notify(f"{wording.label(self.session, person)} declines the draw.")

    def _person_at_keyboard(self) -> int:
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
        self.notify(
            "Threats are marked." if self.shows_threats else "Threats are no longer marked."
        )

    def ask_hint(self) -> None:
        """Asks for advice on a turn, or on the choice of colour."""
        self._require_computer_allowed()
        if self.session.phase is not Phase.COLOUR or self.computer_to_act:
            self._require_turn()
        self.engine_task = self.engine_task or EngineTask(self.session)

    def finish_task(self, task: EngineTask, result: Decision | Advice) -> None:
        """Acts on what a task's `run` returned, unless the game has moved on since it began."""
        if task is not self.engine_task:
            return
        self.engine_task = None
        if isinstance(result, Advice):
            self.advice = result
            self.notify(f"Hint: {result.text}")
            return
        session, person = self.session, self.session.to_act
        self.apply(result.action)
        if session.decided:
            return
        if all(map(session.is_computer, session.still_playing)) and computer.is_idle(session.game):
            self.apply(_AGREED_DRAW, person)
        elif result.offers_draw:
            self._offer_draw(person)

    def _require_computer_allowed(self) -> None:
        if self.session.in_match:
            raise ActionRefused(
                "Three Question is a match between people: the computer keeps out of it."
            )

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
        return "\n".join([*self._earlier_games, *map(record_text, self.rounds)])

    def save(self) -> None:
        """Saves to `file`. A failure is only a notice, so that play can go on."""
        if notice := self._save_to(self.file):
            self.notices.append(notice)

    def save_as(self, path: Path | None) -> None:
        """Saves now and says where. With a path, the game is kept there from now on."""
        file = self.file
        if path and not file.is_at(path):
            if holds_data(path):
                raise ActionRefused(f"{path} already exists, and is left alone; give another name.")
            file = SaveFile(path)
        notice = self._save_to(file)
        if file.error:
            raise ActionRefused(f"Not saved to {file.path or 'the data folder'}: {file.error}.")
        if notice:
            self.notices.append(notice)
        if file is not self.file:
            self.file.delete_if_automatic()
            self.file = file
        self.notify(f"Saved to {file.path}")

    def _save_to(self, file: SaveFile) -> Notice | None:
        game_id = MATCH_ID if self.session.in_match else self.session.rules.id
        return file.save(self.file_text, game_id)

    def _after_change(self) -> None:
        self.cancel()
        self._prepare_next_step()
        self.save()

    def _prepare_next_step(self) -> None:
        """Opens the next round if it is due, and starts the computer's search if it is to act."""
        if self.session.reply(Phase.PLAY_OR_QUIT) == PLAY:
            self._earlier_rounds.append(self.session)
            self.session = self.session.next_session()
        if self.engine_task:
            self.engine_task.stop.set()
        self.advice = None
        self.engine_task = EngineTask(self.session) if self.computer_to_act else None
