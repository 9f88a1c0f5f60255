"""What the readers of other programs' formats share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from stonecli.notation import vocabulary as words
from stonecli.notation.header import apply_header
from stonecli.notation.names import name_pattern
from stonecli.notation.record import Record, Span, Tag
from stonecli.notation.spelling import COLUMN, LIKE_A_SCORE, SIZE
from stonecli.notation.vocabulary import any_of
from stonecli.problems import MIXED_FORMATS, Problem
from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES, Options, Rules
from stonecli.words import quoted

# What five-in-a-row programs call a rule or a league, by the title of the game that it means.
# The digits are the rule numbers of Gomocup's protocol.
_FIVE_IN_A_ROW_RULES = {
    "Renju": r"\A4\Z|renju|\brif\b|yamaguchi|taraguchi|soosyrv|連珠|连珠",
    "Caro": r"\A(?:[89]\Z|caro(?![a-z]))",
    GAMES["gomoku"].title: r"\A(?:1|standard[\W\d_]*(?:gomoku)?|exact(?:ly)?\W*(?:5|five))\Z",
}
UNREFEREED_RULES = ("Renju", "Caro")
UNREFEREED_RULE_HINT = "--game freestyle judges it as plain five in a row"

# In text that a format has no place for: a rule, a point, a board's size or a result.
_RULE_WORD = rf"(?<![A-Za-z]){any_of(words.OTHER_GAMES, words.EXACT_FIVE, ends='(?![A-Za-z])')}"
_POINT = rf"(?<![\w./@-]){COLUMN}[12]?\d(?![\w@]|\.\w)"
_RESULT = rf"{LIKE_A_SCORE}|\b{any_of(*words.RESULT_WORDS)}"
TELLING_WORD = f"{_RULE_WORD}|{_POINT}|{SIZE}|{_RESULT}"


class Loss(NamedTuple):
    """Something that a file says and a copy of it will not: `Loss("tags", "Site")`, say."""

    kind: str
    detail: str = ""


TEXT_OUTSIDE = Loss("text outside the games")


class ImportedRecord(Record):
    """A record from another format. `losses` is what its file said that a record cannot hold."""

    def __init__(self, line: int, column: int = 1, source: str = "") -> None:
        super().__init__()
        self.line = self.source_line = line
        self.source_column = column
        self.source = source
        self.losses: set[Loss] = set()


def unread_record(problem: Problem, flags: Options) -> Record:
    """An empty record that stands for a game which this problem kept from being read."""
    record = ImportedRecord(problem.line or 1)
    record.problems.append(problem)
    return apply_header(record, flags)


def other_format_record(line: int, flags: Options) -> Record:
    """The record that stands for games of a second format, which start on this line."""
    return unread_record(Problem("syntax", MIXED_FORMATS, line, 1), flags)


def not_refereed(game: Tag, hint: str | None = None) -> Problem:
    message = f"this is a game of {game.value}, which stones does not referee"
    return game.problem("unknown-game", message, hint)


def refuse_text_outside(record: Record, lines: Iterable[Span], may_hold_turns: bool) -> None:
    """Refuses the first of these lines that could matter, as the notation does with prose."""
    rules = record.rules
    if rules is None or any(problem.code == "unknown-game" for problem in record.problems):
        return
    patterns = [_RULE_WORD] * (rules.id == "freestyle") + [_POINT] * may_hold_turns
    patterns.append(f"(?!{rules.width} ?[xX×] ?{rules.height}){SIZE}")
    if not record.states_result:
        patterns += _RESULT, name_pattern([*filter(None, record.players)])
    for line in lines:
        if found := re.search("|".join(patterns), line.text):
            word = Span(found[0], line.line, (line.column or 1) + found.start(), len(found[0]))
            message = f"{quoted(word.text)} is outside the game's record, and was not read"
            hint = "move what it says into the record, or take it out"
            record.problems.append(word.problem("ignored-text", message, hint))
            return


def check_rule_in_name(name: Tag, record: Record) -> None:
    """Refuses the name of an event or a game that is taken for Freestyle, if it mentions a rule."""
    if found := re.search(_RULE_WORD, name.value):
        message = f"{name.name} mentions {quoted(found[0])}, but the game would be Freestyle"
        record.problems.append(name.problem("ignored-text", f"{message}; --game says which it is"))


def set_first_colour(record: Record, colour: str) -> None:
    """Gives the first player this colour, if the record's rules give it to the second."""
    record.rules = record.rules and with_first_colour(record.rules, colour)


def with_first_colour(rules: Rules, colour: str) -> Rules:
    return rules._replace(colours=rules.colours[::-1]) if rules.colours[1:] == (colour,) else rules


def point_from_top(column: int, row: int, height: int) -> Point:
    """The point at these distances from the top left corner."""
    return Point(column, height - 1 - row)


def game_of_rule(rule: str) -> str | None:
    """The title of the game that a five-in-a-row program means by a rule or league, if any."""
    for title, pattern in _FIVE_IN_A_ROW_RULES.items():
        if re.search(pattern, rule.strip().lower()):
            return title
    return None


def game_of_event(event: str) -> str | None:
    """The title of the game that the event of a psq file implies. A number there is no rule."""
    return None if event.isdigit() else game_of_rule(event)
