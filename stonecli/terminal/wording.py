"""The sentences that play and replay share.

They quote names and answers as given, so whoever prints one must make it `words.printable`.
"""

from collections.abc import Sequence

from stonecli.referee.wording import HOW, player_label
from stonecli.rules.turns import RESIGNATION, Played
from stonecli.rules.variants import Rules

Names = Sequence[str | None]  # of the players, by seat

_HOW_IT_ENDED = HOW | {"time": "on time"}
_LOSERS_CHOICES = {"play": "play on", "quit": "stop"}


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`"""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def seat_label(rules: Rules, names: Names, seat: int) -> str:
    """`Ana (Red)`, or `Red` for a player without a name."""
    return player_label(rules, names, seat) if names[seat - 1] else rules.colour(seat)


def result_sentence(rules: Rules, names: Names, winner: int | None, how: str | None) -> str:
    """`Ana (Red) wins with a line.` `how` is an Outcome's, or the value of a Termination tag."""
    result = f"{seat_label(rules, names, winner)} wins" if winner else "It is a draw"
    if not how:
        return f"{result}."
    return f"{result} {_HOW_IT_ENDED.get(how, f'by {how}')}."


def turn_phrase(rules: Rules, played: Played, marks: str = "") -> str:
    """What a player did, to follow their name: `played G8!, capturing H9 and J10`."""
    if played.turn == RESIGNATION:
        return "resigned, and dropped out"
    text = f"played {rules.spell(played.turn)}{marks}"
    if played.repeated and rules.stalemate:
        return f"{text} again, and {'lost' if rules.players == 2 else 'dropped out'} by stalemate"
    if not played.captured:
        return text
    removed = listed([rules.spell(point) for point in sorted(played.captured)])
    if set(played.turn.points) & set(played.captured):
        return f"{text}: poof, removing {removed}"
    return f"{text}, capturing {removed}"


def question_lines(
    winner_and_loser: tuple[str, str] | None,
    question: str | None,
    answer: str | None,
    choice: str | None,
) -> list[str]:
    """What was said after a round of Three Question. A drawn round has no winner and loser.

    None is what has not been said. An empty question was waived. `choice` is play or quit.
    """
    winner, loser = winner_and_loser or ("The winner", "The loser")
    lines = []
    if question is not None:
        lines.append(f"{winner} asked: {question}" if question else f"{winner} asked nothing.")
    if answer:
        lines.append(f"{loser} answered: {answer}")
    if chosen := _LOSERS_CHOICES.get((choice or "").lower()):
        lines.append(f"{loser if winner_and_loser else 'They'} chose to {chosen}.")
    return lines
