"""Shows the table in line mode."""

from stonecli.lobby.form import NewGameForm
from stonecli.lobby.form_lines import FormLineMode
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.line_mode import PickerLineMode, ReplayLineMode
from stonecli.replay.picker import GamePicker
from stonecli.table.navigation import Table
from stonecli.table.presenters import presenter_of
from stonecli.terminal.board_lines import BoardLineMode
from stonecli.terminal.commands import Link
from stonecli.terminal.console import Console
from stonecli.terminal.controller import Controller


def run_lines(table: Table, console: Console, print_rest_if_no_input: bool = False) -> None:
    """Goes on until the user leaves or the input ends."""
    while table.places and not console.has_ended:
        table.follow(_run(table.place, console, print_rest_if_no_input))
        print_rest_if_no_input = False


def _run(place: Controller, console: Console, print_rest_if_no_input: bool) -> Link:
    if isinstance(place, AnalysisBoard):
        return ReplayLineMode(place, console).run(print_rest_if_no_input)
    if isinstance(place, GamePicker):
        return PickerLineMode(place, console).run()
    if isinstance(place, NewGameForm):
        return FormLineMode(place, console).run()
    return BoardLineMode(presenter_of(place), console).run()
