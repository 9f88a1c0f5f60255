"""Chooses a game from a list, which can be searched while the input is still being read."""

from stonecli.replay.game_list import GameEntry, GameList
from stonecli.terminal.controller import Controller

_LONGEST_SEARCH = 200


class GamePicker(Controller):
    """Lists the games that match `words`, one of which is selected."""

    def __init__(self, games: GameList, is_my_games: bool = False) -> None:
        super().__init__()
        self.games = games
        self.is_my_games = is_my_games
        self.words = ""
        self.selected_row = 0
        self._matches: list[GameEntry] = []
        self._games_searched = 0

    @property
    def title(self) -> str:
        return "My games" if self.is_my_games else "Pick a game"

    @property
    def matches(self) -> list[GameEntry]:
        """The matches, after searching any games that have been read since the last call."""
        for entry in self.games.entries[self._games_searched :]:
            if entry.matches(self.words):
                if self.words.strip() == str(entry.number):  # other games only have it in a name
                    self.selected_row = len(self._matches)
                self._matches.append(entry)
        self._games_searched = len(self.games.entries)
        return self._matches

    @property
    def selected(self) -> GameEntry | None:
        matches = self.matches
        return matches[self.selected_row] if matches else None

    @property
    def why_empty(self) -> str:
        if not self.games.complete:
            return "Still looking..."
        return "No game has those words." if self.games.entries else "No game has been played yet."

    def search(self, words: str) -> None:
        self.words = words[:_LONGEST_SEARCH]
        self._matches = []
        self._games_searched = self.selected_row = 0

    def select(self, number: int) -> None:
        """Selects the game with this number, if it is listed."""
        for row, entry in enumerate(self.matches):
            if entry.number == number:
                self.selected_row = row

    def move(self, rows: int) -> None:
        self.selected_row = max(min(self.selected_row + rows, len(self.matches) - 1), 0)
