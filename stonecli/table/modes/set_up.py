"""Sets up a position, with the mouse or as text."""

from collections.abc import Mapping

from stonecli.draw.scene import Scene
from stonecli.rules.game import Game
from stonecli.rules.position_text import read_position, write_position
from stonecli.rules.setups import Setup, capture_counts
from stonecli.rules.turns import Point
from stonecli.table.commands import ActionRefused, command, refusing
from stonecli.table.modes.board import BoardMode
from stonecli.table.seating import read_seat
from stonecli.table.tree import GameTree
from stonecli.table.view import Note, Pane, Prompt, Seat, Tone
from stonecli.words import quoted


class SetUp(BoardMode):
    """Each step is a whole position. On the way to another, it need not be a possible one."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.tree = GameTree(game.rules)
        self.tree.add(game.setup())
        self._placing = 1  # the seat whose stones a click places

    @property
    def setup(self) -> Setup:
        assert isinstance(self.tree.node.step, Setup)
        return self.tree.node.step

    def game(self) -> Game:
        """A game that starts here. Raises ActionRefused if none can."""
        with refusing():
            return Game(self.rules, self.setup)

    def _click(self, point: Point) -> None:
        """Places a stone, or removes one that already has the colour being placed."""
        owners = self.setup.owners()
        if owners.pop(point, None) != self._placing:
            owners[point] = self._placing
        self.tree.add(self._with_stones(owners))

    def _with_stones(self, owners: Mapping[Point, int]) -> Setup:
        """What the last turns did no longer holds of a position that has been changed."""
        seats = range(1, self.rules.players + 1)
        stones = tuple(tuple(sorted(at for at in owners if owners[at] == seat)) for seat in seats)
        return self.setup._replace(
            stones=stones, last_replaced=(None,) * len(seats), mid_turn=False
        )

    def _meaning_of(self, line: str) -> str:
        return line and f"place {line}"

    @command("place", argument="POINTS")
    def place(self, text: str) -> None:
        """place or remove stones; the points alone will do"""
        if ":" not in text:
            # Every word is read before any is acted on, so that a mistake changes nothing.
            words = text.replace(",", " ").replace("+", " ").split()
            for step in [*map(self._seat_or_point, words)]:
                if isinstance(step, Point):
                    self._click(step)
                else:
                    self._placing = step
            return
        with refusing():
            setup = read_position(text, self.rules)
        if outside := [point for point in setup.owners() if not self.rules.contains(point)]:
            raise ActionRefused(f"{self.rules.spell(outside[0])} is off the board")
        self.tree.add(setup)

    def _seat_or_point(self, word: str) -> int | Point:
        try:
            if word.isalpha():
                return read_seat(word, self.rules)
            (point,) = self.rules.turn_named(word).points
        except ValueError:
            raise self.not_understood(word, "a colour, a point or a command") from None
        if not self.rules.contains(point):
            raise ActionRefused(f"{quoted(word)} is off the board")
        return point

    @command("colour", "color", label="Colour", key="c-f")
    def next_colour(self) -> None:
        """place the next colour's stones"""
        self._placing = self._placing % self.rules.players + 1

    @command("turn", label="Turn", key="c-w")
    def pass_turn(self) -> None:
        """give the turn to the next colour"""
        to_move = self.setup.to_move % self.rules.players + 1
        self.tree.add(self._with_stones(self.setup.owners())._replace(to_move=to_move))

    def _require_captures(self) -> None:
        if not self.rules.capture_goal:
            raise ActionRefused(f"stones are never captured in {self.rules.title}")

    @command("capture", label="Capture", key="c-v", needs=_require_captures)
    def add_capture(self) -> None:
        """add to the captures of the colour being placed"""
        captured, index = list(self.setup.captured), self._placing - 1
        higher = range(captured[index] + 1, self.rules.capture_goal)
        captured[index] = min(set(capture_counts(self.rules)).intersection(higher), default=0)
        self.tree.add(self.setup._replace(captured=tuple(captured)))

    @command("clear", label="Clear", key="c-l")
    def clear(self) -> None:
        """empty the board"""
        self.tree.add(self._with_stones({})._replace(captured=(0,) * self.rules.players, out=()))

    def undo(self) -> None:
        if self.tree.node.parent is self.tree.root:
            raise ActionRefused("there is nothing to undo")
        self.tree.undo()

    # What is shown.

    @property
    def title(self) -> str:
        return "Set up a position"

    @property
    def subtitle(self) -> str:
        return self.rules.title

    @property
    def scene(self) -> Scene:
        return Scene(self.rules, self.setup.owners())

    def seats(self) -> list[Seat]:
        to_move = self.setup.to_move
        return self._seats(self.setup, [None] * self.rules.players, to_move, {to_move: "to move"})

    def _prompt(self) -> Prompt:
        return Prompt(f"Placing {self.rules.colour(self._placing)}'s stones.", seat=self._placing)

    @property
    def how_to(self) -> str:
        rules = self.rules
        second, point = rules.colour(2), rules.spell(rules.centre)
        whole = f"{rules.colour(1)}: {point}; to move: {second}"
        return f"Type points, as in `{second} {point}`, or it all: {whole}"

    def introduction(self) -> list[str]:
        return [self.how_to]

    def notes(self) -> list[Note]:
        notes = [] if self.full_screen else [*self.panes()[0].notes]
        try:
            self.game()
        except ActionRefused as refusal:
            notes.insert(0, Note(refusal.sentence, Tone.ALERT))
        return notes

    def panes(self) -> list[Pane]:
        return [Pane("Position", [Note(write_position(self.rules, self.setup))]), *super().panes()]

    def tips(self) -> list[str]:
        return ["Click a point to place a stone, and a stone to remove it."]

    def _buttons(self) -> list[str]:
        return [
            "colour",
            "turn",
            "capture" if self.rules.capture_goal else "clear",
            "undo",
            "play",
            "analyse",
        ]
