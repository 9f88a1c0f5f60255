"""Everything that the solver of a puzzle can do, with no terminal in it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from stonecli.engine.puzzles.defence import Defence, defend, winning_line
from stonecli.engine.puzzles.puzzle import Puzzle, PuzzleProgress, shipped_puzzles
from stonecli.rules.game import Game
from stonecli.rules.turns import Point, Turn, same_turn
from stonecli.saving.files import data_folder
from stonecli.terminal.controller import TURN_SECONDS, EngineTask
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import TurnEntry
from stonecli.terminal.wording import turn_phrase
from stonecli.words import counted

_PROGRESS_FILE = ".solved-puzzles"  # in the data folder; hidden, so that it is not read for games
_SHOWN_TURN_SECONDS = 0.8


class Stage(Enum):
    """How far the solver has got with a puzzle."""

    SOLVING = auto()
    SOLVED = auto()
    REFUTED = auto()  # the last turn was wrong, and the board shows why
    SHOWN = auto()  # the solution was asked for


class PuzzleController(TurnEntry):
    """Has one of the puzzles open, at first the earliest that is not yet solved."""

    def __init__(self, puzzles: Sequence[Puzzle], are_shipped: bool = False) -> None:
        super().__init__()
        self.are_shipped = are_shipped
        self._progress = PuzzleProgress(data_folder() / _PROGRESS_FILE)
        self._use(puzzles)

    @classmethod
    def shipped(cls, game_id: str) -> "PuzzleController":
        return cls(shipped_puzzles(game_id), are_shipped=True)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.number - 1]

    @property
    def solver(self) -> int:
        return self.puzzle.position.to_move

    @property
    def turns_left(self) -> int:
        """The solver's own, in which to win."""
        return self.puzzle.win_in - sum(
            played.player == self.solver for played in self.game.history
        )

    # Choosing a puzzle.

    def switch_game(self, game_id: str) -> None:
        if not self.are_shipped:
            raise ActionRefused("these puzzles are from your games; `puzzles` opens the others")
        self._use(shipped_puzzles(game_id))

    def open(self, number: int) -> None:
        if not 1 <= number <= len(self.puzzles):
            raise ActionRefused(f"the puzzles go from 1 to {len(self.puzzles)}")
        self.number, self._game = number, self.puzzles[number - 1].game()
        self._saw_solution = False
        self._begin_at(0)

    def open_next(self) -> None:
        """Opens the next that is unsolved or, if all are solved, simply the next."""
        numbers = [*range(self.number + 1, len(self.puzzles) + 1), *range(1, self.number + 1)]
        others = numbers[:-1] or numbers
        self.open(next((each for each in others if each not in self.solved), numbers[0]))

    def open_previous(self) -> None:
        if self.number == 1:
            raise ActionRefused("this is the first puzzle")
        self.open(self.number - 1)

    def _use(self, puzzles: Sequence[Puzzle]) -> None:
        self.puzzles = puzzles
        numbered = enumerate(puzzles, 1)
        self.solved = {number for number, puzzle in numbered if self._progress.is_solved(puzzle)}
        self.open(min(set(range(1, len(puzzles) + 1)) - self.solved, default=1))

    # Solving it.

    def retry(self) -> None:
        """Goes back to just before the wrong turn, if there was one, or else to the start."""
        self._begin_at(self._wrong_turn if self.stage is Stage.REFUTED else 0)

    def _begin_at(self, turns: int) -> None:
        while len(self.game.history) > turns:
            self.game.undo()
        self.set_task(None)
        self.cancel()
        self.stage, self.verdict, self._wrong_turn = Stage.SOLVING, "", 0
        self.hint: tuple[Point, ...] = ()

    def _require_turn(self) -> None:
        if self.stage is not Stage.SOLVING:
            raise ActionRefused("this try is over: `retry` it, or go on to the `next`")
        if self.game.to_move != self.solver:
            raise ActionRefused("it is the computer's turn")

    def _take_turn(self, turn: Turn) -> None:
        game, self.hint = self.game, ()
        self.set_task(None)
        self._wrong_turn = len(game.history)  # if it proves to be wrong
        game.play(turn)
        if game.outcome:
            self._end(f"{game.rules.spell(turn)} ends the game without a win.")
        else:
            search = partial(defend, game.copy(), self.turns_left)
            self.set_task(EngineTask("The computer defends", search, self._defend, TURN_SECONDS))

    def _defend(self, defence: Defence) -> None:
        game, rules = self.game, self.game.rules
        tried = rules.spell(game.history[-1].turn)
        if not defence.loses:
            self.stage, self.verdict = Stage.REFUTED, self._refutation(tried, defence)
            self._play_out(defence.line)
            return
        played = game.play(defence.line[0])
        if game.outcome:
            self._end("")
        else:
            self.notify(
                f"{tried} is right. {rules.colour(played.player)} {turn_phrase(rules, played)}."
            )

    def _refutation(self, tried: str, defence: Defence) -> str:
        rules, allowed = self.game.rules, self.turns_left + 1
        defender, line = rules.colour(self.game.to_move), " ".join(map(rules.spell, defence.line))
        if defence.wins:
            return f"{tried} loses: {defender} wins by {line}."
        if allowed == 1:
            return f"{tried} does not win at once, and {defender} answers {line}."
        if not defence.certain:
            return f"After {tried} {line}, the computer finds no win in time."
        return f"{tried} does not win in {counted(allowed, 'turn')}: {defender} holds with {line}."

    def _end(self, why_not: str) -> None:
        """The game is over. `why_not` is what to say unless the solver has won it."""
        assert self.game.outcome
        if self.game.outcome.winner != self.solver:
            self.stage, self.verdict = Stage.REFUTED, why_not
            if self.game.outcome.how == "stalemate":
                self.verdict = "That repeats your last move, and loses by stalemate."
            return
        self.stage = Stage.SOLVED
        if not self._saw_solution:
            self.solved.add(self.number)
            try:
                self._progress.mark_solved(self.puzzle)
            except OSError as error:
                self.notify(f"Your progress is not saved: {error.strerror or error}.", alert=True)

    def _play_out(self, line: Sequence[Turn]) -> None:
        """Plays a line's first turn, and the others at a pace that the eye can follow."""
        if line:
            self.game.play(line[0])
        if line[1:]:
            task = EngineTask("", lambda _stop: line[1:], self._play_out, _SHOWN_TURN_SECONDS)
            self.set_task(task)

    # Help.

    def ask_hint(self) -> None:
        self._require_turn()
        self._find_line("Looking for a hint", self._use_hint)

    def _use_hint(self, line: tuple[Turn, ...]) -> None:
        """The first hint is one point, and the second the whole turn."""
        spell, turn = self.game.rules.spell, line[0]
        advice = f"play {spell(turn)}" if self.hint else f"look at {spell(turn.points[0])}"
        self.hint = turn.points if self.hint else turn.points[:1]
        self.notify(f"Hint: {advice}.")

    def show_solution(self) -> None:
        """Plays the win from the last position in which the solver still had it."""
        if self.stage is Stage.SOLVING and self.game.to_move == self.solver:
            self._begin_at(len(self.game.history))
        else:
            self.retry()
        self._find_line("Looking for the solution", self._use_solution)

    def _use_solution(self, line: tuple[Turn, ...]) -> None:
        self.cancel()
        self._saw_solution = True
        self.stage = Stage.SHOWN
        self.verdict = f"The solution: {' '.join(map(self.game.rules.spell, line))}."
        self._play_out(line)

    def _find_line(self, label: str, use: Callable[[tuple[Turn, ...]], None]) -> None:
        """Gives `use` the rest of a win: the puzzle's own, unless the solver has found another."""
        played, solution = tuple(each.turn for each in self.game.history), self.puzzle.solution
        if all(map(same_turn, played, solution)):
            use(solution[len(played) :])
            return

        def use_if_found(line: tuple[Turn, ...]) -> None:
            if line:
                use(line)
            else:
                self.notify("No win was found from here in the time; `retry` starts again.")

        search = partial(winning_line, self.game.copy(), self.turns_left)
        self.set_task(EngineTask(label, search, use_if_found))
