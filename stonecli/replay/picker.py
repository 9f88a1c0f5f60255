"""The list of games on the full screen. It can be used while the input is still being read."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from stonecli.replay.game_list import Entry, GameList
from stonecli.terminal.canvas import Area, Canvas, width_of
from stonecli.terminal.layout import too_small
from stonecli.terminal.theme import ACCENT, ALERT, CURRENT, FAINT, TITLE, Theme
from stonecli.words import counted

_LEAST_WIDTH, _LEAST_HEIGHT = 50, 6
_WIDEST = 150
_HEADINGS = ("", "Game", "Players", "Turns", "Result", "From")
_LONGEST_SEARCH = 200
_MEASURED = 500  # so many games are enough to choose the widths of the columns


class Picker:
    def __init__(self, shelf: GameList) -> None:
        self.words = ""
        self.rows = 1  # how many games the screen last had room for
        self._shelf = shelf
        self._found: list[Entry] = []
        self._searched = 0
        self._selected = 0
        self._top = 0

    @property
    def found(self) -> list[Entry]:
        unseen = self._shelf.entries[self._searched :]
        for entry in unseen:
            if entry.matches(self.words):
                if self.words.strip() == str(entry.number):  # others only have it in a name
                    self._selected = len(self._found)
                self._found.append(entry)
        self._searched += len(unseen)
        return self._found

    @property
    def selected(self) -> Entry | None:
        found = self.found
        return found[self._selected] if found else None

    def search(self, words: str) -> None:
        self.words = words[:_LONGEST_SEARCH]
        self._found, self._searched, self._selected = [], 0, 0

    def select(self, number: int) -> None:
        places = (place for place, entry in enumerate(self.found) if entry.number == number)
        self._selected = next(places, self._selected)

    def move(self, rows: int) -> None:
        last = len(self.found) - 1
        self._selected = max(min(self._selected + rows, last), 0)

    def draw(self, canvas: Canvas, theme: Theme, news: str, pick: Callable[[int], object]) -> None:
        if canvas.width < _LEAST_WIDTH or canvas.height < _LEAST_HEIGHT:
            too_small(canvas, _LEAST_WIDTH, _LEAST_HEIGHT)
            return
        width = min(canvas.width - 2, _WIDEST)
        left, bottom = (canvas.width - width) // 2, canvas.height - 1
        x = canvas.put(left, 0, "Pick a game", TITLE)
        canvas.put(x + 3, 0, self._count(), FAINT)
        self._list(canvas, Area(left, 1, width, bottom - 2), pick)
        x = canvas.put(left, bottom - 1, "Find: ", ACCENT)
        x = canvas.put(x, bottom - 1, self.words[-(width // 3) :])
        canvas.caret = (x, bottom - 1)
        if not self.words:
            canvas.put(x + 1, bottom - 1, "type a name, a result or a number", FAINT)
        keys = (
            f"{theme.either('↑ ↓', 'Up Down')} PgUp PgDn move   Enter or a click opens   Esc leaves"
        )
        canvas.put(left, bottom, news or keys, ALERT if news else FAINT, width)

    def _count(self) -> str:
        shelf = self._shelf
        count = f"{len(self.found):,} of " * bool(self.words.strip())
        count += counted(len(shelf.entries), "game") + " so far" * (not shelf.complete)
        if shelf.failures:
            count += f", and {counted(len(shelf.failures), 'file')} that cannot be read"
        return count

    def _list(self, canvas: Canvas, area: Area, pick: Callable[[int], object]) -> None:
        found, self.rows = self.found, area.height - 1
        self._top = min(max(self._top, self._selected - self.rows + 1), self._selected)
        widths = self._widths(area.width)
        _row(canvas, area.x, area.y, _HEADINGS, widths, FAINT)
        for place, entry in enumerate(found[self._top : self._top + self.rows], self._top):
            line = Area(area.x, area.y + 1 + place - self._top, area.width, 1)
            style = CURRENT if place == self._selected else ""
            canvas.fill(line, style)
            _row(canvas, line.x, line.y, _cells(entry, widths), widths, style)
            canvas.on_click(line, partial(pick, entry.number))
        if not found:
            nothing = "No game has those words." if self._shelf.complete else "Still looking..."
            canvas.put(area.x + 2, area.y + 2, nothing, FAINT)
        canvas.wheels.append((area, lambda rows: self.move(3 * rows)))

    def _widths(self, room: int) -> list[int]:
        measured = self._shelf.entries[:_MEASURED]
        number = len(str(len(self._shelf.entries))) + 1
        game = max(len("Game"), *(len(entry.game) for entry in measured))
        players = max(len("Players"), *(width_of(entry.players) for entry in measured))
        widths = [number, game, min(players, room // 3), len("Turns"), len("1/2-1/2")]
        return [*widths, max(room - sum(widths) - 2 * len(widths), 0)]


def _cells(entry: Entry, widths: list[int]) -> tuple[str, ...]:
    file = PurePath(entry.file).name
    source = f"{entry.occasion}  ({file})" if entry.occasion else file
    if entry.occasion and width_of(source) > widths[-1]:
        source = entry.occasion
    number = str(entry.number).rjust(widths[0])
    return number, entry.game, entry.players, f"{entry.turns:5}", entry.result, source


def _row(
    canvas: Canvas, x: int, y: int, cells: tuple[str, ...], widths: list[int], style: str
) -> None:
    for text, width in zip(cells, widths, strict=True):
        canvas.put(x, y, text, style, width)
        x += width + 2
