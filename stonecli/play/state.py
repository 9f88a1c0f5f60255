"""What the play screen remembers beyond the table itself."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from prompt_toolkit.buffer import Buffer

from stonecli.play.commands import Request
from stonecli.play.controller import Table
from stonecli.rules.turns import Point
from stonecli.terminal.notices import Notice
from stonecli.terminal.theme import Theme

if TYPE_CHECKING:
    from stonecli.engine.player import Threat


@dataclass
class State:
    table: Table
    theme: Theme
    typing: Buffer = field(default_factory=lambda: Buffer(multiline=False))
    news: list[Notice] = field(default_factory=list)
    threats: list["Threat"] = field(default_factory=list)
    cursor: Point | None = None  # shown once an arrow key is used
    hover: Point | None = None
    reply: int | None = None  # the reply that the arrow keys have chosen
    page: Request | None = None  # covers the whole screen
    scroll: int = 0  # of the panel
    beat: int = 0  # counts up while the computer thinks
    fits: bool = True  # whether the window has room for the board
