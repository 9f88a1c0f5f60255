"""Every terminal of the notation, once, as a regular expression.

grammar.py composes these into the notation. Code that only has to recognise a piece of it takes
the pattern from here too, and so does not pay for importing pyparsing.
"""

import re
from functools import lru_cache

from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import GAMES

SPACE = r"[^\S\n]"  # within a line
WORD_END = r"(?!\w)"
DASH = r"[-\u2010-\u2014\u2212]"
# Passed over between words, like white space. Editors and `cat` leave the last three: a zero-width
# space, Ctrl-Z and a byte order mark.
SEPARATORS = ",.\u200b\x1a\ufeff"

# Turns.
COLUMN = "[A-Za-z]"
POINT = rf"{COLUMN}[0-9]{{1,6}}"
REPLACE_SIGN = rf"[xX×]{SPACE}*+"
STONE = rf"(?:{REPLACE_SIGN})?{POINT}"
PLUS = r"\s*+\+\s*+"
# Two stones of one turn may also touch, as in `c3d4`.
JOINER = rf"{PLUS}|{SPACE}*+{DASH}{SPACE}*+|(?={POINT})"
RESIGNATION = rf"(?i:resigns?|resigned){WORD_END}"

# Traditional Pente notation counts steps from the centre: `0 R3 L2U3`.
CENTRE = rf"[0Oo]{WORD_END}(?!\.5|{SPACE}*+(?:{DASH}|:))"  # and not the start of `0-1` or `0.5`
STEP_ACROSS = "[LRlr][0-9]{1,6}"
STEP_UP_OR_DOWN = "[UDud][0-9]{1,6}"

# Move numbers. `1:`, and the bare number in a spreadsheet's first column, need a stone after them.
_DOTS = rf"{SPACE}*+(?:[.…](?:{SPACE}*+[.…])*+|\))"
NUMBER = rf"0?[1-9][0-9]{{0,6}}(?:{_DOTS}|:(?={SPACE}*+{STONE})|(?=\t{SPACE}*+{STONE}))"
FIRST_NUMBER = rf"0?1(?:{SPACE}*+[.)](?!{SPACE}*+[.…])|\t|:{SPACE})"  # but not `1...`

# Tags. A quote inside a value needs no escape unless `]` follows it.
QUOTES = '"“”„'
TAG_NAME = rf"[^\W\d][^\[\]\n{QUOTES}]{{0,60}}?{SPACE}?"
TAG_START = rf"\[{SPACE}*+{TAG_NAME}[{QUOTES}]"
TAG_END = rf"[{QUOTES}]{SPACE}*+\]"
ESCAPED = rf"[\\{QUOTES}]"  # what a backslash escapes in a value
_VALUE = rf"(?:[^\\\n{QUOTES}]++|\\{ESCAPED}|\\|(?!{TAG_END})[{QUOTES}])*+"
_VALUE_ENDING_IN_BACKSLASH = rf"[^\n{QUOTES}]*\\"  # as other programs write a Windows folder
# In each form of tag, the two groups are the name and the value.
QUOTED_TAG = rf"\[{SPACE}*+({TAG_NAME})[{QUOTES}]({_VALUE}|{_VALUE_ENDING_IN_BACKSLASH}){TAG_END}"
SINGLE_QUOTED_TAG = rf"\[{SPACE}*+(\w[\w ]{{0,60}}?){SPACE}++['‘]([^\[\]\n]*)['’]{SPACE}*+\]"
BROKEN_TAG = r"\[.*"

# Annotations. A comment never runs into a line of tags: there it is unclosed.
OPEN_COMMENT = rf"\{{[^}}\n]*+(?:\n(?!{SPACE}*+{TAG_START})[^}}\n]*+)*+"
COMMENT = rf"{OPEN_COMMENT}\}}"
LINE_COMMENT = "[;#].*"
MARK = "[!?]++"

# Results.
_SCORE = r"(?:1/2|½|0\.5|[01])"
_COLOUR = "|".join(sorted({colour for rules in GAMES.values() for colour in rules.colours}))
SCORES = rf"{_SCORE}(?:{SPACE}*(?:{DASH}|:){SPACE}*{_SCORE}){{1,5}}{WORD_END}"
RESULT_IN_WORDS = rf"(?i:(?:{_COLOUR}|player{SPACE}*[1-6]){SPACE}+(?:wins|won)|drawn?){WORD_END}"
NO_RESULT = r"\*"
RESULT = f"{SCORES}|{RESULT_IN_WORDS}|{NO_RESULT}"
FORFEIT = rf"(?i:forfeit){WORD_END}"

SGF_START = r"\(; ?[A-Z]{1,2}\["  # where `cat` has joined a file of another format
STRAY_WORD = r".[^\s,{}();]*+"  # whatever is none of the above

# The plain spellings: those that `stones` and pente.org write. They are ASCII, so `.encode()`
# makes them patterns for bytes.
PLAIN_TURN = rf"x?{POINT}(?:\+{POINT})?"
PLAIN_NUMBER = r"[1-9][0-9]{0,5}\."
PLAIN_RESULT = r"[01](?:-[01]){1,5}|1/2-1/2|\*"
PLAIN_TAG = r'\[([A-Za-z][A-Za-z0-9 _\'?]{0,40}) "([^\x00-\x1f"\\\]]*+)"\]'


@lru_cache(maxsize=4096)
def turn_named(text: str) -> Turn:
    """The turn made of all the stones in a text, such as `c3+d4`, `xc3` or `K10`."""
    points = tuple(map(Point.named, re.findall(POINT, text)))
    return Turn(points, replaces=bool(re.search(REPLACE_SIGN + POINT, text)))
