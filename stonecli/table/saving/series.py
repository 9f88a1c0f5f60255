"""The games that share one saved file: a game and its rematches, or the rounds of a match."""

from pathlib import Path

from stonecli.referee.three_question import MATCH_ID
from stonecli.table.saving.files import SaveFile
from stonecli.table.saving.format import record_text
from stonecli.table.session import Session
from stonecli.table.view import Note


class Series:
    """`rounds` are those of the match in play, or else the one game. The last is the `session`.

    `earlier` are the games before those: the text of each, and its session if play could open it.
    """

    def __init__(self, rounds: list[Session]) -> None:
        self.rounds = rounds
        self.earlier: list[tuple[str, Session | None]] = []
        self.file = SaveFile(MATCH_ID if self.session.in_match else self.session.rules.id)
        self.remarks: list[str] = []  # on how it was opened

    @property
    def session(self) -> Session:
        return self.rounds[-1]

    @property
    def text(self) -> str:
        """All that the file should hold."""
        return "\n".join([*(text for text, _ in self.earlier), *map(record_text, self.rounds)])

    def save_as(self, path: Path | None) -> list[Note]:
        """Saves now, and in `path` from now on if there is one. Raises ActionRefused."""
        file = self.file.moved_to(path)
        notices = file.save_now(self.text)
        if file is not self.file:
            self.file.retire(file)  # so that --resume never finds a game that has moved
            self.file = file
        return notices

    def rematch(self) -> None:
        self.earlier += ((record_text(each), each) for each in self.rounds)
        self.rounds = [self.session.next_session()]

    def rename(self, person: int, name: str) -> None:
        """Names a person of the session, in every round."""
        before = self.session.people[person]
        self.session.people[person] = renamed = before._replace(name=name)
        for earlier in self.rounds[:-1]:
            earlier.people = [renamed if each == before else each for each in earlier.people]

    @property
    def wins(self) -> list[int]:
        """Each person's, in this match or this run of rematches. Empty before the first rematch."""
        last = self.session
        if last.in_match:
            winners = [each.people_by_seat[each.winner - 1] for each in self.rounds if each.winner]
            return [*map(winners.count, last.people)]
        wins, games = [0] * len(last.people), 0
        for session in [last, *(session for _, session in reversed(self.earlier))]:
            if session is None or not _has_same_players(session, last, games):
                break
            if session.winner:  # each rematch moves everyone up a place
                wins[(session.person_in(session.winner) - games) % len(wins)] += 1
            games += 1
        return wins if games > 1 else []


def _has_same_players(earlier: Session, later: Session, rematches: int) -> bool:
    if earlier.rules != later.rules or earlier.in_match:
        return False
    shift = rematches % len(later.people)
    people = earlier.people[shift:] + earlier.people[:shift]
    # Someone who had no name may have been given one since.
    pairs = zip(people, later.people, strict=True)
    return all(before == after or before.name is None for before, after in pairs)
