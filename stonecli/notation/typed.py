"""Reads one turn as a person types it at the table."""

import re

from stonecli.notation import grammar
from stonecli.notation.grouping import CENTRE_WORDS, written_turn
from stonecli.notation.mistakes import stray_message
from stonecli.rules.games import Rules
from stonecli.rules.turns import Turn


def read_turn(text: str, rules: Rules) -> Turn:
    """The turn that the text names, legal or not. ValueError says why it names none."""
    rest = re.sub(rf"^\s*{grammar.NUMBER}", "", text).strip().rstrip("!?")
    if rest in CENTRE_WORDS:
        return Turn((rules.centre,))
    if not re.fullmatch(rf"(?:(?:{grammar.TURN}){grammar.SEPARATOR}*+)++", rest):
        raise ValueError(stray_message(rest) if rest else "no turn is given")
    return written_turn(rest)
