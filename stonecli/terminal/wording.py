"""The sentences that every place at the table shares.

They quote names and answers as given, so whoever prints one must make it `words.printable`.
"""

from collections.abc import Sequence

from stonecli.referee.verdict import HOW, player_label
from stonecli.rules.game import Game
from stonecli.rules.turns import RESIGNATION, Played, Point, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.captures import counted_captures

Names = Sequence[str | None]  # of the players, by seat

SPOKEN = "(spoken)"  # is saved for a question or an answer that was said aloud

_TERMS = {
    "open four": "An open four is four in a row with both ends free, too much to block.",
    "poof": "Poof: stones played in between two enemy stones are captured there.",
    "boat": "Boat: a line that a capture could break must first survive a turn.",
    "tournament rule": "Tournament rule: the third stone keeps away from the centre.",
}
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


def goal(rules: Rules) -> str:
    """How to win, in a line."""
    line = f"Get {'exactly ' if rules.exact_line else ''}{rules.line} in a row"
    if not rules.capture_goal:
        return f"{line} to win: across, down or diagonally."
    target = counted_captures(rules, 0)
    return f"{line}, or capture {target.goal} {target.unit} by trapping them, to win."


def explanations(*texts: str) -> list[str]:
    """A sentence for each of the players' own terms that these texts use."""
    used = " ".join(texts).lower()
    return [sentence for term, sentence in _TERMS.items() if term in used]


def unusual_rules(rules: Rules) -> list[str]:
    """The rules in force that a player might not expect."""
    options = {
        "poof": rules.poof,
        "boat": rules.boat,
        "no stalemate rule": rules.replacing and not rules.stalemate,
        "repetition draws": rules.repetition,
        "tournament rule": rules.tournament,
    }
    return [option for option, in_force in options.items() if in_force]


def how_to_type(game: Game) -> str:
    """Shows how to type the next turn, by examples that suit the board as it stands."""
    rules, stones = game.rules, game.stones()

    def distance(point: Point) -> int:
        return max(abs(point.column - rules.centre.column), abs(point.row - rules.centre.row))

    nearest_first = sorted(rules.points(), key=distance)
    empty = [point for point in nearest_first if point not in stones][: game.stones_left]
    placing = rules.spell(Turn(tuple(sorted(empty))))
    if rules.replacing:
        safe = (point for point in nearest_first if point != game.stalemating_point())
        target = next((at for at in safe if stones.get(at) not in (None, game.to_move)), None)
        ways = [f"{placing} to place"] if empty else []
        if target:
            ways.append(f"x{rules.spell(target)} to replace")
        return f"Type {', or '.join(ways) or 'a turn'}."
    return f"Type {'two points' if len(empty) == 2 else 'a point'}, such as {placing}."


def stalemate_warning(rules: Rules, point: Point) -> str:
    return f"Careful: x{rules.spell(point)} again would lose by stalemate."


def result_sentence(rules: Rules, names: Names, winner: int | None, how: str | None) -> str:
    """`Ana (Red) wins with a line.` `how` is an Outcome's, or the value of a Termination tag."""
    result = "It is a draw"
    if winner:
        is_you = (names[winner - 1] or "").lower() == "you"
        result = "You win" if is_you else f"{seat_label(rules, names, winner)} wins"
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
        return f"{text}: poof, played in between two enemy stones, removing {removed}"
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
    if question == SPOKEN:
        lines.append(f"{winner} asked aloud.")
    elif question is not None:
        lines.append(f"{winner} asked: {question}" if question else f"{winner} asked nothing.")
    if answer:
        lines.append(f"{loser} answered{' aloud.' if answer == SPOKEN else f': {answer}'}")
    if chosen := _LOSERS_CHOICES.get((choice or "").lower()):
        lines.append(f"{loser if winner_and_loser else 'They'} chose to {chosen}.")
    return lines
