"""Shows the table on the full screen."""

from importlib import import_module

from stonecli.lobby.form import NewGameForm
from stonecli.lobby.form_screen import FormScreen
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.picker import GamePicker
from stonecli.replay.screen.app import ReplayScreen
from stonecli.replay.screen.picker import PickerScreen
from stonecli.table.navigation import Table
from stonecli.table.presenters import presenter_of
from stonecli.terminal.board_screen.app import BoardScreen
from stonecli.terminal.commands import Link
from stonecli.terminal.controller import Controller
from stonecli.terminal.theme import Theme
from stonecli.terminal.window import FullScreen, Screen


class TableScreens:
    """Gives the window to the screen of whichever place is on top. `speed` is autoplay's."""

    def __init__(self, table: Table, ascii_only: bool, speed: float) -> None:
        self._table = table
        self._speed = speed
        self._window = FullScreen(Theme.detect(ascii_only))
        self._screens: dict[Controller, Screen] = {}

    def run(self) -> None:
        """Goes on until the user leaves."""
        for library in ("filelock", "platformdirs"):  # or the first click would wait for its save
            import_module(library)
        self._window.run(self._show_place)

    def _follow(self, link: Link) -> None:
        table = self._table
        if not table.places:  # a key that was typed after the one that quit
            return
        before = table.place
        table.follow(link)
        if not table.places:
            self._window.close()
        elif table.place is not before:
            self._show_place()

    def _show_place(self) -> None:
        places, screens = self._table.places, self._screens
        self._screens = {place: screens.get(place) or self._screen_for(place) for place in places}
        self._window.show(self._screens[self._table.place])

    def _screen_for(self, place: Controller) -> Screen:
        window, follow = self._window, self._follow
        if isinstance(place, AnalysisBoard):
            return ReplayScreen(window, place, follow, self._speed)
        if isinstance(place, GamePicker):
            return PickerScreen(window, place, follow)
        if isinstance(place, NewGameForm):
            return FormScreen(window, place, follow)
        return BoardScreen(window, presenter_of(place), follow)
