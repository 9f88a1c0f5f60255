"""Reads one turn as a person types it at the table."""

import re

from stonecli.notation import grammar
from stonecli.notation.grouping import CENTRE_WORDS, offset_turn
from stonecli.notation.mistakes import stray_message
from stonecli.notation.spelling import turn_named
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted


def read_turn(text: str, rules: Rules, offsets: bool = False) -> Turn:
    """The turn that the text names, legal or not. ValueError says why it names none."""
    rest = re.sub(rf"^\s*{grammar.NUMBER}", "", text).strip().rstrip("!?")
    if rest in CENTRE_WORDS:
        return Turn((rules.centre,))
    if offsets:  # R1 is also a point, so the two ways of writing cannot be mixed
        if turn := offset_turn(rest, rules):
            return turn
        raise ValueError(f"{quoted(rest)} is not an offset such as R3 or L2U3")
    if not re.fullmatch(rf"(?:(?:{grammar.TURN}){grammar.SEPARATOR}*+)++", rest):
        raise ValueError(stray_message(rest) if rest else "no turn is given")
    return turn_named(rest)
