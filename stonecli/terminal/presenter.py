"""What is shown of a board with a prompt under it: a game, a puzzle, a position being set up."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Played, Point
from stonecli.terminal.commands import Page, Request
from stonecli.terminal.controller import Controller
from stonecli.terminal.highlights import Highlight
from stonecli.terminal.panels import SeatRow

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat


class Prompt(NamedTuple):
    """A question to the user. With neither choices nor free text, it asks for a turn."""

    text: str
    seat: int | None = None  # whose stone is drawn before it
    choices: tuple[str, ...] = ()
    free_text: bool = False  # whatever is typed is the reply, and commands start with a slash
    style: str = "bold"
    point: Point | None = None  # a click here answers it too

    def takes_click(self, point: Point) -> bool:
        return not self.choices or point == self.point


class CommandButton(NamedTuple):
    """A button that types a command."""

    command: str
    label: str = ""  # if that is not the command itself
    lit: bool = False


def leaving_buttons(controller: Controller, quit_label: str = "Quit") -> list[CommandButton]:
    """The buttons that end every board's row."""
    back = [CommandButton("close", "Back")] if controller.can_go_back else []
    return [CommandButton("rules"), CommandButton("help"), *back, CommandButton("quit", quit_label)]


class BoardDisplay(NamedTuple):
    """Everything that a frame shows. Line mode prints those parts that are not for the mouse."""

    title: str
    scene: Scene
    seats: Sequence[SeatRow]
    prompt: Prompt
    buttons: Sequence[CommandButton]
    subtitle: str = ""
    warning: str = ""  # in the subtitle's place
    status: str = ""  # above the prompt, while there is no notice
    placeholder: str = ""  # where the user types
    notes: Sequence[str] = ()  # beside the board, to explain it
    tips: Sequence[str] = ()  # like notes, but only for the full screen
    history: Sequence[Played] = ()
    transcript: Sequence[str] = ()  # in the history's place
    first_stone: Point | None = None  # of the player whom the prompt is for
    marks: Mapping[Point, Highlight] = MappingProxyType({})
    threats: Sequence["Threat"] = ()


class Presenter(ABC):
    """Stands between a controller and both `board_screen` and `board_lines`."""

    controller: Controller

    @abstractmethod
    def display(self) -> BoardDisplay: ...

    @abstractmethod
    def introduction(self) -> list[str]:
        """What line mode says first."""

    @abstractmethod
    def page(self, page: Page, width: int) -> list[str]:
        """The lines of a page that `enter` has asked for. The first is its title."""

    @abstractmethod
    def enter(self, line: str) -> Request | None:
        """Acts on a typed line, or returns the request that it makes. May raise ActionRefused."""

    @abstractmethod
    def click(self, point: Point) -> None:
        """Acts on a click on the board. May raise ActionRefused."""

    @property
    def runs_itself(self) -> bool:
        """Whether it has ended with no person taking part, so that line mode need not prompt."""
        return False
