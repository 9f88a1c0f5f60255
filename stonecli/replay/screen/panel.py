"""Draws the panel of the replay screen: the players, the turns, the ending and the tools."""

from collections.abc import Callable
from functools import partial

from stonecli.replay import wording
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.screen.state import COMMENT, PICTURE_NAME, SAVE_NAME, ReplayScreenState
from stonecli.terminal.buttons import Button, draw_rows_at_bottom, in_rows, menu_buttons
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link
from stonecli.terminal.panels import draw_players, draw_turns, seat_rows
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE, Theme
from stonecli.terminal.wrapping import clipped, wrapped

MOST_CHARACTERS = 2_000  # more than ever fit beside a board, so no more need be wrapped
_MIN_TURN_ROWS = 2
_MOST_VARIATIONS_LISTED = 3


class ReplayPanel:
    def __init__(
        self,
        state: ReplayScreenState,
        theme: Theme,
        act: Callable[[Handler], None],
        follow: Callable[[Link], None],
    ) -> None:
        self._state = state
        self._theme = theme
        self._act = act
        self._follow = follow

    def button(
        self, label: str, method: Callable[..., object], *arguments: object, lit: bool = False
    ) -> Button:
        return Button(label, partial(self._act, partial(method, *arguments)), lit)

    def link_button(self, label: str, link: Link, lit: bool = False) -> Button:
        return self.button(label, self._follow, link, lit=lit)

    def draw(self, canvas: Canvas, area: Area) -> bool:
        """Returns whether any text was cut."""
        area = self._draw_heading(canvas, area)
        leads = [[button] for button in self._line_buttons(area.width)]
        leads[:0] = in_rows(self._trying_buttons(), area.width)
        tools = in_rows(self._tool_buttons(), area.width)
        menu = in_rows(
            menu_buttons(lambda link: self._act(partial(self._follow, link))), area.width
        )
        lines = self._remark_lines(area.width)
        # In a low panel the menu gives way first, since the other places have it too.
        if len(lines + leads + tools + menu) + _MIN_TURN_ROWS > area.height:
            menu = []
        area = draw_rows_at_bottom(canvas, area, self._theme, tools + menu)
        area = draw_rows_at_bottom(canvas, area, self._theme, leads)
        shown = lines[: max(area.height - _MIN_TURN_ROWS, 0)]
        for y, (line, style) in enumerate(shown, area.bottom - len(shown)):
            canvas.put(area.x, y, line, style, area.width)
        self._draw_turns(canvas, area._replace(height=area.height - len(shown)))
        return len(lines) > len(shown)

    def _draw_heading(self, canvas: Canvas, area: Area) -> Area:
        """Draws the title, the players and the turn's number. Returns the area left below them."""
        controller = self._state.controller
        cursor, game = controller.cursor, controller.cursor.game
        x = canvas.put(area.x, area.y, cursor.rules.title, TITLE, area.width) + 2
        if controller.games.has(2):
            x = canvas.put(x, area.y, f"game {controller.number}", FAINT, area.right - x) + 2
        if not controller.judged.verdict.valid:
            canvas.put(x, area.y, "invalid", ALERT, area.right - x)
        elif controller.number in controller.unsaved:
            canvas.put(x, area.y, "not saved", FAINT, area.right - x)
        canvas.put(area.x, area.y + 1, wording.occasion(cursor.record), FAINT, area.width)

        active, remarks = None if game.outcome else game.to_move, {}
        if winner := wording.winner(cursor):
            active, remarks = winner, {winner: "wins"}
        seats = seat_rows(game, cursor.record.players, active, remarks)
        y = draw_players(canvas, area.from_row(area.y + 2), self._theme, game.rules, seats)
        style = ACCENT if cursor.depth else "bold"
        canvas.put(area.x + 1, y, f" {wording.progress(cursor)} ", style, area.width - 1)
        return area.from_row(y + 1)

    def _draw_turns(self, canvas: Canvas, area: Area) -> None:
        state, cursor = self._state, self._state.controller.cursor
        state.panel_scroll = draw_turns(
            canvas,
            area,
            cursor.rules,
            cursor.line.history,
            current=cursor.turn,
            on_click=lambda turn: self._act(partial(state.navigate, AnalysisBoard.go_to, turn)),
            moves=cursor.moves,
            scroll=state.panel_scroll,
        )
        canvas.on_wheel(area, state.scroll_panel)

    def _remark_lines(self, width: int) -> list[tuple[str, str]]:
        """The engine's opinion, the faults, the result and a match's question, with styles."""
        state, controller = self._state, self._state.controller
        cursor, opinion = controller.cursor, controller.opinion
        thinking = "" if controller.is_reviewing else state.waiting_for
        paragraphs = [
            (opinion.text, "") if opinion else (thinking, FAINT),
            *((wording.fault_text(problem), ALERT) for problem in wording.faults(cursor)),
            (wording.ending(cursor), ACCENT),
            *((question, "") for question in wording.questions(cursor)),
        ]
        return [
            (line, style)
            for text, style in paragraphs
            if text
            for line in wrapped(text[:MOST_CHARACTERS], width)
        ]

    def _trying_buttons(self) -> list[Button]:
        controller, buttons = self._state.controller, []
        if controller.has_line_to_show:
            buttons.append(self.button("Show me", self._state.show_line, lit=True))
        if controller.mistake_to_retry:
            buttons.append(self.link_button("Try again", Link.TRY, lit=True))
        elif not controller.game.outcome:
            buttons.append(self.link_button("Play the computer", Link.TRY))
        return buttons

    def _line_buttons(self, width: int) -> list[Button]:
        """The buttons that lead to another line of play: a variation, or the next round."""
        state, either = self._state, self._theme.either
        cursor, buttons = state.controller.cursor, []
        first = max(state.selected_variation + 1 - _MOST_VARIATIONS_LISTED, 0)
        listed = cursor.variations[first : first + _MOST_VARIATIONS_LISTED]
        for index, variation in enumerate(listed, first):
            key = either("↓", "v") if index == state.selected_variation else "Tab"
            label = clipped(f"{key} {wording.variation_label(cursor, variation)}", width - 2)
            buttons.append(
                self.button(label, state.navigate, AnalysisBoard.enter_variation, index + 1)
            )
        if cursor.depth:
            label = f"{either('↑', '^')} Leave the variation"
            buttons.append(self.button(label, state.navigate, AnalysisBoard.leave_variation))
        if state.controller.round_follows:
            label = f"{either('→', '>')} Next round"
            buttons.append(self.button(label, state.navigate, AnalysisBoard.forward, lit=True))
        return buttons

    def _tool_buttons(self) -> list[Button]:
        state, button = self._state, self.button
        controller = state.controller
        return [
            button(
                "Engine", state.navigate, AnalysisBoard.toggle_engine, lit=controller.shows_engine
            ),
            button("Mistake", state.navigate, AnalysisBoard.next_mistake),
            button("Comment", state.ask_for, COMMENT),
            button("Mark", state.navigate, AnalysisBoard.mark)._replace(repeats=True),
            button("Save", state.ask_for, SAVE_NAME),
            button("Picture", state.ask_for, PICTURE_NAME),
            self.link_button("Set up", Link.SET_UP),
        ]
