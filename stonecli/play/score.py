"""The score of a run of rematches."""

from collections.abc import Sequence

from stonecli.play.session import Session


def wins_in(sessions: Sequence[Session | None]) -> list[int]:
    """The wins of each person of the last session, in it and in the games that it is a rematch of.

    Empty if it is no rematch. Three Question keeps no score.
    """
    last = sessions[-1]
    if last is None or last.in_match:
        return []
    count = len(last.people)
    wins, games = [0] * count, 0
    for session in reversed(sessions):
        if session is None or not _has_same_players(session, last, games):
            break
        if session.winner:
            # Each rematch moves everyone up a place.
            wins[(session.person_in(session.winner) - games) % count] += 1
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
