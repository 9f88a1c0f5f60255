"""What the play screen remembers beyond the game itself."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from prompt_toolkit.buffer import Buffer

from stonecli.play.commands import Request
from stonecli.play.controller import PlayController
from stonecli.rules.turns import Point
from stonecli.terminal.notices import Notice
from stonecli.terminal.theme import Theme

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat


@dataclass
class PlayScreenState:
    """Everything that a frame is drawn from."""

    controller: PlayController
    theme: Theme
    typing: Buffer = field(default_factory=lambda: Buffer(multiline=False))
    notices: list[Notice] = field(default_factory=list)  # those on show
    threats: list["Threat"] = field(default_factory=list)
    cursor: Point | None = None  # shown once an arrow key is used
    hover: Point | None = None  # the point under the mouse
    selected_choice: int | None = None  # which of the prompt's choices the arrow keys are on
    page: Request | None = None  # the page of text that covers the board
    panel_scroll: int = 0
    thinking_ticks: int = 0  # animates the dots while the computer thinks
    board_fits: bool = True  # False while the window is too small

    def scroll_panel(self, rows: int) -> None:
        self.panel_scroll += rows
