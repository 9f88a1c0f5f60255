"""The terms in which a mode says what to show. Line mode and the full screen each draw them."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from stonecli.rules.turns import Point
from stonecli.table.wording import Captures

PAGE_WIDTH = 76  # what a frame leaves of 80 columns


class Tone(Enum):
    PLAIN = auto()
    FAINT = auto()
    RESULT = auto()
    ALERT = auto()


class Mark(Enum):
    """Why a point stands out, beyond what the Scene says."""

    HINT = auto()
    STALEMATE = auto()
    FIRST_STONE = auto()


class Note(NamedTuple):
    """A paragraph. A click on it enters its `command`, and its `point` is marked as a fault."""

    text: str
    tone: Tone = Tone.PLAIN
    command: str = ""
    point: Point | None = None


class Pane(NamedTuple):
    """More to read where the window has room. If it has none, a `needed` one joins the notes."""

    title: str
    notes: Sequence[Note]
    needed: bool = False


class Prompt(NamedTuple):
    """What the user is asked. Unless it has `answers` or `takes_text`, a turn or command is due."""

    text: str
    answers: Mapping[str, Callable[[], None]] = MappingProxyType({})  # by words, as in "yes y"
    seat: int | None = None  # whose stone is drawn before it
    tone: Tone = Tone.PLAIN
    takes_text: Callable[[str], None] | None = None  # then commands start with a slash
    offers: tuple[str, ...] = ()  # the commands that are likely next
    point: Point | None = None  # a click here answers yes

    @property
    def choices(self) -> list[str]:
        """The usual word for each answer."""
        return [words.split()[0] for words in self.answers]


class Button(NamedTuple):
    """It enters the command or the answer that it names."""

    name: str
    label: str
    key: str
    is_lit: bool = False
    is_possible: bool = True


class Seat(NamedTuple):
    """What is said of one player. `remark` is a word or two, such as `wins`."""

    number: int
    name: str | None
    is_active: bool
    remark: str
    captures: Captures | None
    is_out: bool
