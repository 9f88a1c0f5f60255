"""The list of games on the full screen. The rest of the input is read while it shows."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import PurePath
from time import monotonic

from prompt_toolkit.key_binding import KeyPressEvent

from stonecli.replay.game_list import GameEntry
from stonecli.replay.picker import GamePicker
from stonecli.terminal.buttons import Button, draw_row, menu_buttons
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link
from stonecli.terminal.layout import draw_too_small
from stonecli.terminal.theme import ACCENT, ALERT, CURRENT, FAINT, TITLE
from stonecli.terminal.window import FullScreen, Screen, bind
from stonecli.words import counted, display_width

_MIN_WIDTH, _MIN_HEIGHT = 50, 7
_MAX_WIDTH = 150
_COLUMN_GAP = 2
_GAMES_MEASURED = 500  # enough to choose the widths of the columns
_ROWS_BY_WHEEL = 3
_CONTINUE = " Continue "
_WIDEST_RESULT = 14

# The input is read in slices. In seconds:
_SLICE = 0.02
_PAUSE_BETWEEN_SLICES = 0.001  # in which keys are handled
_PROGRESS_INTERVAL = 0.25  # between frames that only show how many games have been read


class PickerScreen(Screen):
    def __init__(
        self, window: FullScreen, picker: GamePicker, follow: Callable[[Link], None]
    ) -> None:
        super().__init__(window, picker, follow)
        self._picker = picker
        self._refusal = ""
        self._visible_rows = 1  # how many games the last frame had room for
        self._top_row = 0
        self._drawn_at = 0.0
        self._bind_keys()

    def on_shown(self) -> None:
        self._read_more_games()

    def _read_more_games(self) -> None:
        games, until = self._picker.games, monotonic() + _SLICE
        while not games.complete and monotonic() < until:
            games.read_one()
        if games.complete or monotonic() > self._drawn_at + _PROGRESS_INTERVAL:
            self.window.redraw()
        if not games.complete:
            self.window.set_timer(_PAUSE_BETWEEN_SLICES, self._read_more_games)

    # Keys and clicks.

    def _bind_keys(self) -> None:
        picker = self._picker

        @self.keys.add("<any>")
        @self.keys.add("<bracketed-paste>")
        def _type(event: KeyPressEvent) -> None:
            if (text := event.data.strip("\r\n")).isprintable():
                self._act(partial(picker.search, picker.words + text))

        handlers: dict[str, Handler] = {
            "up": partial(picker.move, -1),
            "down": partial(picker.move, 1),
            "pageup": lambda: picker.move(-self._visible_rows),
            "pagedown": lambda: picker.move(self._visible_rows),
            "home": partial(picker.move, -sys.maxsize),
            "end": partial(picker.move, sys.maxsize),
            "backspace": lambda: picker.search(picker.words[:-1]),
            "c-u": partial(picker.search, ""),
            "enter c-j": partial(self.follow, Link.OPEN),
            "escape": lambda: picker.search("") if picker.words else self.follow(Link.BACK),
            "c-d": partial(self.follow, Link.QUIT),
        }
        if picker.is_my_games:
            handlers["tab"] = partial(self.follow, Link.CONTINUE)
        bind(self.keys, {key: partial(self._act, handler) for key, handler in handlers.items()})

    def _act(self, handler: Handler) -> None:
        self._refusal = ""
        handler()

    def _on_pick(self, number: int, link: Link) -> None:
        self._picker.select(number)
        self._act(partial(self.follow, link))

    # Drawing.

    def draw(self, canvas: Canvas) -> None:
        picker, theme, self._drawn_at = self._picker, self.window.theme, monotonic()
        if notices := picker.take_notices():
            self._refusal = notices[-1].text
        if canvas.width < _MIN_WIDTH or canvas.height < _MIN_HEIGHT:
            draw_too_small(canvas, _MIN_WIDTH, _MIN_HEIGHT)
            return
        width = min(canvas.width - 2, _MAX_WIDTH)
        left, search_row = (canvas.width - width) // 2, canvas.height - 3
        x = canvas.put(left, 0, picker.title, TITLE)
        canvas.put(x + 3, 0, self._summary(), FAINT)
        self._draw_table(canvas, Area(left, 1, width, search_row - 1))
        x = canvas.put(left, search_row, "Find: ", ACCENT)
        x = canvas.put(x, search_row, picker.words[-(width // 3) :])
        canvas.caret = (x, search_row)
        if not picker.words:
            canvas.put(x + 1, search_row, "type a name, a result or a number", FAINT)
        keys = f"{theme.either('↑ ↓', 'Up Down')} move   Enter or a click replays   "
        keys += "Tab continues   Esc leaves" if picker.is_my_games else "Esc leaves"
        style = ALERT if self._refusal else FAINT
        canvas.put(left, search_row + 1, self._refusal or keys, style, width)
        leave = Button("Back" if picker.can_go_back else "Quit", partial(self.follow, Link.BACK))
        buttons = [*menu_buttons(self.follow), leave]
        draw_row(canvas, Area(left, search_row + 2, width, 1), theme, buttons)

    def _summary(self) -> str:
        picker, games = self._picker, self._picker.games
        summary = counted(len(games.entries), "game")
        if picker.words.strip():
            summary = f"{len(picker.matches):,} of {summary}"
        if not games.complete:
            summary += " so far"
        if games.failures:
            summary += f", and {counted(len(games.failures), 'file')} that cannot be read"
        return summary

    def _draw_table(self, canvas: Canvas, area: Area) -> None:
        picker = self._picker
        matches, widths, selected = picker.matches, self._widths(area.width), picker.selected_row
        self._visible_rows = rows = area.height - 1
        self._top_row = top = min(max(self._top_row, selected - rows + 1), selected)
        headings = (
            "",
            "Game",
            "Players",
            "Turns",
            "Result",
            "When" if picker.is_my_games else "From",
        )
        _draw_cells(canvas, area, headings, widths, FAINT)
        for row, entry in enumerate(matches[top : top + rows], top):
            line = Area(area.x, area.y + 1 + row - top, area.width, 1)
            style = CURRENT if row == selected else ""
            canvas.fill(line, style)
            _draw_cells(canvas, line, _column_texts(entry, widths), widths, style)
            canvas.single_click_areas.append(line)
            canvas.on_click(line, partial(self._on_pick, entry.number, Link.OPEN))
            if entry.can_continue:  # the button stands in place of the result
                x = area.x + sum(widths[:4]) + 4 * _COLUMN_GAP
                press = partial(self._on_pick, entry.number, Link.CONTINUE)
                canvas.button(x, line.y, _CONTINUE, self.window.theme.main_button, press)
        if not matches:
            canvas.put(area.x + 2, area.y + 2, picker.why_empty, FAINT)
        canvas.on_wheel(area, lambda notches: picker.move(notches * _ROWS_BY_WHEEL))

    def _widths(self, table_width: int) -> list[int]:
        """A width for each column. Players and the last share what the others leave."""
        entries = self._picker.games.entries
        measured = entries[:_GAMES_MEASURED]

        def widest(least: str, texts: Iterable[str]) -> int:
            return max(map(display_width, [least, *texts]))

        number, turns = len(str(len(entries))) + 1, len("Turns")
        game = widest("Game", (entry.game for entry in measured))
        result = min(widest("invalid", (entry.result for entry in measured)), _WIDEST_RESULT)
        spare = table_width - number - game - turns - result - 5 * _COLUMN_GAP
        when = widest("", (entry.played_at for entry in measured))
        players = widest("Players", (entry.players for entry in measured))
        players = max(min(players, spare - when if when else spare * 3 // 5), 0)
        return [number, game, players, turns, result, max(spare - players, 0)]


def _column_texts(entry: GameEntry, widths: Sequence[int]) -> list[str]:
    number_width, *_, source_width = widths
    source = PurePath(entry.file).name
    if entry.occasion:
        with_file = f"{entry.occasion}  ({source})"
        source = with_file if display_width(with_file) <= source_width else entry.occasion
    number, turns = f"{entry.number:{number_width}}", f"{entry.turns:5}"
    return [number, entry.game, entry.players, turns, entry.result, entry.played_at or source]


def _draw_cells(
    canvas: Canvas, area: Area, texts: Sequence[str], widths: Sequence[int], style: str
) -> None:
    x = area.x
    for text, width in zip(texts, widths, strict=True):
        canvas.put(x, area.y, text, style, width)
        x += width + _COLUMN_GAP
