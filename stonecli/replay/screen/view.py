"""Draws a game on the replay screen: the board, and the comments and buttons under it."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.buffer import Buffer

from stonecli.replay import wording
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.screen.panel import MOST_CHARACTERS, ReplayPanel
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.rules.turns import Point
from stonecli.terminal import highlights
from stonecli.terminal.board import BoardView
from stonecli.terminal.buttons import Button, draw_row
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link
from stonecli.terminal.layout import arrange
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, Theme
from stonecli.terminal.typing_row import draw_typing
from stonecli.terminal.wrapping import wrapped

_FOOTER_HEIGHT, _TALL_FOOTER_HEIGHT = 4, 6
_TALL_WINDOW = 46  # has rows to spare for comments, even under the largest 19x19 board
_READ_ALL = "i: read all"


class ReplayView:
    """Draws the state. Whatever a click asks for is given to `act` to be carried out."""

    def __init__(
        self,
        state: ReplayScreenState,
        theme: Theme,
        typing: Buffer,
        act: Callable[[Handler], None],
        follow: Callable[[Link], None],
    ) -> None:
        self._state = state
        self._theme = theme
        self._typing = typing
        self._act = act
        self._panel = ReplayPanel(state, theme, act, follow)

    def draw(self, canvas: Canvas) -> None:
        cursor = self._state.controller.cursor
        footer_height = _TALL_FOOTER_HEIGHT if canvas.height >= _TALL_WINDOW else _FOOTER_HEIGHT
        layout = arrange(canvas, cursor.rules, self._theme, footer_height)
        if not layout:
            return
        canvas.on_wheel(canvas.area, self._on_wheel)
        self._draw_board(canvas, layout.board)
        is_cut_short = self._panel.draw(canvas, layout.panel)
        footer = layout.footer
        above_buttons = footer._replace(height=footer.height - 1)
        y = self._draw_status(canvas, above_buttons)
        is_cut_short |= self._draw_comments(canvas, above_buttons.from_row(y))
        if is_cut_short and not (self._state.text_request or self._state.notice):
            read_all = self._panel.button(_READ_ALL, self._state.show, ReplayPage.DETAILS, lit=True)
            corner = Area(footer.right - len(_READ_ALL) - 2, footer.y, footer.width, 1)
            draw_row(canvas, corner, self._theme, [read_all])
        self._draw_buttons(canvas, footer.from_row(above_buttons.bottom))

    def _on_wheel(self, notches: int) -> None:
        step = AnalysisBoard.forward if notches > 0 else AnalysisBoard.back
        self._act(partial(self._state.navigate, step))

    def _on_point(self, point: Point) -> None:
        self._act(partial(self._state.navigate, AnalysisBoard.click, point))

    def _draw_board(self, canvas: Canvas, board: BoardView) -> None:
        controller, notice = self._state.controller, self._state.notice
        scene, shown = controller.cursor.scene, dict[Point, highlights.Highlight]()
        if controller.opinion:
            shown |= dict.fromkeys(controller.opinion.line[0].points, highlights.HINT)
        if notice and notice.point:
            shown[notice.point] = highlights.FAULT
        if first := controller.first_stone:
            scene = scene._replace(stones={**scene.stones, first: controller.game.to_move})
            shown[first] = highlights.FIRST_STONE
        board.draw(canvas, scene, shown, self._on_point)

    def _draw_status(self, canvas: Canvas, area: Area) -> int:
        """Returns the row after it. Only a notice takes more than one."""
        state, controller = self._state, self._state.controller
        cursor = controller.cursor
        if request := state.text_request:
            x = canvas.put(area.x, area.y, request.label, ACCENT) + 1
            line = Area(x, area.y, area.right - x, 1)
            draw_typing(canvas, line, self._typing, request.placeholder)
            return area.y + 1
        if notice := state.notice:
            lines = wrapped(notice.text, area.width)
            return canvas.paragraph(area, lines, ALERT if notice.alert else "")
        if controller.is_reviewing:
            text, style = state.waiting_for, ACCENT
        elif controller.first_stone:
            first = cursor.rules.spell(controller.first_stone)
            text, style = f"Place the second stone, or take back {first}.", "bold"
        elif cursor.turn:
            text, style = wording.last_turn(cursor), "bold"
        elif not cursor.line.verdict.valid and not cursor.at_end:
            text, style = "This record has a fault: End goes to it.", ALERT
        else:
            arrows = self._theme.either("← →", "Left and Right")
            text, style = (
                f"{arrows} step, Space plays, a click tries a turn, ? has more keys.",
                FAINT,
            )
        canvas.put(area.x, area.y, text, style, area.width)
        return area.y + 1

    def _draw_comments(self, canvas: Canvas, area: Area) -> bool:
        """Returns whether they were cut."""
        cursor = self._state.controller.cursor
        text = " ".join([*wording.remarks(cursor), *wording.hints(cursor)])
        lines = wrapped(text[:MOST_CHARACTERS], area.width)
        canvas.paragraph(area, lines)
        return len(lines) > area.height

    def _draw_buttons(self, canvas: Canvas, area: Area) -> None:
        state, controller = self._state, self._state.controller
        button, link = self._panel.button, self._panel.link_button
        stepping = [
            button("|<", state.navigate, AnalysisBoard.start),
            button("<", state.navigate, AnalysisBoard.back),
            button("Stop" if state.autoplay else "Auto", state.toggle_autoplay, lit=state.autoplay),
            button(">", state.navigate, AnalysisBoard.forward),
            button(">|", state.navigate, AnalysisBoard.end),
            button("-", state.slower),
        ]
        x = draw_row(canvas, area, self._theme, (each._replace(repeats=True) for each in stepping))
        x = canvas.put(x, area.y, f"{state.speed:.2g}/s".removeprefix("0").center(5), FAINT) + 1
        others: list[Button] = [button("+", state.faster)._replace(repeats=True)]
        others.append(link("Play on", Link.PLAY_ON))
        if controller.games.has(2):
            others.append(link("Games", Link.GAME_LIST))
        others += [
            button("Info", state.show, ReplayPage.DETAILS),
            button("Help", state.show, ReplayPage.HELP),
            link("Back" if controller.can_go_back else "Quit", Link.BACK),
        ]
        draw_row(canvas, Area(x, area.y, area.right - x, 1), self._theme, others)
