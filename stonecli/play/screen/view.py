"""Draws a frame of the play screen: the board, panel and footer, or a page of text over them."""

from collections.abc import Callable
from functools import partial

from stonecli.draw.scene import Scene
from stonecli.play import wording
from stonecli.play.commands import Request
from stonecli.play.pages import page_lines
from stonecli.play.prompts import Prompt, prompt_of
from stonecli.play.screen.footer import FOOTER_HEIGHT, draw_footer
from stonecli.play.screen.state import PlayScreenState
from stonecli.play.session import Phase
from stonecli.rules import swap
from stonecli.rules.turns import Point
from stonecli.terminal import highlights
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.highlights import Highlight
from stonecli.terminal.layout import arrange
from stonecli.terminal.panels import draw_players, draw_turns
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
_MIN_TURN_ROWS = 3
_INDENT = "  "


class PlayView:
    """Draws the state. A button gives `enter` a line as if it were typed, and a point `click`."""

    def __init__(
        self, state: PlayScreenState, enter: Callable[[str], None], click: Callable[[Point], None]
    ) -> None:
        self.text_page = TextPage(state.theme, self._close_page)
        self._state = state
        self._controller = state.controller
        self._enter = enter
        self._click = click

    def draw(self, canvas: Canvas) -> None:
        state = self._state
        if state.page:
            self._draw_page(canvas, state.page)
            return
        canvas.on_wheel(canvas.area, state.scroll_panel)
        layout = arrange(canvas, self._controller.session.rules, state.theme, FOOTER_HEIGHT)
        state.board_fits = layout is not None
        if layout:
            prompt = prompt_of(self._controller)
            self._draw_board(canvas, layout.board)
            self._draw_panel(canvas, layout.panel, prompt)
            draw_footer(canvas, layout.footer, state, prompt, self._enter)

    # Pages of text.

    def _draw_page(self, canvas: Canvas, page: Request) -> None:
        buttons: dict[str, Handler] = {}
        if page is Request.RULES:
            buttons["Tab: keys and commands"] = partial(self._enter, "/help")
        self.text_page.draw(canvas, partial(self._page_lines, page), buttons)

    def _page_lines(self, page: Request, width: int) -> list[str]:
        lines = page_lines(page, self._controller, width)
        if page is Request.HELP:
            return _KEYS_HELP + lines
        if page is Request.MOVES:
            return ["The record so far", "", *lines]
        return _wrapped_with_indent(lines, width) if page is Request.TRANSCRIPT else lines

    def _close_page(self) -> None:
        self._state.page = None

    # The board.

    def _draw_board(self, canvas: Canvas, board: BoardView) -> None:
        state, game = self._state, self._controller.session.game
        scene = Scene.of(game)
        if first_stone := self._controller.first_stone:
            scene = scene._replace(stones={**scene.stones, first_stone: game.to_move})
        board.draw(canvas, scene, self._highlights(scene), self._click, state.cursor or state.hover)
        canvas.on_hover = partial(self._on_hover, board)

    def _highlights(self, scene: Scene) -> dict[Point, Highlight]:
        """Where a point has two highlights, the later one here shows."""
        state, controller, session = self._state, self._controller, self._controller.session
        shown = highlights.highlights_of(scene)
        if state.hover and not session.decided:
            shown.setdefault(state.hover, highlights.HOVER)
        shown |= {threat.point: highlights.THREAT for threat in state.threats}
        if controller.advice:
            shown |= dict.fromkeys(controller.advice.points, highlights.HINT)
        if losing := self._losing_point():
            shown[losing] = highlights.STALEMATE
        shown |= {notice.point: highlights.FAULT for notice in state.notices if notice.point}
        if controller.first_stone:
            shown[controller.first_stone] = highlights.FIRST_STONE
        if state.cursor and session.phase is Phase.TURN:
            beneath = shown.get(state.cursor, highlights.CURSOR)
            shown[state.cursor] = highlights.CURSOR._replace(symbol=beneath.symbol)
        return shown

    def _losing_point(self) -> Point | None:
        """The stone to warn a human about, because replacing it would lose by stalemate."""
        session = self._controller.session
        if session.decided or self._controller.computer_to_act:
            return None
        return session.game.stalemating_point()

    def _on_hover(self, board: BoardView, x: int, y: int) -> bool:
        before, self._state.hover = self._state.hover, board.point_at(x, y)
        return before != self._state.hover

    # The panel.

    def _draw_panel(self, canvas: Canvas, area: Area, prompt: Prompt) -> None:
        """From the top: the title, the players, the turns or the transcript, and notes."""
        session = self._controller.session
        canvas.put(area.x, area.y, wording.title(session), TITLE, area.width)
        if error := self._controller.file.error:
            canvas.put(area.x, area.y + 1, f"NOT SAVED: {error}", ALERT, area.width)
        else:
            options = ", ".join(wording.unusual_options(session.rules))
            canvas.put(area.x, area.y + 1, options, FAINT, area.width)
        rest = area.from_row(self._draw_players(canvas, area.from_row(area.y + 2), prompt) + 1)

        notes = [line for note in self._notes() for line in wrapped(note, area.width)]
        notes = notes[: max(rest.height - _MIN_TURN_ROWS, 0)]
        style = "" if session.steps else FAINT
        canvas.paragraph(area.from_row(area.bottom - len(notes)), notes, style)
        rest = rest._replace(height=rest.height - len(notes))
        if session.in_match and session.decided:
            self._draw_transcript(canvas, rest)
        else:
            history, scroll = session.game.history, self._state.panel_scroll
            self._state.panel_scroll = draw_turns(
                canvas, rest, session.rules, history, current=len(history), scroll=scroll
            )

    def _draw_players(self, canvas: Canvas, area: Area, prompt: Prompt) -> int:
        session, theme = self._controller.session, self._state.theme
        game = session.game
        if session.swap_opening and not session.decided:  # nobody has a colour yet
            return draw_players(canvas, area, theme, game, [None, None], game.to_move, {})
        seated = enumerate(session.people_by_seat, 1)
        remarks = {seat: f"level {person.level}" for seat, person in seated if person.level}
        if session.winner:
            remarks[session.winner] = "wins"
        active = session.winner if prompt.person is None else session.seat_of(prompt.person)
        return draw_players(canvas, area, theme, game, session.names_by_seat, active, remarks)

    def _notes(self) -> list[str]:
        """Sentences that explain what is on the board now."""
        state, session = self._state, self._controller.session
        if session.decided:
            return []
        notes = []
        if session.swap_opening:
            opener, other = wording.name(session, swap.OPENER), wording.name(session, swap.OTHER)
            notes.append(f"{opener} opens against {other}. Nobody has a colour yet.")
        if losing := self._losing_point():
            notes.append(f"x{session.rules.spell(losing)} again loses by stalemate.")
        advice = self._controller.advice
        if advice and not any(advice.text in notice.text for notice in state.notices):
            notes.append(f"Hint: {advice.text}")
        if self._controller.shows_threats:
            notes.append(wording.threat_summary(session.rules, state.threats))
        if not session.steps:
            notes.append("Click a point, use the arrow keys and Enter, or type.")
        return notes

    def _draw_transcript(self, canvas: Canvas, area: Area) -> None:
        """Shows its end, unless the panel is scrolled up."""
        state = self._state
        lines = _wrapped_with_indent(wording.transcript(self._controller.rounds), area.width)
        last_top = max(len(lines) - area.height, 0)
        state.panel_scroll = min(max(state.panel_scroll, -last_top), 0)
        visible = lines[last_top + state.panel_scroll :]
        for y, line in zip(range(area.y, area.bottom), visible, strict=False):
            canvas.put(area.x, y, line, "" if line.startswith(_INDENT) else ACCENT)


def _wrapped_with_indent(lines: list[str], width: int) -> list[str]:
    result = []
    for line in lines:
        indent = _INDENT if line.startswith(_INDENT) else ""
        result += [indent + part for part in wrapped(line.strip(), width - len(_INDENT))]
    return result
