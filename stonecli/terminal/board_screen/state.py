"""What a board's screen remembers beyond what its presenter says."""

from dataclasses import dataclass, field

from prompt_toolkit.buffer import Buffer

from stonecli.rules.turns import Point
from stonecli.terminal.commands import Page
from stonecli.terminal.notices import Notice
from stonecli.terminal.theme import Theme


@dataclass
class BoardScreenState:
    """With a `BoardDisplay`, everything that a frame is drawn from."""

    theme: Theme
    typing: Buffer
    notices: list[Notice] = field(default_factory=list)  # those on show
    waiting_for: str = ""  # what the engine is doing
    cursor: Point | None = None  # shown once an arrow key is used
    hover: Point | None = None  # the point under the mouse
    selected_choice: int | None = None  # which of the prompt's choices the arrow keys are on
    page: Page | None = None  # the page of text that covers the board
    panel_scroll: int = 0
    board_fits: bool = True  # False while the window is too small

    def scroll_panel(self, rows: int) -> None:
        self.panel_scroll += rows
