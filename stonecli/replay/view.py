"""Draws a game on the full screen: the board, the panel beside it, comments and buttons."""

from collections.abc import Callable
from functools import partial

from stonecli.replay import story
from stonecli.replay.controller import ReplayController
from stonecli.replay.state import Page, State
from stonecli.terminal.canvas import Area, Canvas, clipped, width_of, wrapped
from stonecli.terminal.layout import arrange
from stonecli.terminal.moves import draw_moves
from stonecli.terminal.players import draw_players
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE, Theme
from stonecli.terminal.window import Action

_FEWEST_MOVE_ROWS = 3
_TALL_WINDOW = 46  # has rows to spare for comments, even under the largest 19x19 board
_LISTED_VARIATIONS = 3
_MOST_TEXT = 2_000  # characters; more than ever fit beside a board


class View:
    """`act` carries out whatever a click asks for."""

    def __init__(self, state: State, theme: Theme, act: Callable[[Action], None]) -> None:
        self._state = state
        self._theme = theme
        self._act = act
        self._cut_short = False

    def draw(self, canvas: Canvas) -> None:
        state, cursor = self._state, self._state.study.cursor
        footer_rows = 6 if canvas.height >= _TALL_WINDOW else 4
        layout = arrange(canvas, cursor.rules, self._theme, footer_rows)
        if not layout:
            return
        self._cut_short = False
        canvas.wheels.append((canvas.area, self._step))
        layout.board.draw(
            canvas, cursor.scene, on_click=lambda at: self._act(partial(state.go_to_stone, at))
        )
        self._panel(canvas, layout.panel)
        x, y, width, height = layout.footer
        self._comments(canvas, Area(x, y, width, height - 1))
        self._buttons(canvas, Area(x, y + height - 1, width, 1))

    def _step(self, turns: int) -> None:
        self._act(
            partial(
                self._state.move, ReplayController.forward if turns > 0 else ReplayController.back
            )
        )

    def _scroll(self, rows: int) -> None:
        self._state.scroll += rows

    def _panel(self, canvas: Canvas, area: Area) -> None:
        study, (x, y, width, _) = self._state.study, area
        cursor = study.cursor
        game, record = cursor.game, cursor.record
        end = canvas.put(x, y, cursor.rules.title, TITLE, width)
        if study.shelf.has(2):
            end = canvas.put(end + 2, y, f"game {study.number}", FAINT, area.right - end - 2)
        if not study.judged.verdict.valid:
            canvas.put(end + 2, y, "invalid", ALERT, area.right - end - 2)
        canvas.put(x, y + 1, story.occasion(record), FAINT, width)
        winner = story.winner(cursor)
        remarks = ["wins" * (player == winner) for player in range(1, cursor.rules.players + 1)]
        active = winner or (None if game.outcome else game.to_move)
        rest = Area(x, y + 2, width, area.height - 2)
        y = draw_players(canvas, rest, self._theme, game, record.players, active, remarks)
        style = ACCENT if cursor.depth else "bold"
        canvas.put(x + 1, y, f" {story.progress(cursor)} ", style, width - 1)
        below = Area(x, y + 1, width, area.bottom - y - 1)
        taken = self._asides(canvas, below)
        self._moves(canvas, below._replace(height=below.height - taken))

    def _moves(self, canvas: Canvas, area: Area) -> None:
        state, cursor = self._state, self._state.study.cursor
        fork = self._theme.either("»", ">")
        suffixes = {
            turn: move.marks + fork * bool(move.variations)
            for turn, move in enumerate(cursor.moves, 1)
            if move.marks or move.variations
        }
        state.scroll = draw_moves(
            canvas,
            area,
            cursor.rules,
            cursor.branch.history,
            cursor.turn,
            lambda turn: self._act(partial(state.go_to, turn)),
            suffixes,
            state.scroll,
        )
        canvas.wheels.append((area, self._scroll))

    def _asides(self, canvas: Canvas, area: Area) -> int:
        """The ending and the ways on, at the foot of the panel. Returns the rows that they take."""
        told = self._endings()
        rows: list[tuple[str, str, Action | None]] = [
            (line, style, None) for text, style in told for line in wrapped(text, area.width)
        ]
        ways = self._ways()
        room = max(area.height - _FEWEST_MOVE_ROWS - 1 - len(ways), 0)
        self._cut_short |= len(rows) > room
        rows = [*rows[:room], *ways][: area.height]
        for y, (text, style, action) in enumerate(rows, area.bottom - len(rows)):
            if action:
                label = clipped(text, area.width)
                canvas.button(area.x, y, label, style, partial(self._act, action))
            else:
                canvas.put(area.x, y, text, style)
        return min(len(rows) + bool(rows), area.height)

    def _endings(self) -> list[tuple[str, str]]:
        cursor = self._state.study.cursor
        told = [(story.fault_text(problem), ALERT) for problem in story.faults(cursor)]
        told += [(story.ending(cursor), ACCENT), *((line, "") for line in story.exchange(cursor))]
        return [(text[:_MOST_TEXT], style) for text, style in told if text]

    def _ways(self) -> list[tuple[str, str, Action]]:
        state, theme, study = self._state, self._theme, self._state.study
        cursor = study.cursor
        ways: list[tuple[str, str, Action]] = []
        variations = list(enumerate(cursor.variations))
        first = max(state.choice + 1 - _LISTED_VARIATIONS, 0)
        for choice, variation in variations[first : first + _LISTED_VARIATIONS]:
            chosen = choice == state.choice
            label = (
                f" {theme.either('↓', 'v') if chosen else 'Tab'} {story.offer(cursor, variation)} "
            )
            style = theme.main_button if chosen else theme.button
            ways.append((label, style, partial(state.enter_variation, choice)))
        if cursor.depth:
            label = f" {theme.either('↑', '^')} Leave the variation "
            ways.append((label, theme.button, partial(state.move, ReplayController.leave)))
        if study.round_follows:
            label = f" {theme.either('→', '>')} Next round "
            ways.append((label, theme.main_button, partial(state.move, ReplayController.forward)))
        return ways

    def _comments(self, canvas: Canvas, area: Area) -> None:
        state, cursor = self._state, self._state.study.cursor
        if state.digits:
            x = canvas.put(area.x, area.y, f"Go to turn {state.digits}", ACCENT)
            canvas.put(x + 2, area.y, "and press Enter", FAINT)
            canvas.caret = (x, area.y)
        elif state.news:
            canvas.put(area.x, area.y, state.news, ALERT, area.width)
        elif cursor.turn:
            canvas.put(area.x, area.y, story.last_turn(cursor), "bold", area.width)
        elif not (cursor.branch.verdict.valid or cursor.at_end):
            canvas.put(
                area.x, area.y, "This record has a fault: End goes to it.", ALERT, area.width
            )
        else:
            keys = self._theme.either("← →", "Left and Right")
            canvas.put(
                area.x, area.y, f"{keys} step, Space plays, ? has more keys.", FAINT, area.width
            )
        text = " ".join([*story.remarks(cursor), *story.hints(cursor)])
        lines = wrapped(text[:_MOST_TEXT], area.width)
        canvas.paragraph(Area(area.x, area.y + 1, area.width, area.height - 1), lines)
        if self._cut_short or len(lines) >= area.height:
            label = " i: read all "
            details = partial(self._act, partial(state.show, Page.DETAILS))
            canvas.button(area.right - len(label), area.y, label, self._theme.main_button, details)

    def _buttons(self, canvas: Canvas, area: Area) -> None:
        state = self._state
        buttons: list[tuple[str, Action | None]] = [
            ("|<", partial(state.move, ReplayController.start)),
            ("<", partial(state.move, ReplayController.back)),
            ("Stop" if state.playing else "Auto", state.toggle_autoplay),
            (">", partial(state.move, ReplayController.forward)),
            (">|", partial(state.move, ReplayController.end)),
            ("-", partial(state.change_speed, False)),
            (f"{state.speed:.2g}/s".removeprefix("0").center(5), None),
            ("+", partial(state.change_speed, True)),
            ("Play on", state.play_on),
            *[("Games", partial(state.show, Page.GAMES))] * state.shelf.has(2),
            ("Info", partial(state.show, Page.DETAILS)),
            ("Help", partial(state.show, Page.HELP)),
            ("Quit", state.quit),
        ]
        x = area.x
        for label, action in buttons:
            if action is None:
                x = canvas.put(x, area.y, label, FAINT) + 1
            elif x + width_of(label) + 2 <= area.right:
                style = self._theme.main_button if label == "Stop" else self._theme.button
                x = canvas.button(x, area.y, f" {label} ", style, partial(self._act, action)) + 1
