"""The counts behind a batch's summary and exit code."""

from collections import Counter

from stonecli.batch.events import Failure, Skipped

INVALID, CLAIMED, NO_RESULT = "invalid", "claimed", "no result"


def ending_of(how: str | None, claimed: str | None) -> str:
    return how or (CLAIMED if claimed else NO_RESULT)


class Tally:
    def __init__(self) -> None:
        self.games: Counter[tuple[str, str]] = Counter()  # by the game's title and its ending
        self.noted = 0
        self.failures = 0
        self.skipped = 0
        self.file_exit_code = 0
        self.first = ""  # what to print if the first game turns out to be the only one

    @property
    def invalid(self) -> int:
        return sum(count for (_, ending), count in self.games.items() if ending == INVALID)

    @property
    def exit_code(self) -> int:
        return max(self.file_exit_code, int(self.invalid > 0))

    def meet(self, event: Failure | Skipped) -> None:
        if isinstance(event, Skipped):
            self.skipped += 1
        else:
            self.failures += 1
            self.file_exit_code = max(self.file_exit_code, event.exit_code)

    def add(self, later: "Tally") -> None:
        self.games.update(later.games)
        self.noted += later.noted
        self.failures += later.failures
        self.skipped += later.skipped
        self.file_exit_code = max(self.file_exit_code, later.file_exit_code)
        self.first = self.first or later.first
