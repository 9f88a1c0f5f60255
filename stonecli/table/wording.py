"""The sentences that the modes, the pictures and the web page share.

They quote names and answers as given, so whoever prints one must make it `words.printable`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from stonecli.formats.dates import is_unknown
from stonecli.notation.tags import is_three_question
from stonecli.problems import Problem
from stonecli.referee.verdict import HOW, player_label
from stonecli.rules.game import Game
from stonecli.rules.turns import RESIGNATION, Played, Point, Turn
from stonecli.rules.variants import Rules
from stonecli.words import printable

Names = Sequence[str | None]  # of the players, by seat
Tags = Callable[[str], str | None]  # gives a record's tags by their names in lower case

SPOKEN = "(spoken)"  # is saved for a question or an answer that was said aloud

_TERMS = {
    "open four": "An open four is four in a row with both ends free, too much to block.",
    "poof": "Poof: stones played in between two enemy stones are captured there.",
    "boat": "Boat: a line that a capture could break must first survive a turn.",
    "tournament rule": "Tournament rule: the third stone keeps away from the centre.",
}
_HOW_IT_ENDED = HOW | {"time": "on time"}
_LOSERS_CHOICES = {"play": "play on", "quit": "stop"}


class Captures(NamedTuple):
    """Prints as `2 of 5 pairs`."""

    taken: int
    goal: int
    unit: str

    def __str__(self) -> str:
        return f"{self.taken} of {self.goal} {self.unit}"


def captures(rules: Rules, stones: int) -> Captures:
    """So many captured stones. The unit is pairs in the games where only pairs can be taken."""
    if rules.captures_only_pairs:
        return Captures(stones // 2, rules.capture_goal // 2, "pairs")
    return Captures(stones, rules.capture_goal, "stones")


def tidy(text: str) -> str:
    """Text as it is saved or published: on one line, and harmless to a terminal."""
    return printable(" ".join(text.split()))


def paragraphs(comments: Iterable[str]) -> list[str]:
    return [*filter(None, map(tidy, comments))]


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
    target = captures(rules, 0)
    return f"{line}, or capture {target.goal} {target.unit} by trapping them, to win."


def summary(rules: Rules) -> list[str]:
    """How to win, and what the game's unusual rules mean."""
    return [goal(rules), *explanations(*unusual_rules(rules))]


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


@lru_cache(maxsize=4)
def _from_the_centre(rules: Rules) -> list[Point]:
    column, row = rules.centre
    return sorted(rules.points(), key=lambda at: max(abs(at.column - column), abs(at.row - row)))


def how_to_type(game: Game) -> str:
    """Shows how to type the next turn, by examples that suit the board as it stands."""
    rules, stones, nearest_first = game.rules, game.stones(), _from_the_centre(game.rules)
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


def question_lines(rules: Rules, names: Names, winner: int | None, tag: Tags) -> list[str]:
    """What was said after a round of Three Question. An empty question was waived."""
    asker, loser = "The winner", "The loser"
    if winner:
        seats = winner, 2 if winner == 1 else 1
        asker, loser = (names[seat - 1] or rules.colour(seat) for seat in seats)
    question, answer, choice = ((tag(key) or "").strip() for key in ("question", "answer", "then"))
    lines = []
    if question == SPOKEN:
        lines.append(f"{asker} asked aloud.")
    elif tag("question") is not None:
        lines.append(f"{asker} asked: {question}" if question else f"{asker} asked nothing.")
    if answer:
        lines.append(f"{loser} answered{' aloud.' if answer == SPOKEN else f': {answer}'}")
    if chosen := _LOSERS_CHOICES.get(choice.lower()):
        lines.append(f"{loser if winner else 'They'} chose to {chosen}.")
    return lines


def match_round(tag: Tags) -> str | None:
    """The round's number as written, if the record is part of a Three Question match."""
    match = tag("match")
    return (tag("round") or "").strip() if match and is_three_question(match) else None


def occasion(tag: Tags) -> str:
    """The round, date and event, as far as the tags give them. The event, often long, is last."""
    parts = [f"Three Question, round {number}"] if (number := match_round(tag)) else []
    values = ((tag(name) or "").strip() for name in ("date", "event"))
    return ", ".join([*parts, *(value for value in values if not is_unknown(value))])


def fault_text(problem: Problem) -> str:
    return f"Invalid ({problem.code}): {problem.message}"


def unquoted(message: str) -> str:
    """A fault or a note without the sheet's own words, for a page or a picture to show."""
    return re.sub(r'(?s)".*"', '"..."', message)
