"""Draws a frame of a board's screen: the board, panel and footer, or a page of text over them."""

from collections.abc import Callable, Sequence
from functools import partial

from stonecli.rules.turns import Point
from stonecli.terminal import highlights
from stonecli.terminal.board import BoardView
from stonecli.terminal.board_screen.footer import FOOTER_HEIGHT, draw_footer
from stonecli.terminal.board_screen.state import BoardScreenState
from stonecli.terminal.buttons import draw_rows_at_bottom, in_rows, menu_buttons
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link, Page
from stonecli.terminal.highlights import Highlight
from stonecli.terminal.layout import arrange
from stonecli.terminal.panels import draw_players, draw_turns
from stonecli.terminal.presenter import BoardDisplay, Presenter
from stonecli.terminal.text_page import TextPage
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE
from stonecli.terminal.wrapping import wrapped

_KEYS_HELP = [
    "Keys and commands",
    "Click a point, or move with the arrow keys and press Enter, or type.",
    "  Ctrl-Z undo    Ctrl-Y redo    Ctrl-N hint    Ctrl-T threats    ? rules",
    "  Esc takes back a first stone    PgUp, PgDn scroll    Ctrl-C leaves",
    "",
]
_MIN_TURN_ROWS = 2
_INDENT = "  "


class BoardScreenView:
    """A button gives `enter` a line as if it were typed, a point `click`, and the menu `follow`."""

    def __init__(
        self,
        state: BoardScreenState,
        presenter: Presenter,
        enter: Callable[[str], None],
        click: Callable[[Point], None],
        follow: Callable[[Link], None],
    ) -> None:
        self.text_page = TextPage(state.theme, self.close_page)
        self._state = state
        self._presenter = presenter
        self._enter = enter
        self._click = click
        self._follow = follow

    def draw(self, canvas: Canvas) -> None:
        state = self._state
        if state.page:
            self._draw_page(canvas, state.page)
            return
        display = self._presenter.display()
        canvas.on_wheel(canvas.area, state.scroll_panel)
        layout = arrange(canvas, display.scene.rules, state.theme, FOOTER_HEIGHT)
        state.board_fits = layout is not None
        if layout:
            self._draw_board(canvas, layout.board, display)
            self._draw_panel(canvas, layout.panel, display)
            draw_footer(canvas, layout.footer, state, display, self._enter)

    # Pages of text.

    def close_page(self) -> None:
        self._state.page = None

    def _draw_page(self, canvas: Canvas, page: Page) -> None:
        buttons: dict[str, Handler] = {}
        if page is Page.RULES:
            buttons["Tab: keys and commands"] = partial(self._enter, "/help")
        self.text_page.draw(canvas, partial(self._page_lines, page), buttons)

    def _page_lines(self, page: Page, width: int) -> list[str]:
        lines = self._presenter.page(page, width)
        if page is Page.HELP:
            return _KEYS_HELP + lines
        if page is Page.MOVES:
            return ["The record so far", "", *lines]
        return _wrapped_with_indent(lines, width) if page is Page.TRANSCRIPT else lines

    # The board.

    def _draw_board(self, canvas: Canvas, board: BoardView, display: BoardDisplay) -> None:
        state, scene = self._state, display.scene
        if display.first_stone and display.prompt.seat:
            scene = scene._replace(
                stones={**scene.stones, display.first_stone: display.prompt.seat}
            )
        board.draw(
            canvas, scene, self._highlights(display), self._click, state.cursor or state.hover
        )
        canvas.on_hover = partial(self._on_hover, board)

    def _highlights(self, display: BoardDisplay) -> dict[Point, Highlight]:
        """Where a point has two highlights, the later one here shows."""
        state, prompt = self._state, display.prompt
        shown = highlights.highlights_of(display.scene)
        if state.hover and prompt.takes_click(state.hover) and not prompt.free_text:
            shown.setdefault(state.hover, highlights.HOVER)
        shown |= highlights.threat_highlights(display.scene.rules, display.threats)
        shown |= display.marks
        shown |= {notice.point: highlights.FAULT for notice in state.notices if notice.point}
        if display.first_stone:
            shown[display.first_stone] = highlights.FIRST_STONE
        if state.cursor and prompt.takes_click(state.cursor) and not prompt.free_text:
            beneath = shown.get(state.cursor, highlights.CURSOR)
            shown[state.cursor] = highlights.CURSOR._replace(symbol=beneath.symbol)
        return shown

    def _on_hover(self, board: BoardView, x: int, y: int) -> bool:
        before, self._state.hover = self._state.hover, board.point_at(x, y)
        return before != self._state.hover

    # The panel.

    def _draw_panel(self, canvas: Canvas, area: Area, display: BoardDisplay) -> None:
        """From the top: the title, the players, the turns or the transcript, notes and the menu."""
        state, rules = self._state, display.scene.rules
        canvas.put(area.x, area.y, display.title, TITLE, area.width)
        style = ALERT if display.warning else FAINT
        canvas.put(area.x, area.y + 1, display.warning or display.subtitle, style, area.width)
        y = draw_players(canvas, area.from_row(area.y + 2), state.theme, rules, display.seats)
        menu = in_rows(menu_buttons(self._follow), area.width)
        rest = draw_rows_at_bottom(canvas, area.from_row(y + 1), state.theme, menu)
        rest = self._draw_notes(canvas, rest, display)
        if display.transcript:
            self._draw_transcript(canvas, rest, display.transcript)
        else:
            history = display.history
            state.panel_scroll = draw_turns(
                canvas, rest, rules, history, current=len(history), scroll=state.panel_scroll
            )

    def _draw_notes(self, canvas: Canvas, area: Area, display: BoardDisplay) -> Area:
        """Draws them at the bottom, except any that is on show as a notice. Returns the rest."""
        told = [notice.text for notice in self._state.notices]
        notes = [(note, "") for note in display.notes if note not in told]
        tips = list(display.tips)
        if display.threats:
            tips.append(highlights.threat_legend(display.scene.rules, self._state.theme))
        paragraphs = [*notes, *((tip, FAINT) for tip in tips)]
        lines = [(line, style) for text, style in paragraphs for line in wrapped(text, area.width)]
        lines = lines[: max(area.height - (_MIN_TURN_ROWS if display.history else 0), 0)]
        for y, (line, style) in enumerate(lines, area.bottom - len(lines)):
            canvas.put(area.x, y, line, style, area.width)
        return area._replace(height=area.height - len(lines))

    def _draw_transcript(self, canvas: Canvas, area: Area, transcript: Sequence[str]) -> None:
        """Shows its end, unless the panel is scrolled up."""
        state, lines = self._state, _wrapped_with_indent(transcript, area.width)
        last_top = max(len(lines) - area.height, 0)
        state.panel_scroll = min(max(state.panel_scroll, -last_top), 0)
        visible = lines[last_top + state.panel_scroll :]
        for y, line in zip(range(area.y, area.bottom), visible, strict=False):
            canvas.put(area.x, y, line, "" if line.startswith(_INDENT) else ACCENT)


def _wrapped_with_indent(lines: Sequence[str], width: int) -> list[str]:
    result = []
    for line in lines:
        indent = _INDENT if line.startswith(_INDENT) else ""
        result += [indent + part for part in wrapped(line.strip(), width - len(_INDENT))]
    return result
