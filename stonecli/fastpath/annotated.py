"""Builds the record for plain text that has annotations, without the grammar.

The scanner has checked the text, so one pattern can tell its words apart. What each of them means
is still the builder's to say.
"""

import re

from stonecli.notation import spelling
from stonecli.notation.builder import RecordBuilder
from stonecli.notation.grouping import complete_record
from stonecli.notation.record import Record
from stonecli.rules.variants import Options

# Each pattern under the name of the builder's method that takes it.
_WORDS = {
    "add_stones": f"{spelling.PLAIN_TURN}[*x]?",
    "add_comment": rf"\{{[^}}]*+\}}|{spelling.LINE_COMMENT}",
    "add_number": rf"{spelling.PLAIN_NUMBER}(?:\.\.)?",
    "add_tag": spelling.PLAIN_TAG,
    "pass_over": r"(?<=\s)\?\s*+\Z",  # pente.org's unknown result
    "add_mark": spelling.MARK,
    "open_variation": r"\(",
    "close_variation": r"\)",
    "set_result": spelling.PLAIN_RESULT,
}
_WORD = re.compile("|".join(f"(?P<{method}>{pattern})" for method, pattern in _WORDS.items()))


def annotated_record(text: str, first_line: int, flags: Options) -> Record:
    """The record that the grammar would read from this text, which starts on `first_line`."""
    builder = RecordBuilder(text.replace("\r\n", " \n"), first_line)
    builder.start_game(len(text) - len(text.lstrip()), "")
    for word in _WORD.finditer(builder.text):
        getattr(builder, str(word.lastgroup))(word.start(), word[0])
    return complete_record(builder.finish(), flags)
