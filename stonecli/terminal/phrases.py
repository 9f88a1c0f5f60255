"""The words that play and replay share. Names are not yet made safe for a terminal."""

from collections.abc import Sequence

from stonecli.referee.wording import HOW, player_label
from stonecli.rules.game import Played
from stonecli.rules.turns import RESIGNATION
from stonecli.rules.variants import Rules

Names = Sequence[str | None]  # by seat

_HOW = HOW | {"time": "on time"}


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def label(rules: Rules, names: Names, seat: int) -> str:
    """`Ana (Red)`, or `Red`."""
    return player_label(rules, names, seat) if names[seat - 1] else rules.colour(seat)


def result(rules: Rules, names: Names, winner: int | None, how: str | None) -> str:
    """`how` is the board's reason, or else a Termination, if there is one."""
    who = f"{label(rules, names, winner)} wins" if winner else "It is a draw"
    return f"{who} {_HOW.get(how, f'by {how}')}." if how else f"{who}."


def deed(rules: Rules, played: Played, marks: str = "") -> str:
    """`played G8!, capturing H9 and J10`"""
    if played.turn == RESIGNATION:
        return "resigned, and dropped out"
    text = f"played {rules.spell(played.turn)}{marks}"
    if played.repeated and rules.stalemate:
        return f"{text} again, and {'lost' if rules.players == 2 else 'dropped out'} by stalemate"
    gone = listed([rules.spell(point) for point in sorted(played.captured)])
    if set(played.turn.points) & set(played.captured):
        return f"{text}: poof, removing {gone}"
    return f"{text}, capturing {gone}" if gone else text


def exchange(
    people: tuple[str, str] | None, question: str | None, answer: str | None, then: str | None
) -> list[str]:
    """What was said after a round of a match. `people` are its winner and its loser."""
    asker, loser = people or ("The winner", "The loser")
    lines = []
    if question is not None:
        lines.append(f"{asker} asked: {question}" if question else f"{asker} asked nothing.")
    if answer:
        lines.append(f"{loser} answered: {answer}")
    if choice := {"play": "play on", "quit": "stop"}.get((then or "").lower()):
        lines.append(f"{loser if people else 'They'} chose to {choice}.")
    return lines
