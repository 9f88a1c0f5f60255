"""What every board has, and what those on which turns are made have besides."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from stonecli.draw.scene import Scene
from stonecli.draw.text import LEGEND
from stonecli.notation import spelling
from stonecli.rules.game import Game, rounds
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules
from stonecli.table import wording
from stonecli.table.commands import ActionRefused, command, typed_number
from stonecli.table.modes.mode import Mode
from stonecli.table.tree import GameTree, Node
from stonecli.table.view import PAGE_WIDTH, Mark, Note, Pane, Prompt, Seat, Tone
from stonecli.words import counted, quoted

if TYPE_CHECKING:  # a game between people never loads the engine
    from stonecli.engine.threats import Threat

TURN_SECONDS = 0.35  # the least that the computer takes over a turn, so that the eye can follow
_COMMENT = re.compile(f"{spelling.COMMENT}|{spelling.LINE_COMMENT}")


class Annotation(NamedTuple):
    """What is typed after a turn: marks such as `!?`, and comments."""

    marks: str = ""
    comments: tuple[str, ...] = ()

    def joined(self, later: "Annotation") -> "Annotation":
        return Annotation(later.marks or self.marks, self.comments + later.comments)

    def add_to(self, node: Node) -> None:
        node.marks, node.comments = Annotation(node.marks, node.comments).joined(self)


NOTHING_SAID = Annotation()


class BoardMode(Mode):
    """A mode with a board. `tree` stands where the next step would be taken."""

    tree: GameTree

    def __init__(self) -> None:
        super().__init__()
        self.pointer: Point | None = None  # which the arrow keys move
        self.showings = 0  # goes up whenever line mode is to print the board again

    @property
    def rules(self) -> Rules:
        return self.tree.rules

    def click(self, point: Point) -> bool:
        """Returns whether it placed a stone for good, which a double click must not replace."""
        before = self.tree.node
        with self.action():
            self._click(point)
        played = self.tree.node.played
        return bool(played and self.tree.node.parent is before and not played.turn.replaces)

    def _click(self, point: Point) -> None:
        raise NotImplementedError

    @command("undo", "u", label="Undo", key="c-z")
    def undo(self) -> None:
        """take back what you did last"""
        raise NotImplementedError

    @command("pointer", label="Pointer", key="c-p", screen_only=True)
    def toggle_pointer(self) -> None:
        """pick points with the arrow keys and Enter"""
        self.pointer = None if self.pointer else (self.rules.centre, *self.scene.last)[-1]

    def steer(self, right: int, down: int) -> None:
        if self.pointer is None:
            self.toggle_pointer()
        elif self.rules.contains(to := Point(self.pointer.column + right, self.pointer.row - down)):
            self.pointer = to

    @command("board")
    def show_board(self) -> None:
        """draw the board again"""
        self.showings += 1

    @command("rules", label="Rules")
    def show_rules(self) -> None:
        """explain this game"""
        from stonecli.table.rulebook.pages import game_page

        self.page = game_page(self.rules, width=PAGE_WIDTH)

    # What is shown.

    @property
    def scene(self) -> Scene:
        raise NotImplementedError

    @property
    def caption(self) -> str:
        """What led to this position."""
        return ""

    @property
    def threats(self) -> Sequence["Threat"]:
        return ()

    def seats(self) -> list[Seat]:
        raise NotImplementedError

    def notes(self) -> list[Note]:
        """Sentences that explain what is on the board now."""
        return []

    def tips(self) -> list[str]:
        """Like notes, but only for the full screen."""
        return []

    def marks(self) -> dict[Point, Mark]:
        return {}

    def panes(self) -> list[Pane]:
        link = Note("All the rules", Tone.FAINT, "/rules")
        return [Pane("How to win", [*map(Note, wording.summary(self.rules)), link])]

    def _seats(
        self, at: Game | Setup, names: wording.Names, active: int | None, remarks: Mapping[int, str]
    ) -> list[Seat]:
        rules, out, seats = self.rules, at.dropped if isinstance(at, Game) else at.out, []
        for seat, stones in enumerate(at.captured, 1):
            captures = wording.captures(rules, stones) if rules.capture_goal else None
            is_out = seat in out and rules.players > 2
            remark = remarks.get(seat, "")
            seats.append(Seat(seat, names[seat - 1], seat == active, remark, captures, is_out))
        return seats


class TurnBoard(BoardMode):
    """Makes whole, legal turns of what a person clicks or types, and looks through those made."""

    def __init__(self) -> None:
        super().__init__()
        self.first_stone: Point | None = None  # of a turn of two
        self._said = NOTHING_SAID  # of that stone
        self._past: GameTree | None = None  # where the person is looking, if not at the present

    # Making a turn.

    def _require_turn(self) -> None:
        """Raises ActionRefused unless the person may make a turn now."""
        if self._past:
            raise ActionRefused(f"this is turn {self._past.turn}; `end` returns to the game")

    def _take_turn(self, turn: Turn, said: Annotation) -> None:
        """Acts on a whole turn that is legal."""
        raise NotImplementedError

    def _annotate(self, said: Annotation) -> None:
        """Keeps what is said of the last turn."""

    def _meaning_of(self, line: str) -> str:
        if line:
            return "" if line[0] in "#;" else f"move {line}"
        return "forward" if self._can_go_forward else ""

    @command("move", argument="TURN")
    def move(self, line: str) -> None:
        """make a turn; the turn alone will do"""
        written = (each[1:-1] if each[0] == "{" else each[1:] for each in _COMMENT.findall(line))
        text = _COMMENT.sub("", line).strip()
        said = Annotation(text[len(text.rstrip("!?")) :], tuple(wording.paragraphs(written)))
        if text or not said.comments:
            self.play(self._read_turn(text), said)
        elif self.first_stone:
            self._said = self._said.joined(said)
        else:
            self._annotate(said)

    def _read_turn(self, text: str) -> Turn:
        from stonecli.notation.typed import read_turn  # the grammar, which a replay seldom needs

        try:
            return read_turn(text, self.rules)
        except ValueError:
            if self.prompt.answers or text.replace(" ", "").isalpha():
                raise self.not_understood(text, "a turn or a command") from None
            advice = wording.how_to_type(self.tree.game)
            raise ActionRefused(f"{quoted(text)} is not a turn. {advice}") from None

    def _click(self, point: Point) -> None:
        """Places a stone, takes back a first stone, or replaces an opponent's stone."""
        replacement = Turn((point,), replaces=True)
        can_replace = not self.first_stone and not self.tree.game.check(replacement)
        self.play(replacement if can_replace else Turn((point,)))

    def play(self, turn: Turn, said: Annotation = NOTHING_SAID) -> None:
        """Plays a whole turn, or one stone of a turn of two."""
        self._require_turn()
        first, is_one_stone = self.first_stone, len(turn.points) == 1 and not turn.replaces
        if is_one_stone and turn.points[0] == first:
            self.cancel()
            self.notify(f"Took back {self.rules.spell(turn)}.")
            return
        if is_one_stone and first:
            turn, said = Turn((first, *turn.points)), self._said.joined(said)
        elif is_one_stone and self._needs_second_stone(turn):
            self.first_stone, self._said, self.asking = turn.points[0], said, None
            return
        if illegal := self.tree.refusal(turn):
            hint = illegal.hint
            if hint and first and illegal.code == "occupied":
                hint = f"to replace it, take back {self.rules.spell(first)} first"
            reason = f"{illegal.message}; {hint}" if hint else illegal.message
            raise ActionRefused(f"Illegal: {reason}.", illegal.point)
        self.first_stone = None
        self._take_turn(turn, said)

    def _needs_second_stone(self, turn: Turn) -> bool:
        game = self.tree.game
        if illegal := game.check(turn):
            return illegal.code == "short-turn"
        if not game.rules.split_turns:
            return False
        game.play(turn)  # to see whether it wins, or fills the board
        mid_turn = game.mid_turn
        game.undo()
        return mid_turn

    def cancel(self) -> bool:
        half_done = bool(self.first_stone or self._past)
        self.first_stone = self._past = None
        return super().cancel() or half_done

    # Looking through the turns.

    @property
    def shown(self) -> GameTree:
        return self._past or self.tree

    @property
    def line(self) -> list[Node]:
        """The start, and each turn of the line on show."""
        return [node for node in self.tree.path if node.played or not node.parent]

    def _show(self, node: Node) -> None:
        if node is self.line[-1]:
            self._past = None
        else:
            self._past = self._past or self.tree.twin()
            self._past.go(node)
        self.showings += 1

    @property
    def _can_go_forward(self) -> bool:
        return self.shown.turn + 1 < len(self.line)

    def _require_later_turn(self) -> None:
        if not self._can_go_forward:
            raise ActionRefused("this is the last turn")

    def _require_earlier_turn(self) -> None:
        if not self.shown.turn:
            raise ActionRefused("this is the start of the game")

    @command(
        "next", "forward", "n", argument="[N]", label="Next", key="right", needs=_require_later_turn
    )
    def forward(self, turns: str = "") -> None:
        """look a turn forward, or N; so does Enter"""
        line = self.line
        self._show(line[min(self.shown.turn + typed_number(turns or "1"), len(line) - 1)])

    @command(
        "back", "b", "prev", argument="[N]", label="Back", key="left", needs=_require_earlier_turn
    )
    def back(self, turns: str = "") -> None:
        """look a turn back, or N"""
        self._show(self.line[max(self.shown.turn - typed_number(turns or "1"), 0)])

    @command("start", "s", "first", label="First turn", key="home")
    def start(self) -> None:
        """look at the start of the game"""
        self._show(self.tree.root)

    @command("end", "e", "last", label="Last turn", key="end")
    def end(self) -> None:
        """go to the last turn"""
        self._show(self.line[-1])

    @command("turn", "go", "goto", argument="N")
    def go_to(self, number: str) -> None:
        """look at that turn"""
        line, turn = self.line, typed_number(number)
        if turn >= len(line):
            raise ActionRefused(
                f"there is no turn {turn}: it ends after {counted(len(line) - 1, 'turn')}"
            )
        self._show(line[turn])

    @command("moves", "m", label="Moves")
    def show_moves(self) -> None:
        """show all the turns"""
        turns, self.page = self.line[1:], [self.progress]
        numbers = rounds(node.played for node in turns if node.played)
        for _, row in groupby(zip(numbers, enumerate(turns, 1), strict=True), lambda each: each[0]):
            labels = []
            for _, (turn, node) in row:
                label = self.tree.name_of(node) + (" (...)" if len(node.siblings) > 1 else "")
                labels.append(f"{turn:3} {f'[{label}]' if turn == self.shown.turn else label:10}")
            self.page.append(" ".join(labels).rstrip())

    @command(
        "save", argument="[FILE]", label="Save", key="c-s", asks="a file's name, or just Enter"
    )
    def save(self, name: str) -> None:
        """say where it is kept, keep it in FILE, or draw it"""
        raise NotImplementedError

    # What is shown.

    @property
    def prompt(self) -> Prompt:
        if self._past and not self.asking:
            return Prompt(f"{self.progress}: you are looking back.", offers=("end",))
        return super().prompt

    def _buttons(self) -> list[str]:
        return ["back", "forward", "end"] if self._past else self._present_buttons()

    def _present_buttons(self) -> list[str]:
        raise NotImplementedError

    @property
    def progress(self) -> str:
        return f"Turn {self.shown.turn} of {len(self.line) - 1}"

    @property
    def scene(self) -> Scene:
        return Scene.of(self.shown.game)

    @property
    def how_to(self) -> str:
        game = self.tree.game
        if game.outcome or self._past:
            return ""
        return "Type the second point." if self.first_stone else wording.how_to_type(game)

    def introduction(self) -> list[str]:
        return [f"{self.how_to} `help` lists the commands.".strip(), LEGEND]

    @property
    def _second_stone(self) -> str:
        assert self.first_stone
        return f"the second stone, or take back {self.rules.spell(self.first_stone)}."

    @property
    def _losing_point(self) -> Point | None:
        """The stone to warn a person about, because replacing it would lose by stalemate."""
        try:
            self._require_turn()
        except ActionRefused:
            return None
        return self.tree.game.stalemating_point()

    def notes(self) -> list[Note]:
        losing = self._losing_point
        return [Note(wording.stalemate_warning(self.rules, losing))] if losing else []

    def marks(self) -> dict[Point, Mark]:
        first = None if self._past else self.first_stone
        marked = {self._losing_point: Mark.STALEMATE, first: Mark.FIRST_STONE}
        return {point: mark for point, mark in marked.items() if point}
