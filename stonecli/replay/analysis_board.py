"""A replay in which the user can try turns, write notes, ask the engine and save."""

from functools import partial
from itertools import count
from pathlib import Path
from threading import Event

from stonecli import limits
from stonecli.notation.record import Line, Move
from stonecli.replay import editing, study
from stonecli.replay.annotated_files import AnnotatedFile
from stonecli.replay.controller import ReplayController
from stonecli.replay.cursor import Variation
from stonecli.replay.game_list import GameList
from stonecli.replay.picker import GamePicker
from stonecli.replay.pictures import is_picture, save_picture
from stonecli.replay.study import Findings, Opinion
from stonecli.rules.game import Game
from stonecli.rules.turns import Point, Turn
from stonecli.terminal.controller import EngineTask
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import TurnEntry


class AnalysisBoard(ReplayController, TurnEntry):
    """What is added to a game stays with it while other games of the list are opened."""

    def __init__(self, games: GameList, number: int = 1, picker: GamePicker | None = None) -> None:
        self.picker = picker or GamePicker(games)
        self.shows_engine = False
        self.opinion: Opinion | None = None  # of the position at the cursor
        self.is_reviewing = False
        self.actions = 0  # how many steps and changes the user has made
        # By the numbers of the games.
        self.unsaved: set[int] = set()
        self._files: dict[int, AnnotatedFile] = {}
        self._reviewed: dict[int, bool] = {}  # whether the whole game has been
        self._seemed_lost: dict[int, set[int]] = {}  # the mistakes made in a hopeless position
        self._began_empty: set[int] = set()  # whose main line is the user's own
        self._deleted: list[tuple[int, Move, Line]] = []  # variations, and where each was
        super().__init__(games, number)

    @property
    def game(self) -> Game:
        return self.cursor.game

    def open(self, number: int) -> None:
        super().open(number)
        self._stop_reviewing()
        if not (self.cursor.record.moves or self.cursor.record.claimed):
            self._began_empty.add(number)

    def cancel(self) -> bool:
        return super().cancel() or self._stop_reviewing()

    def _arrived(self) -> None:
        self.first_stone = self.opinion = None
        self.actions += 1
        if not self.is_reviewing:
            self.set_task(None)
            if self.shows_engine and not self.game.outcome:
                self.ask_engine()

    # The user's own turns and notes.

    def click(self, point: Point) -> None:
        """Makes a turn or, on a stone that cannot be replaced, goes to the turn that played it."""
        is_replaceable = not self.game.check(Turn((point,), replaces=True))
        if point in self.game.stones() and not is_replaceable and not self.first_stone:
            self.go_to_stone(point)
        else:
            super().click(point)

    def _require_turn(self) -> None:
        if self.game.outcome:
            raise ActionRefused("the game is over here; step back to try another turn")
        if self.game.mid_turn and self.game.history:
            raise ActionRefused("this turn is half played; step back to try another")

    def _take_turn(self, turn: Turn) -> None:
        if editing.add_turn(self.cursor, turn, extends_game=self.number in self._began_empty):
            self._changed()
        self._arrived()

    def comment(self, text: str) -> None:
        editing.add_comment(self.cursor, text)
        self._changed()

    def delete_comment(self) -> None:
        editing.delete_comment(self.cursor)
        self._changed()

    def mark(self, mark: str | None = None) -> None:
        editing.set_mark(self.cursor, mark)
        self._changed()

    def delete_variation(self) -> None:
        self._deleted.append((self.number, *editing.delete_variation(self.cursor)))
        self._changed()
        self._arrived()
        self.notify("The variation is deleted; Ctrl-Z or `undelete` puts it back.")

    def undelete_variation(self) -> None:
        if not self._deleted or self._deleted[-1][0] != self.number:
            raise ActionRefused("no variation of this game was the last to be deleted")
        _, move, line = self._deleted.pop()
        move.variations += (line,)
        self._changed()

    def _changed(self) -> None:
        self._keep_record()
        self.unsaved.add(self.number)
        self.actions += 1

    def _keep_record(self) -> None:
        if not self.cursor.depth and self.number in self._began_empty:
            self.judged = self.judged._replace(verdict=self.cursor.line.verdict)
        self.games.keep(self.number, self.judged)

    def save(self, path: Path | None = None) -> None:
        """Saves the game with all that has been added, or draws it if `path` is a picture's."""
        if path and is_picture(path):
            self.draw(path)
            return
        numbers = self.match_numbers
        file = self._files.setdefault(numbers[0], AnnotatedFile())
        self.notices += file.save([*map(self.games.game, numbers)], path)
        self.unsaved.difference_update(numbers)

    def draw(self, path: Path) -> None:
        self.notify(save_picture(self.cursor, path))

    # The engine.

    def toggle_engine(self) -> None:
        """Has the engine's opinion shown of every position from now on, or stops that."""
        self.shows_engine = not self.shows_engine
        self._arrived()

    def ask_engine(self) -> None:
        if self.game.outcome:
            raise ActionRefused("the game is over here; step back to ask the engine")
        self._stop_reviewing()
        search = partial(study.opinion_of, self.game.copy())
        self.set_task(EngineTask("The engine is thinking", search, self._use_opinion))

    def _use_opinion(self, opinion: Opinion) -> None:
        self.opinion = opinion

    @property
    def mistake_to_retry(self) -> int | None:
        """The turn at the cursor if it is a mistake, or the one whose proof is on show."""
        cursor = self.cursor
        if cursor.depth and study.is_proved_line(cursor.line.written):
            return cursor.line.shared_turns + 1
        return cursor.turn if cursor.move and study.is_mistake(cursor.move) else None

    @property
    def has_line_to_show(self) -> bool:
        return bool(self.opinion or (self.cursor.move and study.proved_line(self.cursor.move)))

    def show_line(self) -> None:
        """Goes to the start of a line: a mistake's proof, or else what the engine expects."""
        cursor, opinion = self.cursor, self.opinion
        if cursor.move and (line := study.proved_line(cursor.move)):
            cursor.enter(Variation(line, cursor.turn))
            self._arrived()
        elif opinion:
            start = cursor.turn
            for turn in opinion.line:
                editing.add_turn(cursor, turn, extends_game=self.number in self._began_empty)
            self._keep_record()
            self.go_to(max(start, cursor.line.shared_turns) + 1)
        else:
            raise ActionRefused("there is no line to show: go to a mistake, or ask the engine")

    def review(self) -> None:
        """Finds the turn that lost, and goes to it."""
        self._start_review(only_the_end=True)

    def next_mistake(self) -> None:
        """Goes to the next marked mistake, or round to the first. An unmarked game is reviewed."""
        is_marked = any(map(study.is_mistake, self.cursor.record.moves))
        if self._reviewed.get(self.number, is_marked):
            self._go_to_next_mistake()
        elif not self.is_reviewing:
            self._start_review(only_the_end=False)

    def _go_to_next_mistake(self) -> None:
        cursor = self.cursor
        legal = enumerate(cursor.record.moves[: self.judged.verdict.turns], 1)
        turns = [turn for turn, move in legal if study.is_mistake(move)]
        if not turns:
            self.notify("No forced win was found to be missed or allowed.")
            return
        cursor.leave_all()
        self.go_to(next((turn for turn in turns if turn > cursor.turn), turns[0]))

    def _start_review(self, only_the_end: bool) -> None:
        verdict = self.judged.verdict
        assert verdict.game
        if verdict.turns > limits.REVIEWED_TURNS:
            raise ActionRefused(f"a review takes at most {limits.REVIEWED_TURNS:,} turns")
        game, turns = verdict.game.copy(), count(verdict.turns - 1, -1)

        def show_progress() -> None:
            task.label = f"Reviewing turn {max(next(turns), 1)} (Esc stops)"

        def search(stop: Event) -> Findings:
            return study.findings_in(game, only_the_end, show_progress, stop)

        task = EngineTask("Reviewing", search, self._use_findings)
        self.set_task(task)
        self.is_reviewing = True

    def _use_findings(self, findings: Findings) -> None:
        self.is_reviewing = False
        if not (findings.is_whole or findings.losing_turn):
            self._start_review(only_the_end=False)
            return
        cursor = self.cursor
        cursor.leave_all()  # the review's own variations are about to be replaced
        study.write_findings(cursor.record, findings)
        self._keep_record()
        self._reviewed[self.number] = findings.is_whole
        self._seemed_lost[self.number] = {
            each.turn for each in findings.mistakes if each.seemed_lost
        }
        if findings.losing_turn and not findings.is_whole:
            self.go_to(findings.losing_turn)
        else:
            self._arrived()
            self._go_to_next_mistake()

    def _stop_reviewing(self) -> bool:
        was_reviewing, self.is_reviewing = self.is_reviewing, False
        if was_reviewing:
            self._arrived()
        return was_reviewing

    # Playing on.

    def game_to_play_on(self, before_mistake: bool = False) -> Game:
        """A copy of the game at the cursor or, if asked, just before the mistake that is there."""
        game = self.game.copy()
        mistake = self.mistake_to_retry if before_mistake else None
        if mistake and mistake in self._seemed_lost.get(self.number, ()):
            mistake -= 2  # the same player's turn before, since there is no saving this one
        while mistake is not None and game.history and len(game.history) >= mistake:
            game.undo()
        if game.outcome:
            raise ActionRefused("the game is over here; step back to play on")
        return game
