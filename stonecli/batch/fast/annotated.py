"""Builds the record for plain text that has titles, commas or annotations.

The scanner has checked the text, so one pattern can tell its words apart. What each of them means
is still the builder's to say.
"""

import re

from stonecli.notation import spelling
from stonecli.notation.builder import RecordBuilder
from stonecli.notation.fields import line_in
from stonecli.notation.heritage import Heritage
from stonecli.notation.record import Record
from stonecli.notation.tokens import Token
from stonecli.rules.variants import Options

# Each pattern under its name in the grammar.
_WORDS = {
    "turn": f"{spelling.PLAIN_TURN}[*x]?",
    "comment": r"\{[^}]*+\}",
    "line_comment": spelling.LINE_COMMENT,
    "number": rf"{spelling.PLAIN_NUMBER}(?:\.\.)?",
    "tag": spelling.PLAIN_TAG,
    "mark": spelling.MARK,
    "opening": r"\(",
    "closing": r"\)",
    "separator": rf",(?= ?{spelling.PLAIN_TURN})",
    "result": spelling.PLAIN_RESULT,
}
_WORD = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _WORDS.items()))


def annotated_record(
    text: str, titles_end: int, first_line: int, flags: Options, heritage: Heritage | None
) -> Record:
    """The record that the grammar would read from this text, which starts on `first_line`."""
    builder = RecordBuilder(text, first_line)
    for line in re.finditer(r"[^ \r\n].*", text[:titles_end]):
        is_comment = line[0].startswith("#")
        token = Token("line_comment", line[0], 0) if is_comment else line_in(line[0])
        builder.add([token._replace(start=line.start())])
    words = _WORD.finditer(text, titles_end)
    builder.add(Token(str(word.lastgroup), word[0], word.start()) for word in words)
    return builder.finish(flags, heritage)
