"""Finds the presenter for a place that is a board with a prompt under it."""

from stonecli.lobby.editor import EditorPresenter, PositionEditor
from stonecli.play.controller import PlayController
from stonecli.play.presenter import PlayPresenter
from stonecli.terminal.controller import Controller
from stonecli.terminal.presenter import Presenter


def presenter_of(place: Controller) -> Presenter:
    if isinstance(place, PlayController):
        return PlayPresenter(place)
    if isinstance(place, PositionEditor):
        return EditorPresenter(place)
    # Imported late, so that a game between people never loads the search.
    from stonecli.training.controller import PuzzleController
    from stonecli.training.presenter import PuzzlePresenter

    assert isinstance(place, PuzzleController)
    return PuzzlePresenter(place)
