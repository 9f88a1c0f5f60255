"""The counts behind a batch's summary and exit code. It is compiled."""

from collections import Counter

from stonecli.batch.driver import Failure, Skipped
from stonecli.referee.summary import Summary, TagSummary
from stonecli.rules import codes

# With the board's own endings, these are the ways in which a tally says that a game ended.
INVALID, CLAIMED, NO_RESULT = "invalid", "claimed", "no result"

MOST_LISTED = 10  # skipped files or matches in a summary, and notes on a game


class Tally:
    """The games and files of a batch, or of a part of one."""

    def __init__(self, strict: bool = False) -> None:
        self.strict = strict
        self.games: Counter[tuple[str, str]] = Counter()  # by the game's title and its ending
        self.noted = 0  # valid games with notes
        self.doubted = 0  # those of them that fail --strict
        self.failures = 0
        self.skipped = 0
        self.failing_skips = 0  # skipped files that fail --strict
        self.skips_to_name: list[Skipped] = []
        self.file_exit_code = 0

    @property
    def invalid(self) -> int:
        return sum(count for (_, ending), count in self.games.items() if ending == INVALID)

    @property
    def exit_code(self) -> int:
        """The exit code of `stones verify`."""
        return max(
            self.file_exit_code, 1 if self.invalid or self.doubted or self.failing_skips else 0
        )

    def add_games(self, other: "Tally") -> None:
        self.games.update(other.games)
        self.noted += other.noted
        self.doubted += other.doubted

    def add_event(self, event: Failure | Skipped) -> None:
        if isinstance(event, Skipped):
            self.skipped += 1
            self.failing_skips += event.fails(self.strict)
            self.skips_to_name = sorted([*self.skips_to_name, event], key=_how_routine)[
                :MOST_LISTED
            ]
        else:
            self.failures += 1
            self.file_exit_code = max(self.file_exit_code, event.exit_code)


def _how_routine(skipped: Skipped) -> tuple[bool, bool]:
    """Sorts last the files that nobody meant as games: pente.org's `player/ID`, then the hidden."""
    return skipped.is_hidden, skipped.file.rpartition("/")[0].endswith("/player")


class GameCounter:
    """Makes a Tally of games. It counts by their tags first, which is far quicker."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._noted = 0
        self._valid_games: dict[TagSummary, list[int]] = {}  # by the board's ending

    def count(self, summary: Summary) -> bool:
        """Counts one game. It returns True, so that it can serve as a consumer's `take_valid`."""
        if not summary.valid:
            self._tally.games[_title(summary.tags), INVALID] += 1
            return True
        by_ending = self._valid_games.get(summary.tags)
        if by_ending is None:
            by_ending = self._valid_games[summary.tags] = [0] * len(codes.ENDING_NAMES)
        by_ending[summary.ending] += 1
        self._noted += summary.has_notes
        return True

    def count_unless_noted(self, summary: Summary) -> bool:
        """The `take_valid` of a report that needs the verdict of a game with notes."""
        return not summary.has_notes and self.count(summary)

    def drain(self) -> Tally:
        """The games counted since the last drain."""
        tally, self._tally = self._tally, Tally()
        tally.noted, self._noted = self._noted, 0
        for tags, by_ending in self._valid_games.items():
            undecided = CLAIMED if tags.claimed else NO_RESULT
            for how, games in zip(codes.ENDING_NAMES, by_ending, strict=True):
                if games:
                    tally.games[_title(tags), how or undecided] += games
        self._valid_games.clear()
        return tally


def _title(tags: TagSummary) -> str:
    return tags.rules.title if tags.rules else ""
