"""Says what to show of a puzzle, and carries out what its solver types."""

import re
from functools import partial

from stonecli.draw.scene import Scene
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES
from stonecli.rulebook.pages import game_page
from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES
from stonecli.terminal import highlights
from stonecli.terminal.commands import (
    BOARD_COMMANDS,
    Link,
    Page,
    Request,
    TypedCommand,
    checked_line,
    command_in,
    command_list,
    run_command,
    typed_turn,
)
from stonecli.terminal.highlights import Highlight
from stonecli.terminal.panels import seat_rows
from stonecli.terminal.presenter import (
    BoardDisplay,
    CommandButton,
    Presenter,
    Prompt,
    leaving_buttons,
)
from stonecli.terminal.theme import ACCENT, ALERT
from stonecli.terminal.turn_entry import split_annotation
from stonecli.terminal.wording import goal, how_to_type, result_sentence, stalemate_warning
from stonecli.training.controller import PuzzleController, Stage
from stonecli.training.records import task_of
from stonecli.words import counted

_COMMANDS = {
    "retry": TypedCommand("take back a wrong turn, or start again", PuzzleController.retry),
    "hint": TypedCommand("mark a point of the right turn, and then all", PuzzleController.ask_hint),
    "solution": TypedCommand("give up, and see the win", PuzzleController.show_solution),
    "next": TypedCommand(
        "the next unsolved puzzle; a number opens any", PuzzleController.open_next
    ),
    "previous": TypedCommand("the puzzle before this one", PuzzleController.open_previous),
    "analyse": TypedCommand("study this position in a replay", Link.ANALYSE),
    **{
        game: TypedCommand(
            f"the puzzles of {GAMES[game].title}",
            partial(PuzzleController.switch_game, game_id=game),
        )
        for game in SHIPPED_GAMES
    },
    **BOARD_COMMANDS,
}
_ALIASES = {"undo": "retry", "skip": "next", "resign": "solution"}


class PuzzlePresenter(Presenter):
    controller: PuzzleController

    def __init__(self, controller: PuzzleController) -> None:
        self.controller = controller

    def introduction(self) -> list[str]:
        game = self.controller.game
        return ["Puzzles", goal(game.rules), f"{how_to_type(game)} `help` lists the commands."]

    def page(self, page: Page, width: int) -> list[str]:
        game = self.controller.game
        if page is Page.RULES:
            return game_page(game.rules, width=width)
        return [how_to_type(game), *command_list(_COMMANDS)]

    def click(self, point: Point) -> None:
        self.controller.click(point)

    def enter(self, line: str) -> Request | None:
        controller, line = self.controller, checked_line(line)
        word, argument = command_in(line)
        word = _ALIASES.get(word, word)
        if word in _COMMANDS:
            return run_command(_COMMANDS, controller, word, argument)
        if number := re.fullmatch("(?i)(?:puzzle )?([1-9][0-9]{0,8})", line):
            controller.open(int(number[1]))
        elif text := split_annotation(line)[0]:
            controller.play(typed_turn(text, controller.game, _COMMANDS, self._prompt().choices))
        return None

    def display(self) -> BoardDisplay:
        controller = self.controller
        game, puzzle, count = controller.game, controller.puzzle, len(controller.puzzles)
        names = ["You" if seat == controller.solver else "Computer" for seat in (1, 2)]
        active = game.outcome.winner if game.outcome else game.to_move
        status = controller.verdict
        if controller.stage is Stage.SOLVED and game.outcome:
            status = result_sentence(game.rules, names, *game.outcome)
        origin = "" if controller.are_shipped else puzzle.origin
        is_solved = controller.number in controller.solved
        return BoardDisplay(
            title=f"Puzzle {controller.number} of {count}{', solved' if is_solved else ''}",
            subtitle=f"{game.rules.title}: {len(controller.solved)} solved",
            scene=Scene.of(game),
            seats=seat_rows(game, names, active, {}),
            prompt=self._prompt(),
            buttons=self._buttons(),
            status=status,
            placeholder="Type the second point." if controller.first_stone else how_to_type(game),
            notes=[*filter(None, [origin, puzzle.lesson, self._warning()])] if self._is_due else [],
            tips=[] if game.history or puzzle.lesson else [goal(game.rules)],
            history=game.history,
            first_stone=controller.first_stone,
            marks=self._marks(),
        )

    def _prompt(self) -> Prompt:
        controller, solver = self.controller, self.controller.solver
        if controller.stage is Stage.SOLVED:
            return Prompt("Solved!", solver, ("next", "retry"), style=ACCENT)
        if controller.stage is Stage.REFUTED:
            return Prompt("Not that way.", solver, ("retry", "solution", "next"), style=ALERT)
        if controller.stage is Stage.SHOWN:
            return Prompt("Try it yourself, or go on.", solver, ("retry", "next"))
        text = f"{task_of(controller.puzzle)}."
        if controller.first_stone:
            first = controller.game.rules.spell(controller.first_stone)
            text += f" Place the second stone, or take back {first}."
        elif controller.game.history:
            text += f" You have {counted(controller.turns_left, 'turn')} left."
        return Prompt(text, solver)

    @property
    def _is_due(self) -> bool:
        """Whether the solver is to make a turn."""
        controller = self.controller
        return controller.stage is Stage.SOLVING and controller.game.to_move == controller.solver

    @property
    def _losing_point(self) -> Point | None:
        return self.controller.game.stalemating_point() if self._is_due else None

    def _warning(self) -> str:
        """What the stalemate rule forbids now, which the stones alone do not show."""
        game = self.controller.game
        return stalemate_warning(game.rules, point) if (point := self._losing_point) else ""

    def _marks(self) -> dict[Point, Highlight]:
        marks = dict.fromkeys(self.controller.hint, highlights.HINT)
        if losing := self._losing_point:
            marks[losing] = highlights.STALEMATE
        return marks

    def _buttons(self) -> list[CommandButton]:
        controller = self.controller
        buttons = [*map(CommandButton, ("hint", "solution", "next", "analyse"))]
        if controller.are_shipped:
            others = (game for game in SHIPPED_GAMES if game != controller.game.rules.id)
            buttons += (CommandButton(game, GAMES[game].title) for game in others)
        return [*buttons, *leaving_buttons(controller)[1:]]
