"""The wording of the rules, topic by topic.

Each topic reads a game's declaration and never its id, so a new game is explained with no new text.
"""

from collections.abc import Iterator
from typing import NamedTuple

from stonecli.draw.text import glyph
from stonecli.referee.three_question import ROUNDS
from stonecli.rules.codes import MAX_SIDE, MIN_SIDE
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import ARM_REACH, BOX_REACH, DRAGON_STONES, Rules
from stonecli.table.rulebook.diagrams import Diagram, Example, third_stone_diagram

_NUMBER_WORDS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_SWAPS = {
    "swap": "One person places the first four stones, two of each colour. The other then chooses "
    "which colour to play.",
    "swap2": "One person places the first three stones. The other may take either colour, or "
    "place two more stones and hand that choice back.",
}
# The words of `summary` that a newcomer can't be expected to know.
SUMMARY_TERMS = {
    "capture 10": "taking ten stones wins too; you take a pair by shutting it in",
    "centre": "the first stone goes on the centre",
    "arms": "the third stone is kept off a box round the centre, and its arms",
    "poof": "a pair that you make between two enemy stones is lost",
    "boat": "a row that a capture could break must first survive a turn",
    "swap": "one person places four stones, and the other chooses a colour",
    "swap2": "the same with three, but the other may add two and pass the choice",
}


class Topic(NamedTuple):
    """One section of a page: a paragraph under a heading, and perhaps diagrams."""

    heading: str
    text: str
    diagrams: tuple[Diagram, ...] = ()


MATCH_TOPICS = (
    Topic(
        "The match",
        f"Two people play up to {ROUNDS} rounds, each a game of {DRAGON_STONES.title}, whose rules "
        "follow. It is not a best of three: winning the first two does not end it.",
    ),
    Topic(
        "The question",
        "The winner of a round may ask the loser any one question, or waive it. The loser must "
        "answer truthfully. The program records the answer, and never judges it.",
    ),
    Topic(
        "Going on",
        "Having answered, the loser chooses to quit or to play again, and starts the next round. "
        "A drawn round counts, has no question, and lets either player quit. The match is over "
        f"after round {ROUNDS} and its question.",
    ),
)


def topics(rules: Rules) -> Iterator[Topic]:
    """The sections that a game's page needs, in order."""
    yield _board(rules)
    yield _turns(rules)
    yield _line(rules)
    if rules.longest_capture:
        yield _captures(rules)
        yield _poof(rules) if rules.poof else _moving_in(rules)
    if rules.boat:
        yield _boat(rules)
    if rules.stalemate:
        yield _stalemate(rules)
    yield _opening(rules)
    yield _other_endings(rules)
    if len(rules.colours) > 2:
        yield _more_players(rules)


def summary(rules: Rules) -> str:
    """What sets a game apart, in a few words."""
    features = [f"exactly {rules.line} in a row" if rules.exact_line else f"{rules.line} in a row"]
    if rules.turn_stones > 1:
        features.append(f"{_stones(rules.turn_stones)} a turn")
    if rules.replacing:
        features.append("or replace one")
    if rules.longest_capture:
        features.append(f"or capture {rules.capture_goal}")
    if rules.poof:
        features.append("poof")
    if rules.boat:
        features.append("boat")
    if rules.has_centre_rule:
        features.append("centre")
    if rules.arms:
        features.append("arms")
    if rules.swap:
        features.append(rules.swap)
    return ", ".join(features)


def _number(count: int) -> str:
    return _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)


def _stones(count: int) -> str:
    return "one stone" if count == 1 else f"{_number(count)} stones"


def _point_word(rules: Rules) -> str:
    return "cell" if rules.on_cells else "point"


def _run_lengths(rules: Rules) -> str:
    """How many stones in a row can be captured, as in `two or three`."""
    return " or ".join(map(_number, range(2, rules.longest_capture + 1)))


def _board(rules: Rules) -> Topic:
    first, second = (f"{rules.colour(player)} ({glyph(rules, player)})" for player in (1, 2))
    where = "cells" if rules.on_cells else "intersections"
    skipped = " Column letters skip I." if "HJ" in rules.letters[: rules.width] else ""
    return Topic(
        "The board",
        f"Stones go on the {where} of a {rules.width}x{rules.height} board, which starts empty. "
        f"--size gives any other from {MIN_SIDE} to {MAX_SIDE} a side. "
        f"{rules.spell(Point(0, 0))} is at the bottom left.{skipped} "
        f"{first} moves first, then {second}.",
    )


def _turns(rules: Rules) -> Topic:
    place, count = _point_word(rules), rules.turn_stones
    placement = rules.spell(Turn(tuple(Point(2 + step, 2 + step) for step in range(count))))
    where = f"any empty {place}s" if count > 1 else f"any empty {place}"
    text = f"Place {_stones(count)} on {where}, written {placement}."
    if rules.first_turn_stones != count:
        text += f" The game's first turn is only {_stones(rules.first_turn_stones)}."
    if not rules.replacing:
        return Topic("A turn", text)
    target = Point(2, 2)
    replacement = rules.spell(Turn((target,), replaces=True))
    text += (
        " Or, instead, replace one of an opponent's stones with your own, written "
        f"{replacement}. When a single {place} is left, one stone fills it."
    )
    example = Example(rules, ".....", "...a.", "..a..", ".....", ".....")
    placed = example.play("a").diagram(f"{rules.colour(1)} plays {placement}.")
    replaced = example.replace(target).diagram(f"{rules.colour(2)} answers {replacement}.")
    return Topic("A turn", text, (placed, replaced))


def _line(rules: Rules) -> Topic:
    length, mover = rules.line, rules.colour(1)
    longer = "does not win" if rules.exact_line else "wins too"
    text = (
        f"The first to have {_stones(length)} in an unbroken row wins: across, down or "
        f"diagonally. A row of {_number(length + 1)} or more {longer}."
    )
    if rules.turn_stones > 1:
        text += " If the first stone of a turn completes the row, the second is not needed."
    if rules.longest_capture and not rules.boat:
        text += " The row wins at once, even if the next stone could capture part of it."
    if rules.turn_stones == 1 and length == 5:
        text += (
            " An open four is four in a row with both ends free, so that one stone cannot block it."
        )
    marks = "1" * (length - rules.turn_stones) + "a" * rules.turn_stones
    diagonal = [("." * row + mark).ljust(length, ".") for row, mark in enumerate(marks)]
    diagrams = [Example(rules, *reversed(diagonal)).play("a").diagram(f"{mover} wins.")]
    if rules.exact_line:
        blank = "." * (length + 1)
        overline = Example(rules, blank, "11a" + "1" * (length - 2), blank).play("a")
        diagrams.append(overline.diagram(f"{_number(length + 1).title()}: play goes on."))
    return Topic("Winning with a row", text, tuple(diagrams))


def _captures(rules: Rules) -> Topic:
    goal = f"{rules.capture_goal} stones"
    if rules.longest_capture == 2 and rules.capture_goal % 2 == 0:
        goal = f"{_number(rules.capture_goal // 2)} pairs ({goal})"
    text = (
        f"When the stone you place shuts exactly {_run_lengths(rules)} enemy stones in a row "
        "between itself and another of yours, they leave the board, and their points are free "
        "again. This is automatic, and works in all eight directions at once. Shorter and longer "
        f"rows are safe along their own length. Capturing {goal} wins"
    )
    text += ", provided that you have more than your opponent." if rules.poof else "."
    longest, mover = rules.longest_capture, rules.colour(1)
    bottom_row = "a" + "2" * longest + "1"
    example = Example(rules, "1", "2", "2", bottom_row)
    before = example.diagram(f"{mover} to play.")
    after = example.play("a").diagram(f"A1 captures {_stones(longest + 2)}.")
    return Topic("Captures", text, (before, after))


def _between_enemies(rules: Rules) -> Example:
    return Example(rules, "......", ".21a2.", "......")


def _moving_in(rules: Rules) -> Topic:
    text = "Only the stone just placed can capture, so it is safe to move in between enemy stones."
    diagram = _between_enemies(rules).play("a").diagram("Nothing is captured.")
    return Topic("Moving in", text, (diagram,))


def _poof(rules: Rules) -> Topic:
    text = (
        f"If the stone you place makes a row of exactly {_run_lengths(rules)} of yours with an "
        "enemy stone at each end, that row vanishes, and counts as captured by your opponent. "
        "The stone still makes its own captures, but it cannot be part of a winning row."
    )
    example = _between_enemies(rules)
    before = example.diagram(f"{rules.colour(1)} to play.")
    return Topic("Poof", text, (before, example.play("a").diagram("D2 loses both stones.")))


def _boat(rules: Rules) -> Topic:
    text = (
        "A row wins at once only if none of its stones could be captured. Otherwise the opponent "
        "has one stone to break it, and the row wins if it is still whole after that."
    )
    row = "1" * (rules.line - 1) + "a"
    example = Example(rules, "..2", "..1", row, "..b")
    exposed = example.play("a").diagram("No win yet: C2 is exposed.")
    return Topic("Boat", text, (exposed, example.play("b").diagram("C1 breaks the row.")))


def _stalemate(rules: Rules) -> Topic:
    target = Point(1, 1)
    turn = rules.spell(Turn((target,), replaces=True))
    first, second = rules.colour(1), rules.colour(2)
    text = (
        "Whoever makes the same move on two of their own turns in a row loses. Only a replacement "
        f"can be repeated, and taking a {_point_word(rules)} straight back once is legal. "
        "--no-stalemate switches this rule off."
    )
    example = Example(rules, "1.2", ".2.", "..1")
    captions = (f"{first}: {turn}.", f"{second}: {turn}.", f"{first}: {turn} loses.")
    diagrams = tuple(example.replace(target).diagram(caption) for caption in captions)
    return Topic("Stalemate", text, diagrams)


def _opening(rules: Rules) -> Topic:
    centre = rules.spell(rules.centre)
    text = "The first stone may go anywhere."
    if rules.has_centre_rule:
        text = (
            f"The first stone goes on the centre, {centre}. A record is held to that only if it "
            'has a Rated tag, [Tournament "on"] or [Opening "centre"]; --opening free lifts it.'
        )
    if rules.swap:
        text += (
            f" The game opens with a {rules.swap}. {_SWAPS[rules.swap]} People change seats; the "
            "stones alternate as always."
        )
    if not (rules.arms or rules.has_tournament_rule):
        return Topic("The opening", text)
    when = "In every game" if rules.arms else "Under the tournament rule,"
    text += f" {when} the third stone must be more than {_number(BOX_REACH)} points from {centre}"
    if rules.arms:
        text += (
            f", and more than {_number(ARM_REACH)} along the arms: straight across, above or below."
        )
    else:
        text += '. That rule holds with --tournament, or in a record tagged [Rated "Y"].'
    rated = rules._replace(tournament=rules.has_tournament_rule)
    diagram = third_stone_diagram(rated, "* is closed to the third stone.")
    return Topic("The opening", text, (diagram,))


def _other_endings(rules: Rules) -> Topic:
    text = "A full board without a winner is a draw."
    if rules.replacing:
        text = (
            "A full board ends nothing, as play goes on by replacing. With --repetition, the same "
            "position for the third time is a draw."
        )
    return Topic("Other endings", f"{text} Players may also agree to a draw, or resign.")


def _more_players(rules: Rules) -> Topic:
    return Topic(
        "More players",
        f"Up to {_number(len(rules.colours))} can play (--players), in the order "
        f"{', '.join(rules.colours)}. A player who resigns or loses by stalemate drops out. "
        "Their stones stay on the board, and the last player left wins.",
    )
