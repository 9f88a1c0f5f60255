"""Sets up a position, with the mouse or as text."""

from collections.abc import Mapping

from stonecli.draw.scene import Scene
from stonecli.play.people import read_seat
from stonecli.rulebook.pages import game_page
from stonecli.rules.game import Game
from stonecli.rules.position_text import read_position, write_position
from stonecli.rules.setups import Setup, capture_counts
from stonecli.rules.turns import Point
from stonecli.terminal.captures import counted_captures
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
    suggestion,
)
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.panels import SeatRow
from stonecli.terminal.presenter import (
    BoardDisplay,
    CommandButton,
    Presenter,
    Prompt,
    leaving_buttons,
)
from stonecli.words import quoted


class PositionEditor(Controller):
    """Starts with a game's position. On the way to another, it need not be a possible one."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.rules = game.rules
        self._setups = [game.setup()]  # every one so far, for undo
        self.placing = 1  # the seat whose stones a click places

    @property
    def setup(self) -> Setup:
        return self._setups[-1]

    def game(self) -> Game:
        """A game that starts here. Raises ActionRefused if none can."""
        try:
            return Game(self.rules, self.setup)
        except ValueError as error:
            raise ActionRefused(str(error)) from None

    def click(self, point: Point) -> None:
        """Places a stone, or removes one that already has the colour being placed."""
        owners = self.setup.owners()
        if owners.pop(point, None) != self.placing:
            owners[point] = self.placing
        self._setups.append(self._with_stones(owners))

    def clear(self) -> None:
        self._setups.append(
            self._with_stones({})._replace(captured=(0,) * self.rules.players, out=())
        )

    def pass_turn(self) -> None:
        to_move = self.setup.to_move % self.rules.players + 1
        self._setups.append(self._with_stones(self.setup.owners())._replace(to_move=to_move))

    def add_capture(self) -> None:
        """Gives the colour being placed one more capture or, just short of winning, none."""
        if not self.rules.capture_goal:
            raise ActionRefused(f"stones are never captured in {self.rules.title}")
        captured, index = list(self.setup.captured), self.placing - 1
        higher = range(captured[index] + 1, self.rules.capture_goal)
        captured[index] = min(set(capture_counts(self.rules)).intersection(higher), default=0)
        self._setups.append(self.setup._replace(captured=tuple(captured)))

    def read(self, text: str) -> None:
        """Takes a whole position, as a Position tag gives it."""
        try:
            setup = read_position(text, self.rules)
        except ValueError as error:
            raise ActionRefused(str(error)) from None
        if outside := [point for point in setup.owners() if not self.rules.contains(point)]:
            raise ActionRefused(f"{self.rules.spell(outside[0])} is off the board")
        self._setups.append(setup)

    def undo(self) -> None:
        if len(self._setups) == 1:
            raise ActionRefused("there is nothing to undo")
        self._setups.pop()

    def _with_stones(self, owners: Mapping[Point, int]) -> Setup:
        """What the last turns did no longer holds of a position that has been changed."""
        seats = range(1, self.rules.players + 1)
        stones = tuple(tuple(sorted(at for at in owners if owners[at] == seat)) for seat in seats)
        return self.setup._replace(
            stones=stones, last_replaced=(None,) * len(seats), mid_turn=False
        )


_COMMANDS = {
    "turn": TypedCommand("give the turn to the next colour", PositionEditor.pass_turn),
    "capture": TypedCommand("add to the captures of the colour placed", PositionEditor.add_capture),
    "clear": TypedCommand("empty the board", PositionEditor.clear),
    "undo": TypedCommand("take back the last change", PositionEditor.undo),
    "play": TypedCommand("play from this position", Link.PLAY),
    "analyse": TypedCommand("study it, save it or draw it, in a replay", Link.ANALYSE),
    **BOARD_COMMANDS,
}


class EditorPresenter(Presenter):
    controller: PositionEditor

    def __init__(self, controller: PositionEditor) -> None:
        self.controller = controller

    def introduction(self) -> list[str]:
        return ["Set up a position", *self._how_to_type()]

    def _how_to_type(self) -> list[str]:
        rules = self.controller.rules
        colour, point = rules.colour(2), rules.spell(rules.centre)
        return [
            f"Type points to place or remove stones; a colour switches to it: {colour} {point}.",
            f"Or type it all: {rules.colour(1)}: {point}; to move: {colour}",
        ]

    def page(self, page: Page, width: int) -> list[str]:
        if page is Page.RULES:
            return game_page(self.controller.rules, width=width)
        return [*self._how_to_type(), *command_list(_COMMANDS)]

    def click(self, point: Point) -> None:
        self.controller.click(point)

    def enter(self, line: str) -> Request | None:
        line = checked_line(line)
        word, argument = command_in(line)
        if ":" in line:
            self.controller.read(line)
        elif word in _COMMANDS:
            return run_command(_COMMANDS, self.controller, word, argument)
        else:
            self._place(line.removeprefix("/").replace(",", " ").replace("+", " ").split())
        return None

    def _place(self, words: list[str]) -> None:
        """Reads every word before it acts on any, so that a mistake changes nothing."""
        editor = self.controller
        for step in [*map(self._seat_or_point, words)]:
            if isinstance(step, Point):
                editor.click(step)
            else:
                editor.placing = step

    def _seat_or_point(self, word: str) -> int | Point:
        rules = self.controller.rules
        try:
            if word.isalpha():
                return read_seat(word, rules)
            (point,) = rules.turn_named(word).points
        except ValueError:
            advice = suggestion(word, _COMMANDS)
            raise ActionRefused(
                f"{quoted(word)} is no colour, point or command; {advice}"
            ) from None
        if not rules.contains(point):
            raise ActionRefused(f"{quoted(word)} is off the board")
        return point

    def display(self) -> BoardDisplay:
        editor = self.controller
        rules, setup = editor.rules, editor.setup
        colours = dict(enumerate(rules.colours[: rules.players], 1))
        words = ["turn", "capture"] if rules.capture_goal else ["turn"]
        words += ["clear", "undo", "play", "analyse"]
        # With many players there is room for only the next colour's button.
        offered = colours if len(colours) == 2 else [editor.placing % len(colours) + 1]
        buttons = [CommandButton(colours[seat], lit=seat == editor.placing) for seat in offered]
        leaving = [each for each in leaving_buttons(editor) if each.command in ("help", "close")]
        return BoardDisplay(
            title="Set up a position",
            subtitle=rules.title,
            scene=Scene(rules, setup.owners()),
            seats=[self._seat_row(seat) for seat in colours],
            prompt=Prompt(f"Placing {colours[editor.placing]}'s stones.", editor.placing),
            buttons=[*buttons, *map(CommandButton, words), *leaving],
            status=self._status(),
            placeholder="Click a point, or a stone to remove it. Or type or paste a position.",
            notes=[write_position(rules, setup)],
        )

    def _seat_row(self, seat: int) -> SeatRow:
        rules, setup = self.controller.rules, self.controller.setup
        captures = counted_captures(rules, setup.captured[seat - 1]) if rules.capture_goal else None
        is_active = seat == setup.to_move
        remark = "to move" if is_active else ""
        return SeatRow(seat, None, is_active, remark, captures, is_out=seat in setup.out)

    def _status(self) -> str:
        try:
            self.controller.game()
        except ActionRefused as refusal:
            return refusal.sentence
        return ""
