"""Keeps the modes that are open, one behind another, and has the commands that join them."""

from itertools import chain

from stonecli.batch.driver import Judged
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, shipped_puzzles
from stonecli.notation.header import new_record
from stonecli.notation.record import Move
from stonecli.referee.judge import judge
from stonecli.rules.game import Game
from stonecli.rules.variants import FIVE_STONES, GAMES, Options
from stonecli.table.commands import ActionRefused, command, commands_of, typed_path
from stonecli.table.game_list import GameList
from stonecli.table.modes.board import BoardMode
from stonecli.table.modes.match import mode_for
from stonecli.table.modes.mode import Mode
from stonecli.table.modes.new_game import NewGameForm
from stonecli.table.modes.picker import Picker
from stonecli.table.modes.play import Play
from stonecli.table.modes.puzzle import Puzzles
from stonecli.table.modes.set_up import SetUp
from stonecli.table.modes.study import Study, study_of
from stonecli.table.saving.format import CannotResume, apply_moves, people_of, record_of
from stonecli.table.saving.resuming import recent_games, resume, usual_level
from stonecli.table.saving.series import Series
from stonecli.table.seating import DEFAULT_LEVEL, among_computers, is_computers_name, new_session
from stonecli.table.session import Person


class Table:
    """`modes` ends with the one on show, and is empty once the user has left.

    `flags` are the command's rule options, which a new game of the same kind keeps.
    """

    def __init__(
        self,
        first: Mode,
        flags: Options | None = None,
        has_person: bool = True,
        full_screen: bool = False,
        speed: float = 1,
    ) -> None:
        self.modes: list[Mode] = []
        self.visited: list[Mode] = []  # all that have been open, the latest last
        self.shows_menu = False
        self._flags, self._speed = flags, speed
        self._has_person, self._full_screen = has_person, full_screen
        self._open(first)

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def _behind(self) -> Mode | None:
        return self.modes[-2] if len(self.modes) > 1 else None

    def _open(self, mode: Mode, in_place_of: int | None = None) -> None:
        """Puts a mode on top, and closes those from the index `in_place_of` on."""
        if in_place_of is not None:
            self._close_from(in_place_of)
        mode.has_person, mode.full_screen = self._has_person, self._full_screen
        mode.can_close = bool(self.modes)
        mode.add_commands(commands_of(self, mode))
        if isinstance(mode, Study):
            mode.speed = self._speed
        self.modes.append(mode)
        self.visited.append(mode)
        mode.on_shown()

    def _visit(self, mode: Mode) -> None:
        """Opens a mode in place of any like it, so that they never pile up."""

        def kind(each: Mode) -> object:
            """A list or puzzles from the user's own files are never closed so."""
            is_own = isinstance(each, Puzzles) and not each.are_shipped
            return type(each), is_own or (isinstance(each, Picker) and not each.games.is_mine)

        alike = [at for at, each in enumerate(self.modes) if kind(each) == kind(mode)]
        self._open(mode, alike[0] if alike else None)

    def _close_from(self, index: int) -> None:
        for mode in self.modes[index:]:
            mode.set_task(None)
        del self.modes[index:]

    # From a game, a puzzle or a position to its study.

    @command("review", on=Play, label="Review", key="c-r", needs=Play.require_decided)
    def review(self, play: Play) -> None:
        """see where the game was lost, once it is over"""
        series, verdict = play.series, judge(record_of(play.session))
        number = len(series.earlier) + len(series.rounds)
        judged = Judged(str(series.file.path or "this game"), number, verdict)
        study = study_of(judged, self._has_person)
        study.review()
        self._open(study)

    @command("analyse", "analyze", on=(Puzzles, SetUp), label="Analyse", key="c-a")
    def analyse(self, mode: Puzzles | SetUp) -> None:
        """study this position, save it or draw it"""
        game = mode.game() if isinstance(mode, SetUp) else mode.shown.game
        turns = [played.turn for played in game.history]
        record = new_record(game.rules, turns, start_position=game.start_position)
        self._open(study := study_of(Judged("", 1, judge(record)), self._has_person))
        if isinstance(mode, SetUp):  # the engine would solve a puzzle
            study.toggle_engine()

    # From a study to a game.

    @command(
        "play", "play on", on=Study, label="Play on", key="c-g", needs=Study.require_unfinished
    )
    def play_on(self, study: Study) -> None:
        """play on from here, with the same players"""
        self._play_from(study.tree.game, self._people(study))

    @command("try", "try again", on=Study, label="Try it", key="f6")
    def try_again(self, study: Study) -> None:
        """play the computer from here, or from before this mistake"""
        game, people = study.game_to_try(), self._people(study)
        level = next((each.level for each in people if each.level), None)
        level = level or (usual_level() if self._has_person else DEFAULT_LEVEL)
        mover = people[game.to_move - 1]
        name = None if mover.level else mover.name
        self._play_from(game, among_computers(game.rules, game.to_move, name, level))

    def _people(self, study: Study) -> list[Person]:
        return [
            Person(name, level or (DEFAULT_LEVEL if is_computers_name(name) else None))
            for name, level in people_of(study.tree.source)
        ]

    def _play_from(self, game: Game, people: list[Person]) -> None:
        session = new_session(game.rules, people, start_position=game.start_position)
        apply_moves(session, [Move(played.turn) for played in game.history])
        self._open(play := Play(Series([session])))
        play.notify(f"Playing on after turn {len(game.history)}, in a new game of its own.")

    # New games and positions.

    @command("start", "play", on=NewGameForm, label="Start", key="c-g")
    def start(self, form: NewGameForm) -> None:
        """start the game; so does Enter"""
        # A position that was set up in a study leads back to that, as playing on does.
        studies = [at for at, each in enumerate(self.modes, 1) if isinstance(each, Study)]
        kept = max(studies, default=0) if form.position else 0
        self._open(mode_for(Series([form.session()])), kept)

    @command("setup", "set up", on=(NewGameForm, Study), label="Set up", key="c-e")
    def set_up(self, mode: NewGameForm | Study) -> None:
        """set up a position"""
        self._open(mode.set_up() if isinstance(mode, NewGameForm) else SetUp(mode.tree.game))

    @command("play", on=SetUp, label="Play", key="c-g", needs=SetUp.game)
    def play_position(self, board: SetUp) -> None:
        """play from this position"""
        form = self._behind if isinstance(self._behind, NewGameForm) else self._form()
        form.position = board.game()
        self._open(form, -2 if form is self._behind else None)

    def _form(self) -> NewGameForm:
        played = (each.session for each in reversed(self.visited) if isinstance(each, Play))
        return NewGameForm(chain(played, recent_games() if self._has_person else ()), self._flags)

    # Lists of games.

    @command("games", on=Study, argument="[WORDS]", label="Games")
    def list_games(self, study: Study, words: str) -> None:
        """list the games of the input, or those with these words"""
        picker = behind = self._behind
        if not (isinstance(picker, Picker) and picker.games is study.games and self._full_screen):
            picker = Picker(study.games)
        picker.search(words)
        picker.select(study.number)
        if self._full_screen:
            self._open(picker, -2 if picker is behind else -1)
        else:
            study.page = picker.lines()

    @command("pick", on=Picker, argument="[N]")
    def pick(self, picker: Picker, number: str) -> None:
        """continue that game if it is unfinished, or else replay it"""
        can_continue = picker.games.entry(picker.chosen(number)).can_continue
        (self.continue_picked if can_continue else self.replay)(picker, number)

    @command("replay", "game", on=Picker, argument="[N]", label="Replay", key="c-r")
    def replay(self, picker: Picker, number: str) -> None:
        """replay the selected game, or game N"""
        self._open(study := Study(picker.games, picker.chosen(number), self._has_person))
        study.listed = [*picker.matches] if picker.games.complete else []

    @command("continue", on=Picker, argument="[N]", label="Continue", key="c-g")
    def continue_picked(self, picker: Picker, number: str) -> None:
        """go on with the selected game, or game N"""
        if not picker.games.entry(chosen := picker.chosen(number)).can_continue:
            raise ActionRefused("that game cannot go on; replay it, to play on from any turn")
        self._resume(picker.games.game(chosen).file)

    @command("continue", on=Play, label="Continue", key="c-g", needs=Play.unfinished_file)
    def continue_latest(self, play: Play) -> None:
        """go on with your last unfinished game"""
        self._resume(play.unfinished_file())

    def _resume(self, file: str) -> None:
        try:
            self._open(mode_for(resume(file, Options())), 0)
        except CannotResume as error:
            raise ActionRefused(str(error)) from None

    # In every mode.

    @command("new", "new game", label="New game", key="f3")
    def new_game(self) -> None:
        """start a new game, of any kind, with anyone"""
        self._visit(self._form())

    @command("mygames", "my games", label="My games", key="f4")
    def my_games(self) -> None:
        """list the games played here, to continue or replay"""
        self._visit(Picker(GameList.mine()))

    @command("open", argument="FILE", label="Open a file", key="c-o", asks="a file, folder or zip")
    def open_file(self, name: str) -> None:
        """replay the games in a file, a folder or an archive"""
        path = typed_path(name)
        if not path or str(path) == "-":
            raise ActionRefused("name a file, a folder or an archive")
        games = GameList.under([str(path)], Options())
        if not games.has(1):
            raise ActionRefused(str(games.failures[0]))
        self._open(Picker(games) if games.has(2) else Study(games, 1, self._has_person))

    @command("puzzles", label="Puzzles", key="c-u")
    def puzzles(self) -> None:
        """solve puzzles"""
        rules = self.mode.rules if isinstance(self.mode, BoardMode) else FIVE_STONES
        nearest = next(each for each in SHIPPED_GAMES if GAMES[each].on_cells == rules.on_cells)
        self._visit(Puzzles(shipped_puzzles(nearest), are_shipped=True))

    @command("menu", label="Menu", key="f2", screen_only=True)
    def toggle_menu(self) -> None:
        """show all that can be done here"""
        self.shows_menu = self._full_screen and not self.shows_menu

    @command("close", label="Close", key="escape", needs=Mode.require_behind)
    def close(self) -> None:
        """go back to where you came from"""
        self._close_from(-1)
        self.mode.on_shown()

    @command("quit", "q", "exit", label="Quit", key="c-d")
    def quit(self) -> None:
        """leave the program"""
        self._close_from(0)
