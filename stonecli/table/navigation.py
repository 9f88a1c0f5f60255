"""Keeps the places that are open, one behind another, and follows the links between them."""

from collections.abc import Callable

from stonecli.batch.driver import Judged
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES
from stonecli.lobby.editor import PositionEditor
from stonecli.lobby.form import NewGameForm
from stonecli.lobby.my_games import my_games
from stonecli.notation.header import new_record
from stonecli.notation.record import Record
from stonecli.play.controller import PlayController
from stonecli.play.new_game import play_on
from stonecli.play.resuming import resume
from stonecli.play.save_format import CannotResume, record_of
from stonecli.referee.judge import judge
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.game_list import GameEntry, GameList
from stonecli.replay.picker import GamePicker
from stonecli.rules.game import Game
from stonecli.rules.variants import FIVE_STONES, GAMES, Options
from stonecli.saving.seats import computer_levels
from stonecli.terminal.commands import Link
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import TurnEntry

_UNSAVED = "Your notes and variations are not saved: save them, or ask again to drop them."
_UNSAVED_BEHIND = "A replay behind this has unsaved notes: go Back, or ask again to drop them."


class Table:
    """`places` ends with the one on show, and is empty once the user has left.

    `flags` are the command's rule options, which a new game of the same kind keeps.
    """

    def __init__(self, first: Controller, flags: Options, asks_first: bool = True) -> None:
        self.places: list[Controller] = []
        self.games_played: list[PlayController] = []
        self.replays: list[AnalysisBoard] = []  # all that have been open, as are those games
        self._flags = flags
        self._asks_first = asks_first
        self._warned_of: object = None  # the unsaved work that the user has been told about
        self._open(first)

    @property
    def place(self) -> Controller:
        return self.places[-1]

    @property
    def _behind(self) -> Controller | None:
        return self.places[-2] if len(self.places) > 1 else None

    def follow(self, link: Link) -> None:
        """Goes where the link leads from the place on show. A refusal becomes a notice there."""
        with self.place.refusal_as_notice():
            self._follow(link, self.place)

    def _follow(self, link: Link, place: Controller) -> None:
        match link, place:
            case Link.QUIT, _:
                self._close_from(0)
            case Link.BACK, PlayController() if not place.can_go_back:
                raise ActionRefused("There is nowhere to go back to; `undo` takes back a turn.")
            case Link.BACK, _:
                self._go_back()
            case Link.NEW_GAME, _:
                self._visit(self._new_form(), lambda other: isinstance(other, NewGameForm))
            case Link.MY_GAMES, _:
                self._visit(my_games(), _is_my_games)
            case Link.PUZZLES, _:
                self._open_puzzles()
            case Link.REVIEW, PlayController():
                board = _board_for(record_of(place.session), str(place.file.path or "this game"))
                board.review()
                self._open(board)
            case Link.PLAY, NewGameForm():
                # A position that was set up in a replay leads back to that, as playing on does.
                replays = [at for at, each in enumerate(self.places, 1) if each in self.replays]
                self._start_game(place.start, keep=max(replays, default=0) if place.position else 0)
            case Link.SET_UP, NewGameForm():
                self._open(place.position_editor())
            case Link.SET_UP, AnalysisBoard():
                self._open(PositionEditor(place.game))
            case Link.PLAY, PositionEditor():
                self._play_position(place.game())
            case Link.ANALYSE, PositionEditor():
                self._analyse(place.game()).toggle_engine()
            case Link.ANALYSE, TurnEntry():  # without the engine, which would solve a puzzle
                self._analyse(place.game)
            case Link.PLAY_ON | Link.TRY, AnalysisBoard():
                self._play_on(place, against_computer=link is Link.TRY)
            case Link.GAME_LIST, AnalysisBoard() if self._behind is place.picker:
                self._go_back()
            case Link.GAME_LIST, AnalysisBoard():
                place.picker.select(place.number)
                self._open(place.picker)
            case Link.OPEN, GamePicker() if entry := place.selected:
                self._replay(place, entry)
            case Link.CONTINUE, GamePicker() if entry := place.selected:
                self._start_game(lambda: _continued(entry))

    # Where some of the links lead.

    def _go_back(self) -> None:
        self._close_from(-1)
        if self.places and isinstance(stale := self.place, GamePicker) and stale.is_my_games:
            self._visit(fresh := my_games(), _is_my_games)  # games may have been saved meanwhile
            if stale.selected and fresh.games.has(stale.selected.number):
                fresh.select(stale.selected.number)

    def _new_form(self) -> NewGameForm:
        last = self.games_played[-1].session if self.games_played else None
        return NewGameForm(last, self._flags)

    def _open_puzzles(self) -> None:
        # Imported late, so that a game between people never loads the search.
        from stonecli.training.controller import PuzzleController

        rules = self.place.game.rules if isinstance(self.place, TurnEntry) else FIVE_STONES
        nearest = next(each for each in SHIPPED_GAMES if GAMES[each].on_cells == rules.on_cells)
        self._visit(
            PuzzleController.shipped(nearest),
            lambda other: isinstance(other, PuzzleController) and other.are_shipped,
        )

    def _play_position(self, game: Game) -> None:
        """Asks who is to play it, in the form that the editor was opened from if there is one."""
        behind = self._behind
        form = behind if isinstance(behind, NewGameForm) else self._new_form()
        form.position = game
        if form is behind:
            self._close_from(-1)
        else:
            self._open(form)

    def _analyse(self, game: Game) -> AnalysisBoard:
        turns = [played.turn for played in game.history]
        board = _board_for(new_record(game.rules, turns, start_position=game.start_position), "")
        self._open(board)
        return board

    def _play_on(self, board: AnalysisBoard, against_computer: bool) -> None:
        game, record = board.game_to_play_on(before_mistake=against_computer), board.cursor.record
        self._open(play_on(game, record.players, computer_levels(record), against_computer))

    def _replay(self, picker: GamePicker, entry: GameEntry) -> None:
        """Opens it in the replay that the list came from, if any. Only My games stays behind it."""
        behind = self._behind
        if isinstance(behind, AnalysisBoard) and behind.picker is picker:
            behind.open(entry.number)
            self._close_from(-1)
        else:
            board = AnalysisBoard(picker.games, entry.number, picker)
            if not picker.is_my_games:
                self._close_from(-1)
            self._open(board)

    # Opening and closing.

    def _open(self, place: Controller) -> None:
        place.asks_first, place.can_go_back = self._asks_first, bool(self.places)
        self.places.append(place)
        if isinstance(place, PlayController):
            self.games_played.append(place)
        elif isinstance(place, AnalysisBoard):
            self.replays.append(place)

    def _visit(self, place: Controller, is_same_kind: Callable[[Controller], bool]) -> None:
        """Opens a place of the menu, and closes any like it, so that they never pile up."""
        same = [index for index, other in enumerate(self.places) if is_same_kind(other)]
        if same:
            self._close_from(same[0])
        self._open(place)

    def _start_game(self, start: Callable[[], PlayController], keep: int = 0) -> None:
        """Opens a game in place of all but the first so many places."""
        self._check_saved(self.places[keep:])
        game = start()
        self._close_from(keep)
        self._open(game)

    def _close_from(self, index: int) -> None:
        self._check_saved(self.places[index:])
        for place in self.places[index:]:
            place.set_task(None)
        del self.places[index:]

    def _check_saved(self, places: list[Controller]) -> None:
        """Refuses once to drop what has been added in a replay."""
        boards = [place for place in places if isinstance(place, AnalysisBoard) and place.unsaved]
        work = [(board, board.actions) for board in boards]
        if work and self._asks_first and work != self._warned_of:
            self._warned_of = work
            raise ActionRefused(_UNSAVED if boards == [self.place] else _UNSAVED_BEHIND)


def _is_my_games(place: Controller) -> bool:
    return isinstance(place, GamePicker) and place.is_my_games


def _board_for(record: Record, name: str) -> AnalysisBoard:
    """An analysis board at the end of a record that was made here."""
    board = AnalysisBoard(GameList([Judged(name, 1, judge(record))]))
    board.end()
    return board


def _continued(entry: GameEntry) -> PlayController:
    if not entry.can_continue:
        raise ActionRefused("That game is over. Replay it, and you can play on from any turn.")
    try:
        return resume(entry.file, Options())
    except CannotResume as error:
        raise ActionRefused(str(error)) from None
