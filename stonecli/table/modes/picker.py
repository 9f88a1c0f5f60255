"""Chooses a game from a list, which can be searched and sorted while it is still being read."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import Any

from stonecli.table.commands import ActionRefused, command, typed_number
from stonecli.table.game_list import GameEntry, GameList
from stonecli.table.modes.mode import Mode
from stonecli.table.view import Prompt
from stonecli.table.wording import listed
from stonecli.words import counted

_SLICE = 0.1  # the seconds for which the input is read at a time, between keys and frames
_LONGEST_SEARCH = 200
_MOST_PRINTED = 40


COLUMNS: dict[str, Callable[[GameEntry], str]] = {
    "game": lambda entry: entry.game,
    "players": lambda entry: entry.players,
    "ratings": lambda entry: " ".join(f"{rating or '-':>4}" for rating in entry.ratings),
    "turns": lambda entry: f"{entry.turns:5}",
    "result": lambda entry: entry.result,
    "date": lambda entry: entry.date,
    "from": lambda entry: entry.source,
}
NUMBER = "number"


class Picker(Mode):
    """`matches` has the numbers of the games that the search finds, one of which is `selected`."""

    def __init__(self, games: GameList) -> None:
        super().__init__()
        self.games = games
        self.order, self.is_reversed = NUMBER, False
        self.words = ""
        self._matches: list[int] = []
        self._searched = 0  # how many games
        self._selected: int | None = None
        self._telling = {"players", "turns", "result"}  # the columns that say anything

    @property
    def columns(self) -> list[str]:
        self._search_new_games()
        return [name for name in COLUMNS if name in self._telling]

    @property
    def matches(self) -> list[int]:
        self._search_new_games()
        return self._matches

    def _search_new_games(self) -> None:
        """Those that have been read since the last call."""
        games, found = self.games, len(self._matches)
        words = self.words.casefold().split()
        for number in range(self._searched + 1, len(games) + 1):
            entry = games.entry(number)
            self._telling |= {name for name in ("ratings", "date", "from") if COLUMNS[name](entry)}
            if games.is_mine or entry.game != games.entry(1).game:
                self._telling.add("game")
            text = " ".join((entry.game, entry.players, entry.result, entry.date, entry.source))
            if all(word in text.casefold() or word == str(number) for word in words):
                self._matches.append(number)
                if words == [str(number)]:  # other games only have it in a name
                    self._selected = number
        self._searched = len(games)
        if len(self._matches) > found and (self.order != NUMBER or self.is_reversed):
            self._sort()

    def _sort(self) -> None:
        def place(number: int) -> tuple[Any, int]:
            entry = self.games.entry(number)
            numbers = {NUMBER: number, "ratings": sum(entry.ratings), "turns": entry.turns}
            is_text = self.order not in numbers
            return COLUMNS[self.order](entry).casefold() if is_text else numbers[self.order], number

        self._matches.sort(key=place, reverse=self.is_reversed)

    @property
    def selected(self) -> int | None:
        matches = self.matches
        return self._selected or (matches[0] if matches else None)

    def select(self, number: int) -> None:
        self._selected = number if self.games.has(number) and number in self.matches else None

    def chosen(self, number: str) -> int:
        """The game with this number, or else the selected one. Raises ActionRefused."""
        if not number and self.selected:
            return self.selected
        if not number:
            raise ActionRefused(self.why_empty)
        if not self.games.has(wanted := typed_number(number)):
            raise ActionRefused(f"there is no game {wanted}")
        self.select(wanted)
        return wanted

    def _meaning_of(self, line: str) -> str:
        if self.full_screen:  # where the search has followed the typing
            return "pick"
        return line and (f"pick {line}" if line.isdecimal() else f"find {line}")

    @command("find", "games", argument="[WORDS]")
    def search(self, words: str) -> None:
        """list the games with these words; the words alone will do"""
        self.words = words[:_LONGEST_SEARCH]
        self._matches, self._searched, self._selected = [], 0, None

    def on_typing(self, text: str) -> None:
        self.search("" if self.parse(text)[0] else text)

    def cancel(self) -> bool:
        words = self.words
        self.search("")
        return bool(words)

    @command("sort", argument="[COLUMN]", label="Sort", key="c-l")
    def sort(self, name: str) -> None:
        """sort by the next column, or by that one; again reverses"""
        names = [NUMBER, *self.columns]
        name = name.lower() or names[(names.index(self.order) + 1) % len(names)]
        if name not in names:
            raise ActionRefused(f"the columns are {listed(names)}")
        self.order, self.is_reversed = name, name == self.order and not self.is_reversed
        self._selected = None
        self._sort()

    def steer(self, right: int, down: int) -> None:
        if selected := self.selected:
            row = self.matches.index(selected) + down
            self._selected = self.matches[max(min(row, len(self.matches) - 1), 0)]

    def on_shown(self) -> None:
        if self.games.is_mine and len(self.games):  # games may have been saved meanwhile
            selected, self.games = self._selected, GameList.mine()
            self.search(self.words)
            self.select(selected or 0)
        if self.full_screen:
            self.tick()
        else:
            self.games.has(sys.maxsize)

    @property
    def pause(self) -> float | None:
        return None if self.games.complete else 0

    def tick(self) -> None:
        until = monotonic() + _SLICE
        while not self.games.complete and monotonic() < until:
            self.games.read_one()

    # What is shown.

    @property
    def title(self) -> str:
        return "My games" if self.games.is_mine else "Pick a game"

    @property
    def subtitle(self) -> str:
        games = self.games
        summary = counted(len(games), "game") + ("" if games.complete else " so far")
        if len(games) and "game" not in self.columns:
            summary += f" of {games.entry(1).game}"
        if self.words.strip():
            summary = f'{len(self.matches):,} of {summary} with "{self.words.strip()}"'
        if games.failures:
            summary += f", and {counted(len(games.failures), 'file')} that cannot be read"
        return summary

    @property
    def why_empty(self) -> str:
        if not self.games.complete:
            return "Still looking..."
        return "No game has those words." if len(self.games) else "No game has been played yet."

    def _prompt(self) -> Prompt:
        if not self.full_screen:
            return Prompt("Type a game's number, words to search for, or `close`.")
        selected = self.selected
        if selected and self.games.entry(selected).can_continue:
            return Prompt("Enter, or a click, continues the game.", offers=("continue",))
        return Prompt("Enter, or a click, replays the game." if selected else "")

    @property
    def how_to(self) -> str:
        return "Type a name, a result or a number to find a game."

    def _buttons(self) -> list[str]:
        return ["replay", "sort", "open", "continue" if self.games.is_mine else "mygames", "new"]

    def lines(self) -> list[str]:
        self.games.has(sys.maxsize)
        lines = []
        for number in self.matches[:_MOST_PRINTED]:
            entry = self.games.entry(number)
            players = " ".join([entry.players, *COLUMNS["ratings"](entry).split()])
            turns = counted(entry.turns, "turn")
            about = ", ".join(filter(None, [entry.game, players, entry.result, turns, entry.date]))
            lines.append(f"{number:5}  {about}  {entry.source}".rstrip())
        if (more := len(self.matches) - _MOST_PRINTED) > 0:
            lines.append(f"and {more:,} more: narrow the list, as in `games Ana 0-1`")
        return lines or [self.why_empty]
