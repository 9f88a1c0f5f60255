"""Draws a game on the replay screen: the board, the panel beside it, comments and buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stonecli.replay import wording
from stonecli.replay.controller import ReplayController
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.rules.turns import Point
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.layout import arrange
from stonecli.terminal.panels import draw_players, draw_turns
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE, Theme
from stonecli.terminal.wrapping import clipped, wrapped

_FOOTER_HEIGHT, _TALL_FOOTER_HEIGHT = 4, 6
_TALL_WINDOW = 46  # has rows to spare for comments, even under the largest 19x19 board
_MIN_TURN_ROWS = 3
_MOST_VARIATIONS_LISTED = 3
_MOST_CHARACTERS = 2_000  # more than ever fit beside a board, so no more need be wrapped


class _Label(NamedTuple):
    """A piece of text, which is a button if it has a handler."""

    text: str
    style: str = ""
    handler: Handler | None = None


def variation_sign(theme: Theme) -> str:
    """What follows a turn that has variations, in the list of turns."""
    return theme.either("»", ">")


class ReplayView:
    """Draws the state. Whatever a click asks for is given to `act` to be carried out."""

    def __init__(
        self, state: ReplayScreenState, theme: Theme, act: Callable[[Handler], None]
    ) -> None:
        self._state = state
        self._theme = theme
        self._act = act

    def draw(self, canvas: Canvas) -> None:
        cursor = self._state.controller.cursor
        footer_height = _TALL_FOOTER_HEIGHT if canvas.height >= _TALL_WINDOW else _FOOTER_HEIGHT
        layout = arrange(canvas, cursor.rules, self._theme, footer_height)
        if not layout:
            return
        canvas.on_wheel(canvas.area, self._on_wheel)
        layout.board.draw(canvas, cursor.scene, on_click=self._on_point)
        below_players = self._draw_heading(canvas, layout.panel)
        is_cut_short = self._draw_turns_and_ending(canvas, below_players)
        footer = layout.footer
        self._draw_status(canvas, footer)
        comments = Area(footer.x, footer.y + 1, footer.width, footer.height - 2)
        is_cut_short |= self._draw_comments(canvas, comments)
        if is_cut_short:
            details = partial(self._state.show, ReplayPage.DETAILS)
            read_all = _Label(" i: read all ", self._theme.main_button, details)
            self._draw_label(canvas, footer.right - len(read_all.text), footer.y, read_all)
        self._draw_buttons(canvas, footer.from_row(comments.bottom))

    def _on_wheel(self, notches: int) -> None:
        step = ReplayController.forward if notches > 0 else ReplayController.back
        self._act(partial(self._state.navigate, step))

    def _on_point(self, point: Point) -> None:
        self._act(partial(self._state.go_to_stone, point))

    def _on_turn(self, turn: int) -> None:
        self._act(partial(self._state.navigate, ReplayController.go_to, turn))

    def _draw_label(self, canvas: Canvas, x: int, y: int, label: _Label) -> int:
        if label.handler:
            return canvas.button(x, y, label.text, label.style, partial(self._act, label.handler))
        return canvas.put(x, y, label.text, label.style)

    # The panel.

    def _draw_heading(self, canvas: Canvas, area: Area) -> Area:
        """Draws the title, the players and the turn's number. Returns the area left below them."""
        controller = self._state.controller
        cursor, game = controller.cursor, controller.cursor.game
        x = canvas.put(area.x, area.y, cursor.rules.title, TITLE, area.width) + 2
        if controller.games.has(2):
            x = canvas.put(x, area.y, f"game {controller.number}", FAINT, area.right - x) + 2
        if not controller.judged.verdict.valid:
            canvas.put(x, area.y, "invalid", ALERT, area.right - x)
        canvas.put(area.x, area.y + 1, wording.occasion(cursor.record), FAINT, area.width)

        active, remarks = None if game.outcome else game.to_move, {}
        if winner := wording.winner(cursor):
            active, remarks = winner, {winner: "wins"}
        players = area.from_row(area.y + 2)
        y = draw_players(canvas, players, self._theme, game, cursor.record.players, active, remarks)
        style = ACCENT if cursor.depth else "bold"
        canvas.put(area.x + 1, y, f" {wording.progress(cursor)} ", style, area.width - 1)
        return area.from_row(y + 1)

    def _draw_turns_and_ending(self, canvas: Canvas, area: Area) -> bool:
        """Draws the turns and, under them, any ending and buttons. Returns whether text was cut."""
        ending, buttons = self._ending_lines(area.width), self._line_buttons()
        room = max(area.height - _MIN_TURN_ROWS - 1 - len(buttons), 0)
        labels = [*ending[:room], *buttons][: area.height]
        for y, label in enumerate(labels, area.bottom - len(labels)):
            self._draw_label(
                canvas, area.x, y, label._replace(text=clipped(label.text, area.width))
            )
        if labels:  # with a blank row above them
            area = area._replace(height=max(area.height - len(labels) - 1, 0))
        self._draw_turns(canvas, area)
        return len(ending) > room

    def _draw_turns(self, canvas: Canvas, area: Area) -> None:
        state, cursor = self._state, self._state.controller.cursor
        sign = variation_sign(self._theme)
        suffixes = {
            turn: move.marks + sign if move.variations else move.marks
            for turn, move in enumerate(cursor.moves, 1)
            if move.marks or move.variations
        }
        state.panel_scroll = draw_turns(
            canvas,
            area,
            cursor.rules,
            cursor.line.history,
            current=cursor.turn,
            on_click=self._on_turn,
            suffixes=suffixes,
            scroll=state.panel_scroll,
        )
        canvas.on_wheel(area, state.scroll_panel)

    def _ending_lines(self, width: int) -> list[_Label]:
        """The faults, the result and a match's question, wrapped to the width."""
        cursor = self._state.controller.cursor
        paragraphs = [
            *(_Label(wording.fault_text(problem), ALERT) for problem in wording.faults(cursor)),
            _Label(wording.ending(cursor), ACCENT),
            *map(_Label, wording.questions(cursor)),
        ]
        return [
            _Label(line, paragraph.style)
            for paragraph in paragraphs
            if paragraph.text
            for line in wrapped(paragraph.text[:_MOST_CHARACTERS], width)
        ]

    def _line_buttons(self) -> list[_Label]:
        """The buttons that lead to another line of play: a variation, or the next round."""
        state, theme = self._state, self._theme
        cursor, buttons = state.controller.cursor, []
        first = max(state.selected_variation + 1 - _MOST_VARIATIONS_LISTED, 0)
        listed = cursor.variations[first : first + _MOST_VARIATIONS_LISTED]
        for index, variation in enumerate(listed, first):
            key, style = "Tab", theme.button
            if index == state.selected_variation:
                key, style = theme.either("↓", "v"), theme.main_button
            text = f" {key} {wording.variation_label(cursor, variation)} "
            enter = partial(state.navigate, ReplayController.enter_variation, index + 1)
            buttons.append(_Label(text, style, enter))
        if cursor.depth:
            text = f" {theme.either('↑', '^')} Leave the variation "
            leave = partial(state.navigate, ReplayController.leave_variation)
            buttons.append(_Label(text, theme.button, leave))
        if state.controller.round_follows:
            text = f" {theme.either('→', '>')} Next round "
            forward = partial(state.navigate, ReplayController.forward)
            buttons.append(_Label(text, theme.main_button, forward))
        return buttons

    # The footer.

    def _draw_status(self, canvas: Canvas, area: Area) -> None:
        state, cursor = self._state, self._state.controller.cursor
        if state.digits:
            x = canvas.put(area.x, area.y, f"Go to turn {state.digits}", ACCENT)
            canvas.put(x + 2, area.y, "and press Enter", FAINT)
            canvas.caret = (x, area.y)
            return
        if state.refusal:
            text, style = state.refusal, ALERT
        elif cursor.turn:
            text, style = wording.last_turn(cursor), "bold"
        elif not cursor.line.verdict.valid and not cursor.at_end:
            text, style = "This record has a fault: End goes to it.", ALERT
        else:
            arrows = self._theme.either("← →", "Left and Right")
            text, style = f"{arrows} step, Space plays, ? has more keys.", FAINT
        canvas.put(area.x, area.y, text, style, area.width)

    def _draw_comments(self, canvas: Canvas, area: Area) -> bool:
        """Returns whether they were cut."""
        cursor = self._state.controller.cursor
        text = " ".join([*wording.remarks(cursor), *wording.hints(cursor)])
        lines = wrapped(text[:_MOST_CHARACTERS], area.width)
        canvas.paragraph(area, lines)
        return len(lines) > area.height

    def _draw_buttons(self, canvas: Canvas, area: Area) -> None:
        x = area.x
        for label in self._footer_buttons():
            if not label.handler or x + len(label.text) <= area.right:
                x = self._draw_label(canvas, x, area.y, label) + 1

    def _footer_buttons(self) -> list[_Label]:
        state, theme = self._state, self._theme

        def button(text: str, handler: Handler) -> _Label:
            return _Label(f" {text} ", theme.button, handler)

        stop = _Label(" Stop ", theme.main_button, state.toggle_autoplay)
        buttons = [
            button("|<", partial(state.navigate, ReplayController.start)),
            button("<", partial(state.navigate, ReplayController.back)),
            stop if state.autoplay else button("Auto", state.toggle_autoplay),
            button(">", partial(state.navigate, ReplayController.forward)),
            button(">|", partial(state.navigate, ReplayController.end)),
            button("-", state.slower),
            _Label(f"{state.speed:.2g}/s".removeprefix("0").center(5), FAINT),
            button("+", state.faster),
            button("Play on", state.play_on),
        ]
        if state.games.has(2):
            buttons.append(button("Games", partial(state.show, ReplayPage.GAMES)))
        return [
            *buttons,
            button("Info", partial(state.show, ReplayPage.DETAILS)),
            button("Help", partial(state.show, ReplayPage.HELP)),
            button("Quit", state.close),
        ]
