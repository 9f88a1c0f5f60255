"""Draws a frame of the play screen."""

from collections.abc import Callable
from functools import partial

from stonecli.draw.scene import Scene
from stonecli.play import guide, wording
from stonecli.play.commands import Request
from stonecli.play.controller import Table
from stonecli.play.footer import FOOTER_ROWS, draw_footer
from stonecli.play.prompts import Prompt, prompt_of
from stonecli.play.session import Stage
from stonecli.play.state import State
from stonecli.rules.turns import Point
from stonecli.terminal import marks
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Area, Canvas, wrapped
from stonecli.terminal.layout import arrange
from stonecli.terminal.marks import Mark
from stonecli.terminal.moves import draw_moves
from stonecli.terminal.players import draw_players
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE

_KEYS = [
    "Keys and commands",
    "Click a point, or move with the arrow keys and press Enter, or type.",
    "  Ctrl-Z undo    Ctrl-Y redo    Ctrl-N hint    Ctrl-T threats    ? rules",
    "  Esc takes back a first stone    PgUp, PgDn scroll    Ctrl-C leaves",
    "",
]
_HOW_TO_CLICK = "Click a point, use the arrow keys and Enter, or type."


class View:
    """`enter` is given a line as if it were typed, and `click` a point of the board."""

    def __init__(
        self, state: State, enter: Callable[[str], None], click: Callable[[Point], None]
    ) -> None:
        self._state = state
        self._enter = enter
        self._click = click

    def draw(self, canvas: Canvas) -> None:
        state = self._state
        canvas.wheels.append((canvas.area, self._scroll))
        layout = arrange(canvas, state.table.sitting.rules, state.theme, FOOTER_ROWS)
        state.fits = layout is not None
        if layout:
            prompt = prompt_of(state.table)
            self._board(canvas, layout.board)
            self._panel(canvas, layout.panel, prompt)
            draw_footer(canvas, layout.footer, state, prompt, self._enter)

    def _scroll(self, rows: int) -> None:
        self._state.scroll += rows

    def _board(self, canvas: Canvas, board: BoardView) -> None:
        state, table = self._state, self._state.table
        game = table.sitting.game
        scene = Scene.of(game)
        if table.pending:
            scene = scene._replace(stones={**scene.stones, table.pending: game.to_move})
        shown = marks.marks_of(scene) | self._marks()
        if state.hover and not table.sitting.decided:
            shown.setdefault(state.hover, marks.HOVER)
        if state.cursor and table.sitting.stage is Stage.TURN:
            under = shown.get(state.cursor, marks.CURSOR)
            shown[state.cursor] = marks.CURSOR._replace(symbol=under.symbol)
        board.draw(canvas, scene, shown, self._click, state.cursor or state.hover)
        canvas.hover = partial(self._hover, board)

    def _hover(self, board: BoardView, x: int, y: int) -> bool:
        before, self._state.hover = self._state.hover, board.point_at(x, y)
        return before != self._state.hover

    def _marks(self) -> dict[Point, Mark]:
        state, table = self._state, self._state.table
        sitting = table.sitting
        shown = {threat.point: marks.THREAT for threat in state.threats}
        if table.advice:
            shown |= dict.fromkeys(table.advice.turn.points, marks.HINT)
        losing = sitting.game.stalemating_point()
        if losing and not (sitting.decided or table.computer_to_act):
            shown[losing] = marks.DANGER
        shown |= {notice.point: marks.MARKED for notice in state.news if notice.point}
        return shown | ({table.pending: marks.PENDING} if table.pending else {})

    def _panel(self, canvas: Canvas, area: Area, prompt: Prompt) -> None:
        state, sitting = self._state, self._state.table.sitting
        x, y, width = area.x, area.y, area.width
        canvas.put(x, y, wording.title(sitting), TITLE, width)
        aside = ", ".join(wording.options_in_force(sitting.rules))
        if state.table.file.error:
            canvas.put(x, y + 1, f"NOT SAVED: {state.table.file.error}", ALERT, width)
        else:
            canvas.put(x, y + 1, aside, FAINT, width)
        active = sitting.winner if prompt.person is None else sitting.seat_of(prompt.person)
        remarks = [f"level {person.level}" if person.level else "" for person in sitting.seated]
        if sitting.winner:
            remarks[sitting.winner - 1] = "wins"
        names = sitting.names
        if sitting.opening and not sitting.decided:  # nobody has a colour yet
            names, remarks, active = [None, None], [], sitting.game.to_move
        rest = Area(x, y + 2, width, area.height - 2)
        y = draw_players(canvas, rest, state.theme, sitting.game, names, active, remarks)
        notes = [line for note in self._notes() for line in wrapped(note, width)]
        style = "" if sitting.steps else FAINT
        notes = notes[: max(area.bottom - y - 4, 0)]
        canvas.paragraph(Area(x, area.bottom - len(notes), width, len(notes)), notes, style)
        self._story(canvas, Area(x, y + 1, width, area.bottom - y - 1 - len(notes)))

    def _notes(self) -> list[str]:
        """A key to the marks that are on the board now."""
        table, notes = self._state.table, []
        sitting = table.sitting
        if sitting.decided:
            return []
        if sitting.opening:
            opener, other = (wording.name(sitting, person) for person in (0, 1))
            notes.append(f"{opener} opens against {other}. Nobody has a colour yet.")
        if (losing := sitting.game.stalemating_point()) and not table.computer_to_act:
            notes.append(f"x{sitting.rules.spell(losing)} again loses by stalemate.")
        if table.advice and not any(table.advice.text in each.text for each in self._state.news):
            notes.append(f"Hint: {table.advice.text}")
        if table.shows_threats:
            notes.append(guide.threat_summary(sitting.rules, self._state.threats))
        if not sitting.steps:
            notes += [_HOW_TO_CLICK]
        return notes

    def _story(self, canvas: Canvas, area: Area) -> None:
        """The moves or, between the rounds of a match, what has been asked and answered."""
        state, sitting = self._state, self._state.table.sitting
        if not (sitting.round and sitting.decided):
            history = sitting.game.history
            state.scroll = draw_moves(
                canvas, area, sitting.rules, history, len(history), scroll=state.scroll
            )
            return
        lines = _indented(wording.transcript([*state.table.rounds, sitting]), area.width)
        last_top = max(len(lines) - area.height, 0)
        state.scroll = min(max(state.scroll, -last_top), 0)
        for y, line in zip(
            range(area.y, area.bottom), lines[last_top + state.scroll :], strict=False
        ):
            canvas.put(area.x, y, line, "" if line.startswith(" ") else ACCENT)


def page_lines(request: Request, table: Table, width: int) -> list[str]:
    lines = guide.page(request, table, width)
    if request is Request.HELP:
        return _KEYS + lines
    if request is Request.MOVES:
        return ["The record so far", "", *lines]
    return _indented(lines, width) if request is Request.TRANSCRIPT else lines


def _indented(lines: list[str], width: int) -> list[str]:
    """Wrapped, so that each line keeps its indent."""
    return [
        "  " * line.startswith(" ") + part
        for line in lines
        for part in wrapped(line.strip(), width - 2)
    ]
