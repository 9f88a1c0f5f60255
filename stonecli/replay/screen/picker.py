"""The list of games on the replay screen. It can be used while the input is still being read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

from stonecli.replay.game_list import GameEntry, GameList
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.layout import draw_too_small
from stonecli.terminal.theme import ACCENT, ALERT, CURRENT, FAINT, TITLE, Theme
from stonecli.words import counted, display_width

_MIN_WIDTH, _MIN_HEIGHT = 50, 6
_MAX_WIDTH = 150
_HEADINGS = ("", "Game", "Players", "Turns", "Result", "From")
_COLUMN_GAP = 2
_GAMES_MEASURED = 500  # enough to choose the widths of the columns
_LONGEST_SEARCH = 200
_ROWS_BY_WHEEL = 3


class GamePicker:
    """Lists the games that match `words`, one of which is selected."""

    def __init__(self, games: GameList) -> None:
        self.words = ""
        self.visible_rows = 1  # how many games the last frame had room for
        self._games = games
        self._matches: list[GameEntry] = []
        self._games_searched = 0
        self._selected_row = 0
        self._top_row = 0

    @property
    def selected(self) -> GameEntry | None:
        matches = self._updated_matches()
        return matches[self._selected_row] if matches else None

    def search(self, words: str) -> None:
        self.words = words[:_LONGEST_SEARCH]
        self._matches = []
        self._games_searched = self._selected_row = 0

    def select(self, number: int) -> None:
        """Selects the game with this number, if it is listed."""
        for row, entry in enumerate(self._updated_matches()):
            if entry.number == number:
                self._selected_row = row

    def move(self, rows: int) -> None:
        last_row = len(self._updated_matches()) - 1
        self._selected_row = max(min(self._selected_row + rows, last_row), 0)

    def _updated_matches(self) -> list[GameEntry]:
        """The matches, after searching any games that have been read since the last call."""
        for entry in self._games.entries[self._games_searched :]:
            if entry.matches(self.words):
                if self.words.strip() == str(entry.number):  # other games only have it in a name
                    self._selected_row = len(self._matches)
                self._matches.append(entry)
        self._games_searched = len(self._games.entries)
        return self._matches

    def draw(
        self, canvas: Canvas, theme: Theme, refusal: str, on_pick: Callable[[int], object]
    ) -> None:
        """Fills the canvas. A refusal replaces the line of keys. A click gives a game's number."""
        if canvas.width < _MIN_WIDTH or canvas.height < _MIN_HEIGHT:
            draw_too_small(canvas, _MIN_WIDTH, _MIN_HEIGHT)
            return
        width = min(canvas.width - 2, _MAX_WIDTH)
        left = (canvas.width - width) // 2
        search_row, keys_row = canvas.height - 2, canvas.height - 1
        x = canvas.put(left, 0, "Pick a game", TITLE)
        canvas.put(x + 3, 0, self._summary(), FAINT)
        self._draw_table(canvas, Area(left, 1, width, search_row - 1), on_pick)
        x = canvas.put(left, search_row, "Find: ", ACCENT)
        x = canvas.put(x, search_row, self.words[-(width // 3) :])
        canvas.caret = (x, search_row)
        if not self.words:
            canvas.put(x + 1, search_row, "type a name, a result or a number", FAINT)
        arrows = theme.either("↑ ↓", "Up Down")
        keys = f"{arrows} PgUp PgDn move   Enter or a click opens   Esc leaves"
        canvas.put(left, keys_row, refusal or keys, ALERT if refusal else FAINT, width)

    def _summary(self) -> str:
        games = self._games
        summary = counted(len(games.entries), "game")
        if self.words.strip():
            summary = f"{len(self._updated_matches()):,} of {summary}"
        if not games.complete:
            summary += " so far"
        if games.failures:
            summary += f", and {counted(len(games.failures), 'file')} that cannot be read"
        return summary

    def _draw_table(self, canvas: Canvas, area: Area, on_pick: Callable[[int], object]) -> None:
        matches, widths = self._updated_matches(), self._column_widths(area.width)
        self.visible_rows = rows = area.height - 1
        selected = self._selected_row
        self._top_row = top = min(max(self._top_row, selected - rows + 1), selected)
        _draw_row(canvas, area, _HEADINGS, widths, FAINT)
        for row, entry in enumerate(matches[top : top + rows], top):
            line = Area(area.x, area.y + 1 + row - top, area.width, 1)
            style = CURRENT if row == selected else ""
            canvas.fill(line, style)
            _draw_row(canvas, line, _column_texts(entry, widths), widths, style)
            canvas.on_click(line, partial(on_pick, entry.number))
        if not matches:
            message = "No game has those words." if self._games.complete else "Still looking..."
            canvas.put(area.x + 2, area.y + 2, message, FAINT)
        canvas.on_wheel(area, lambda notches: self.move(notches * _ROWS_BY_WHEEL))

    def _column_widths(self, table_width: int) -> list[int]:
        """A width for each of _HEADINGS. The last column takes what is left."""
        measured = self._games.entries[:_GAMES_MEASURED]
        number = len(str(len(self._games.entries))) + 1
        game = max(len("Game"), *(len(entry.game) for entry in measured))
        players = max(len("Players"), *(display_width(entry.players) for entry in measured))
        widths = [number, game, min(players, table_width // 3), len("Turns"), len("1/2-1/2")]
        return [*widths, max(table_width - sum(widths) - _COLUMN_GAP * len(widths), 0)]


def _column_texts(entry: GameEntry, widths: Sequence[int]) -> list[str]:
    number_width, *_, source_width = widths
    source = PurePath(entry.file).name
    if entry.occasion:
        with_file = f"{entry.occasion}  ({source})"
        source = with_file if display_width(with_file) <= source_width else entry.occasion
    number = f"{entry.number:{number_width}}"
    return [number, entry.game, entry.players, f"{entry.turns:5}", entry.result, source]


def _draw_row(
    canvas: Canvas, area: Area, texts: Sequence[str], widths: Sequence[int], style: str
) -> None:
    x = area.x
    for text, width in zip(texts, widths, strict=True):
        canvas.put(x, area.y, text, style, width)
        x += width + _COLUMN_GAP
