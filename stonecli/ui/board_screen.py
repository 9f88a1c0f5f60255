"""Draws the largest board that fits, and as many panes round it as there is room for."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.table.commands import key_name
from stonecli.table.modes.board import BoardMode, TurnBoard
from stonecli.table.view import Mark, Note, Pane, Tone
from stonecli.ui.art import highlights
from stonecli.ui.art.board import BoardView
from stonecli.ui.art.grid import Grid, grids
from stonecli.ui.art.highlights import Highlight
from stonecli.ui.canvas import Area, Canvas, TooSmall, wrapped
from stonecli.ui.panes import Press, Scroll, draw_notes, draw_players, draw_turns
from stonecli.ui.theme import Theme
from stonecli.words import display_width

# Of a column of panes, with their frames.
_LEAST_WIDTH, _USUAL_WIDTH, _WIDEST = 24, 30, 48
_BOARD_MARGINS = 3  # its frame, and a space on the right
_TITLE_MARGINS = 8  # round a title and a subtitle in a frame
_TURN_ROWS, _LEAST_ROWS, _MOST_NOTE_ROWS = 8, 3, 12
_MARKS = {
    Mark.HINT: highlights.HINT,
    Mark.STALEMATE: highlights.STALEMATE,
    Mark.FIRST_STONE: highlights.FIRST_STONE,
}


class Layout(NamedTuple):
    """Each area includes its frames. Panes that stand one above another share a row of those."""

    grid: Grid
    board: Area
    players: Area
    turns: Area
    notes: Area
    spare: Area | None  # for more panes


def arrange(body: Area, rules: Rules, theme: Theme) -> Layout:
    """Raises TooSmall. The column letters may stand in the foot of the board's frame."""
    *larger, smallest = grids(rules, theme)
    least_height = rules.players + 2 * _LEAST_ROWS + 4
    # Only the smallest board may squeeze the panes.
    for grid, beside in (*((grid, _USUAL_WIDTH) for grid in larger), (smallest, _LEAST_WIDTH)):
        size = BoardView(grid).area
        needed = size.width + _BOARD_MARGINS + beside, max(size.height + 1, least_height)
        if needed[0] <= body.width and needed[1] <= body.height:
            break
    else:
        raise TooSmall(*needed)
    free = body.width - size.width - _BOARD_MARGINS
    columns = 2 if free >= 2 * _USUAL_WIDTH + 6 else 1
    width = min((free - (free > _USUAL_WIDTH + 5)) // columns, _WIDEST)
    board = body._replace(width=body.width - columns * width)
    players, turns = _split(Area(board.right, body.y, width, body.height), rules.players)
    spare = Area(turns.right, body.y, width, body.height) if columns == 2 else None
    if body.height - size.height - 3 >= 2 * _LEAST_ROWS:
        board, notes = _split(board, max(size.height + 1, body.height - _MOST_NOTE_ROWS - 3))
    elif spare:
        notes, spare = _split(spare, min(_MOST_NOTE_ROWS, spare.height // 2))
    else:
        rows = turns.height - 3  # for both
        turn_rows = max(min(_TURN_ROWS, rows - _LEAST_ROWS), rows - _MOST_NOTE_ROWS, rows // 2)
        turns, notes = _split(turns, turn_rows)
    if not spare and turns.height > 2 * _TURN_ROWS + 4:
        turns, spare = _split(turns, turns.height // 2)
    return Layout(grid, board, players, turns, notes, spare)


def _split(area: Area, rows: int) -> tuple[Area, Area]:
    """A pane with so many rows inside it, and the rest."""
    rest = area._replace(y=area.y + rows + 1, height=area.height - rows - 1)
    return area._replace(height=rows + 2), rest


class BoardScreen:
    def __init__(self, theme: Theme, press: Press, click: Callable[[Point], bool]) -> None:
        self._theme, self._press, self._click = theme, press, click
        self._hover: Point | None = None  # the point under the mouse
        self._scrolls = defaultdict[str, Scroll](Scroll)  # by the title of the pane

    def rewind(self) -> None:
        self._scrolls.clear()

    def scroll_notes(self, down: int) -> None:
        self._scrolls["Notes"].by(_LEAST_ROWS if down > 0 else -_LEAST_ROWS)

    def draw(self, canvas: Canvas, body: Area, mode: BoardMode) -> None:
        theme, rules, press = self._theme, mode.rules, self._press
        layout = arrange(body, rules, theme)
        panes = [pane for pane in [*mode.panes(), self._keys(mode)] if pane.notes]
        # Every frame is drawn before what goes in them, which may write on their borders.
        fits = display_width(mode.title + mode.subtitle) + _TITLE_MARGINS <= layout.board.width
        canvas.frame(layout.board, theme, mode.title, mode.subtitle if fits else "")
        remark = "captures" if rules.capture_goal else ""
        players = canvas.frame(layout.players, theme, "Players", remark)
        if isinstance(mode, TurnBoard):
            turns = canvas.frame(layout.turns, theme, mode.progress if mode.line[1:] else "Turns")
            draw_turns(canvas, turns, mode, press, self._scrolls["Turns"])
        placed = [] if isinstance(mode, TurnBoard) else self._place(canvas, layout.turns, panes[:1])
        placed += self._place(canvas, layout.spare, panes[len(placed) :])
        homeless = [note for pane in panes[len(placed) :] if pane.needed for note in pane.notes]
        homeless[:0] = [] if fits else [Note(mode.subtitle, Tone.FAINT)]
        placed += self._place(canvas, layout.notes, [Pane("Notes", self._notes(mode, homeless))])
        self._draw_board(canvas, layout, mode)
        draw_players(canvas, players, theme, rules, mode.seats())
        for pane, area in placed:
            draw_notes(canvas, area, theme, pane.notes, press, self._scrolls[pane.title])

    def _place(
        self, canvas: Canvas, spare: Area | None, panes: list[Pane]
    ) -> list[tuple[Pane, Area]]:
        """Frames as many of the panes as fit. The last of those takes any rows that are left."""
        placed: list[tuple[Pane, Area]] = []
        for pane in panes:
            if not spare:
                break
            rows = sum(len(wrapped(note.text, spare.width - 4)) for note in pane.notes)
            area, spare = spare, None
            if pane is not panes[-1] and area.height - rows - 3 >= _LEAST_ROWS:
                area, spare = _split(area, rows)
            placed.append((pane, canvas.frame(area, self._theme, pane.title)))
        return placed

    def _keys(self, mode: BoardMode) -> Pane:
        keyed = (each for each in mode.commands if each.key and each.is_possible)
        lines = (f"{key_name(each.key, self._theme.unicode):7}{each.label}" for each in keyed)
        return Pane("Keys", [Note(line, Tone.FAINT) for line in lines])

    def _notes(self, mode: BoardMode, homeless: list[Note]) -> list[Note]:
        caption, tips = mode.caption, mode.tips()
        if mode.threats:
            tips.append(highlights.threat_legend(mode.rules, self._theme))
        errors = {file.error for file in mode.files if file.error}
        return [
            *(Note(f"NOT SAVED: {error}", Tone.ALERT) for error in errors),
            *mode.notices,
            *([Note(caption)] if caption and not mode.prompt.text.startswith(caption) else []),
            *mode.notes(),
            *homeless,
            *(Note(tip, Tone.FAINT) for tip in tips),
        ]

    def _draw_board(self, canvas: Canvas, layout: Layout, mode: BoardMode) -> None:
        size, area = BoardView(layout.grid).area, layout.board
        inside = Area(area.x + 1, area.y + 1, area.width - _BOARD_MARGINS, area.height - 1)
        place = inside.centred(size.width, size.height)
        board = BoardView(layout.grid, place.x, place.y)
        if place.bottom == area.bottom:
            canvas.fill(Area(board.surface.x - 1, area.bottom - 1, board.surface.width + 1, 1), "")
        scene = mode.scene
        shown = self._highlights(mode, scene)
        if isinstance(mode, TurnBoard):
            canvas.on_wheel(area, partial(self._step, mode))
            if (first := mode.first_stone) and mode.shown is mode.tree:
                scene = scene._replace(stones={**scene.stones, first: mode.tree.game.to_move})
        board.draw(canvas, scene, shown, self._click, mode.pointer or self._hover)
        canvas.on_hover = partial(self._on_hover, board)

    def _step(self, mode: BoardMode, notches: int) -> None:
        name = "forward" if notches > 0 else "back"
        if (named := mode.parse(name)[0]) and named.is_possible:
            self._press(f"/{name}")

    def _highlights(self, mode: BoardMode, scene: Scene) -> dict[Point, Highlight]:
        """Where a point has two highlights, the later one here shows."""
        shown = {self._hover: highlights.HOVER} if self._hover else {}
        shown |= highlights.highlights_of(scene)
        shown |= highlights.threat_highlights(mode.rules, mode.threats)
        shown |= {point: _MARKS[mark] for point, mark in mode.marks().items()}
        shown |= {notice.point: highlights.FAULT for notice in mode.notices if notice.point}
        if mode.pointer:
            beneath = shown.get(mode.pointer, highlights.CURSOR)
            shown[mode.pointer] = highlights.CURSOR._replace(symbol=beneath.symbol)
        return shown

    def _on_hover(self, board: BoardView, x: int, y: int) -> bool:
        before, self._hover = self._hover, board.point_at(x, y)
        return before != self._hover
