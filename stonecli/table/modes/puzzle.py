"""A person solves puzzles against the computer's best defence."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, Puzzle, PuzzleProgress, shipped_puzzles
from stonecli.rules.turns import Point, Turn, same_turn
from stonecli.rules.variants import GAMES
from stonecli.table import wording
from stonecli.table.commands import ActionRefused, command, typed_number
from stonecli.table.modes.board import TURN_SECONDS, Annotation, TurnBoard
from stonecli.table.modes.mode import EngineTask
from stonecli.table.puzzle_records import task_of
from stonecli.table.saving.files import data_folder
from stonecli.table.tree import GameTree
from stonecli.table.view import Mark, Note, Prompt, Seat, Tone
from stonecli.words import counted

if TYPE_CHECKING:
    from stonecli.engine.puzzles.defence import Defence

_PROGRESS_FILE = ".solved-puzzles"  # in the data folder; hidden, so that it is not read for games
_SHOWN_TURN_SECONDS = 0.8


class Stage(Enum):
    """How far the solver has got with a puzzle."""

    SOLVING = auto()
    SOLVED = auto()
    REFUTED = auto()  # the last turn was wrong, and the board shows why
    SHOWN = auto()  # the solution was asked for


class Puzzles(TurnBoard):
    """Has one of the puzzles open, at first the earliest that is not yet solved."""

    withheld: ClassVar = {"save": "To save or draw a puzzle, `analyse` it first."}

    def __init__(self, puzzles: Sequence[Puzzle], are_shipped: bool = False) -> None:
        super().__init__()
        self.are_shipped = are_shipped
        self._progress = PuzzleProgress(data_folder() / _PROGRESS_FILE)
        self._use(puzzles)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.number - 1]

    @property
    def _solver(self) -> int:
        return self.puzzle.position.to_move

    @property
    def _turns_left(self) -> int:
        """The solver's own, in which to win."""
        taken = sum(played.player == self._solver for played in self.tree.game.history)
        return self.puzzle.win_in - taken

    # Choosing a puzzle.

    def _use(self, puzzles: Sequence[Puzzle]) -> None:
        self.puzzles = puzzles
        numbered = enumerate(puzzles, 1)
        self.solved = {number for number, puzzle in numbered if self._progress.is_solved(puzzle)}
        self.open(min(set(range(1, len(puzzles) + 1)) - self.solved, default=1))

    def open(self, number: int) -> None:
        if not 1 <= number <= len(self.puzzles):
            raise ActionRefused(f"the puzzles go from 1 to {len(self.puzzles)}")
        self.number, self._saw_solution = number, False
        self.tree = GameTree(self.puzzle.rules, self.puzzle.position)
        self._begin_at(0)

    def _meaning_of(self, line: str) -> str:
        return f"puzzle {line}" if re.fullmatch("[1-9][0-9]*", line) else super()._meaning_of(line)

    @command("puzzle", argument="N")
    def open_numbered(self, number: str) -> None:
        """open that puzzle; the number alone will do"""
        self.open(typed_number(number))

    @command("next", "skip", "n", label="Next puzzle", key="f8")
    def open_next(self) -> None:
        """open the next puzzle that is not solved"""
        numbers = [*range(self.number + 1, len(self.puzzles) + 1), *range(1, self.number + 1)]
        others = numbers[:-1] or numbers
        self.open(next((each for each in others if each not in self.solved), numbers[0]))

    @command("previous", label="Previous puzzle", key="c-up")
    def open_previous(self) -> None:
        """open the puzzle before this one"""
        if self.number == 1:
            raise ActionRefused("this is the first puzzle")
        self.open(self.number - 1)

    def _require_shipped(self) -> None:
        if not self.are_shipped:
            raise ActionRefused("these puzzles are from your games; `puzzles` opens the others")

    @command(SHIPPED_GAMES[0], label=GAMES[SHIPPED_GAMES[0]].title, needs=_require_shipped)
    def open_five_stones(self) -> None:
        """the puzzles of Five Stones"""
        self._use(shipped_puzzles(SHIPPED_GAMES[0]))

    @command(SHIPPED_GAMES[1], label=GAMES[SHIPPED_GAMES[1]].title, needs=_require_shipped)
    def open_dragon_stones(self) -> None:
        """the puzzles of Dragon Stones"""
        self._use(shipped_puzzles(SHIPPED_GAMES[1]))

    # Solving it.

    @command("retry", label="Retry", key="f9")
    def retry(self) -> None:
        """take back a wrong turn, or start again"""
        self._begin_at(self._wrong_turn if self.stage is Stage.REFUTED else 0)

    def undo(self) -> None:
        self.retry()

    def _begin_at(self, turns: int) -> None:
        self.tree.go(self.tree.path[turns])
        self.tree.node.children.clear()
        self.set_task(None)
        self.cancel()
        self.stage, self._verdict, self._wrong_turn = Stage.SOLVING, "", 0
        self._hint: tuple[Point, ...] = ()
        self._coming: Sequence[Turn] = ()  # of a line that is being played out

    def _require_turn(self) -> None:
        super()._require_turn()
        if self.stage is not Stage.SOLVING:
            raise ActionRefused("this try is over: `retry` it, or go on to the `next`")
        if self.tree.game.to_move != self._solver:
            raise ActionRefused("it is the computer's turn")

    def _take_turn(self, turn: Turn, said: Annotation) -> None:
        from stonecli.engine.puzzles.defence import defend  # which loads the search

        game, self._hint = self.tree.game, ()
        self.set_task(None)
        self._wrong_turn = self.tree.turn  # if it proves to be wrong
        self.tree.add(turn)
        if game.outcome:
            self._end(f"{self.rules.spell(turn)} ends the game without a win.")
        else:
            search = partial(defend, game.copy(), self._turns_left)
            self.set_task(EngineTask("The computer defends", search, self._defend, TURN_SECONDS))

    def _defend(self, defence: "Defence") -> None:
        tried = self.tree.name_of(self.tree.node)
        if not defence.loses:
            self.stage, self._verdict = Stage.REFUTED, self._refutation(tried, defence)
            self._play_out(defence.line)
            return
        self.tree.add(defence.line[0])
        if self.tree.game.outcome:
            self._end("")
        else:
            self.notify(f"{tried} is right.")

    def _refutation(self, tried: str, defence: "Defence") -> str:
        rules, allowed = self.rules, self._turns_left + 1
        defender = rules.colour(self.tree.game.to_move)
        line = " ".join(map(rules.spell, defence.line))
        if defence.wins:
            return f"{tried} loses: {defender} wins by {line}."
        if allowed == 1:
            return f"{tried} does not win at once, and {defender} answers {line}."
        if not defence.certain:
            return f"After {tried} {line}, the computer finds no win in time."
        return f"{tried} does not win in {counted(allowed, 'turn')}: {defender} holds with {line}."

    def _end(self, why_not: str) -> None:
        """The game is over. `why_not` is what to say unless the solver has won it."""
        outcome = self.tree.game.outcome
        assert outcome
        if outcome.winner != self._solver:
            self.stage, self._verdict = Stage.REFUTED, why_not
            if outcome.how == "stalemate":
                self._verdict = "That repeats your last move, and loses by stalemate."
            return
        self.stage = Stage.SOLVED
        self._verdict = wording.result_sentence(self.rules, self._names, *outcome)
        if not self._saw_solution:
            self.solved.add(self.number)
            try:
                self._progress.mark_solved(self.puzzle)
            except OSError as error:
                self.notify(f"Your progress is not saved: {error.strerror or error}.", Tone.ALERT)

    def _play_out(self, line: Sequence[Turn]) -> None:
        """Plays a line's first turn, and the others at a pace that the eye can follow."""
        if line:
            self.tree.add(line[0])
        self._coming = line[1:]

    @property
    def pause(self) -> float | None:
        return _SHOWN_TURN_SECONDS if self._coming else None

    def tick(self) -> None:
        self._play_out(self._coming)

    # Help.

    @command("hint", label="Hint", key="c-n", needs=_require_turn)
    def ask_hint(self) -> None:
        """mark a point of the right turn, and then all of it"""
        self._find_line("Looking for a hint", self._use_hint)

    def _use_hint(self, line: tuple[Turn, ...]) -> None:
        spell, turn = self.rules.spell, line[0]
        advice = f"play {spell(turn)}" if self._hint else f"look at {spell(turn.points[0])}"
        self._hint = turn.points if self._hint else turn.points[:1]
        self.notify(f"Hint: {advice}.")

    @command("solution", "resign", label="Solution", key="f7")
    def show_solution(self) -> None:
        """give up, and see the win"""
        if self.stage is Stage.SOLVING and self.tree.game.to_move == self._solver:
            self._begin_at(self.tree.turn)
        else:
            self.retry()
        self._find_line("Looking for the solution", self._use_solution)

    def _use_solution(self, line: tuple[Turn, ...]) -> None:
        self.cancel()
        self.stage, self._saw_solution = Stage.SHOWN, True
        self._verdict = f"The solution: {' '.join(map(self.rules.spell, line))}."
        self._play_out(line)

    def _find_line(self, label: str, use: Callable[[tuple[Turn, ...]], None]) -> None:
        """Gives `use` the rest of a win: the puzzle's own, unless the solver has found another."""
        from stonecli.engine.puzzles.defence import winning_line

        game, solution = self.tree.game, self.puzzle.solution
        if all(map(same_turn, (each.turn for each in game.history), solution)):
            use(solution[self.tree.turn :])
            return

        def use_if_found(line: tuple[Turn, ...]) -> None:
            if line:
                use(line)
            else:
                self.notify("No win was found from here in the time; `retry` starts again.")

        search = partial(winning_line, game.copy(), self._turns_left)
        self.set_task(EngineTask(label, search, use_if_found))

    # What is shown.

    @property
    def title(self) -> str:
        solved = ", solved" if self.number in self.solved else ""
        return f"Puzzle {self.number} of {len(self.puzzles)}{solved}"

    @property
    def subtitle(self) -> str:
        return f"{self.rules.title}: {len(self.solved)} solved"

    @property
    def _names(self) -> list[str]:
        return ["You" if seat == self._solver else "Computer" for seat in (1, 2)]

    @property
    def caption(self) -> str:
        played = self.shown.node.played
        if not played:
            return ""
        is_own = self.stage is not Stage.SHOWN
        who = self._names[played.player - 1] if is_own else self.rules.colour(played.player)
        return f"{who} {wording.turn_phrase(self.rules, played)}."

    def seats(self) -> list[Seat]:
        game = self.shown.game
        active = game.outcome.winner if game.outcome else game.to_move
        return self._seats(game, self._names, active, {})

    def _prompt(self) -> Prompt:
        ask = partial(Prompt, seat=self._solver)
        if self.stage is Stage.SOLVED:
            return ask("Solved!", tone=Tone.RESULT, offers=("next",))
        if self.stage is Stage.REFUTED:
            return ask("Not that way.", tone=Tone.ALERT, offers=("retry", "solution"))
        if self.stage is Stage.SHOWN:
            return ask("Try it yourself, or go on.", offers=("retry", "next"))
        text = f"{task_of(self.puzzle)}."
        if self.first_stone:
            text += f" Place {self._second_stone}"
        elif self.tree.turn:
            text += f" You have {counted(self._turns_left, 'turn')} left."
        return ask(text)

    @property
    def how_to(self) -> str:
        return super().how_to if self.stage is Stage.SOLVING else ""

    def notes(self) -> list[Note]:
        texts = [self._verdict]
        if self.stage is Stage.SOLVING:
            texts = ["" if self.are_shipped else self.puzzle.origin, self.puzzle.lesson]
        return [*map(Note, filter(None, texts)), *super().notes()]

    def tips(self) -> list[str]:
        return [] if self.tree.turn or self.puzzle.lesson else [wording.goal(self.rules)]

    def marks(self) -> dict[Point, Mark]:
        return dict.fromkeys(() if self._past else self._hint, Mark.HINT) | super().marks()

    def _present_buttons(self) -> list[str]:
        return [
            "back",
            "hint" if self.stage is Stage.SOLVING else "retry",
            "solution",
            "next",
            "analyse",
        ]

    def introduction(self) -> list[str]:
        return [wording.goal(self.rules), *super().introduction()]
