"""A board and its prompt, a line at a time: for pipes, screen readers and plain terminals."""

import sys

from stonecli.draw.text import board_lines, glyph
from stonecli.rulebook.pages import WIDTH
from stonecli.rules.variants import Rules
from stonecli.terminal.commands import Link, Page
from stonecli.terminal.console import Console
from stonecli.terminal.panels import SeatRow
from stonecli.terminal.presenter import BoardDisplay, Presenter, Prompt


class BoardLineMode:
    """Prints each new position, and passes on the lines that are typed."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self._presenter = presenter
        self._controller = presenter.controller
        self._console = console
        # What has been printed already, so that it is not printed again.
        self._board_shown: object = None
        self._title_shown = ""
        self._notes_shown: list[str] = []

    def run(self) -> Link:
        """Goes on until the user asks for another place, or the input ends."""
        presenter, controller, console = self._presenter, self._controller, self._console
        self._title_shown, *_ = introduction = presenter.introduction()
        console.print(*introduction)
        while True:
            display = self._print_changes()
            if task := controller.engine_task:
                controller.finish_task(task, task.run())
                continue
            if presenter.runs_itself:
                return Link.QUIT
            console.print(_prompt_line(display.prompt, display.status))
            if (line := console.read_line()) is None:
                return Link.QUIT
            request = None
            with controller.refusal_as_notice():
                request = presenter.enter(line)
            if isinstance(request, Link):
                return request
            if request is Page.BOARD:
                self._board_shown = None
            elif request:
                self._print_changes()
                console.print("", *presenter.page(request, WIDTH))

    def _print_changes(self) -> BoardDisplay:
        console, display = self._console, self._presenter.display()
        told = console.print_notices(self._controller)
        rules = display.scene.rules
        seats = "   ".join(_seat_summary(rules, row) for row in display.seats)
        board = display.title, display.scene, len(display.history), seats, display.status
        if board != self._board_shown:
            console.print("")
            if not self._title_shown.startswith(display.title):
                self._title_shown = display.title
                console.print(display.title)
            print("\n".join(board_lines(display.scene, console.colour)))
            console.print(seats, *filter(None, [display.status]))
            self._board_shown, self._notes_shown = board, []
        console.print(*(note for note in display.notes if note not in self._notes_shown + told))
        self._notes_shown = list(display.notes)
        sys.stdout.flush()
        return display


def _prompt_line(prompt: Prompt, status: str) -> str:
    """The prompt and its choices, without repeating the status, which has just been printed."""
    text = "" if prompt.text == status else prompt.text
    return f"{text} [{'/'.join(prompt.choices)}]".strip() if prompt.choices else text


def _seat_summary(rules: Rules, row: SeatRow) -> str:
    """`O Ana (White): 1 of 5 pairs`"""
    colour = rules.colour(row.seat)
    text = f"{glyph(rules, row.seat)} {f'{row.name} ({colour})' if row.name else colour}"
    if row.captures:
        text += f": {row.captures}"
    return f"{text}, out" if row.is_out else text
