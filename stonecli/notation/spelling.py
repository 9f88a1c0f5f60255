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
WHITE_SPACE = (  # what \s matches
    " \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
# Passed over between words, like white space. Editors and `cat` leave the last three: a zero-width
# space, Ctrl-Z and a byte order mark.
BYTE_ORDER_MARK = "\ufeff"
SEPARATORS = f",.\u200b\x1a{BYTE_ORDER_MARK}"

# Turns.
COLUMN = "[A-Za-z]"
POINT = rf"{COLUMN}[0-9]{{1,6}}"
REPLACE_SIGN = "[xX×]"
REPLACEMENT = rf"{REPLACE_SIGN}{SPACE}*+{POINT}"
STONE = rf"(?:{REPLACEMENT}|{POINT})"
# A plus makes its stones one turn in any game. Stones with a dash between them, or nothing as in
# `c3d4`, are one turn only in a game whose turn has two.
PLUS_SIGN = r"[+]"
PLUS = rf"\s*+{PLUS_SIGN}\s*+"
JOINER = rf"{PLUS}|{SPACE}*+{DASH}{SPACE}*+|(?={POINT})"
TURN_END = rf"{WORD_END}(?!{PLUS})"
RESIGNATION = rf"(?i:resigns?|resigned){WORD_END}"

# Traditional Pente notation counts steps from the centre: `0 R3 L2U3`.
CENTRE = rf"[0Oo]{WORD_END}(?!\.5|{SPACE}*+(?:{DASH}|:))"  # and not the start of `0-1` or `0.5`
STEP_ACROSS = "[LRlr][0-9]{1,6}"
STEP_UP_OR_DOWN = "[UDud][0-9]{1,6}"

# The grammar's `turn` as one pattern, for code that only has to find one. Offsets look like points.
TURN = rf"{STONE}(?:(?:{JOINER}){STONE}){{0,7}}+{TURN_END}|{CENTRE}|{RESIGNATION}"
LIKE_A_STONE = r"(?i:x?[a-z]{1,2}\d\w{0,2}(?:[a-z]\d+)?|\d\d?[a-z])"  # perhaps mistyped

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
_QUOTED = rf"({TAG_NAME})[{QUOTES}]({_VALUE}|{_VALUE_ENDING_IN_BACKSLASH}){TAG_END}"
_SINGLE_QUOTED = rf"(\w[\w ]{{0,60}}?){SPACE}++['‘]([^\[\]\n]*)['’]{SPACE}*+\]"
TAG = rf"\[{SPACE}*+(?:{_QUOTED}|{_SINGLE_QUOTED})"
BROKEN_TAG = r"\[.*"

# Annotations. A comment never runs into a line of tags: there it is unclosed.
OPEN_COMMENT = rf"\{{[^}}\n]*+(?:\n(?!{SPACE}*+{TAG_START})[^}}\n]*+)*+"
COMMENT = rf"{OPEN_COMMENT}\}}"
LINE_COMMENT = "[;#].*"
HEADING = "#.*"  # above a game, this kind of comment is kept with its titles
MARK = "[!?]++"

# Results.
HALVES = ("1/2", "½", "0.5")
BETWEEN_SCORES = f"(?:{DASH}|:)"
_SCORE = f"(?:{'|'.join(map(re.escape, HALVES))}|[01])"
_COLOUR = "|".join(sorted({colour for rules in GAMES.values() for colour in rules.colours}))
SCORES = rf"{_SCORE}(?:{SPACE}*{BETWEEN_SCORES}{SPACE}*{_SCORE}){{1,5}}{WORD_END}"
RESULT_IN_WORDS = rf"(?i:(?:{_COLOUR}|player{SPACE}*[1-6]){SPACE}+(?:wins|won)|drawn?){WORD_END}"
NO_RESULT = r"\*"
UNKNOWN_RESULT = r"\?(?![!?])"  # pente.org's, which claims nothing
QUERY_AT_END = rf"(?<=[\s{SEPARATORS}])\?[\s{SEPARATORS}]*+\Z"  # a result, and not a mark
RESULT = f"{SCORES}|{RESULT_IN_WORDS}|{NO_RESULT}"
FORFEIT = rf"(?i:forfeit){WORD_END}"

SGF_START = r"\(; ?[A-Z]{1,2}\["  # where `cat` has joined a file of another format
IN_STRAY_WORD = r"[^\s,{}();]"
STRAY_WORD = f".{IN_STRAY_WORD}*+"  # whatever is none of the above
ANY_WORD = rf"{OPEN_COMMENT}\}}?|{LINE_COMMENT}|{BROKEN_TAG}|{MARK}|[()]|{STRAY_WORD}"

# The plain spellings: those that `stones` and pente.org write. They are ASCII, so `.encode()`
# makes them patterns for bytes.
PLAIN_TURN = rf"x?{POINT}(?:\+{POINT})?"
PLAIN_NUMBER = r"[1-9][0-9]{0,5}\."
PLAIN_RESULT = r"(?:[01](?:-[01]){1,5}|1/2-1/2|\*)"
PLAIN_TAG_START = r'\[\w[^\r\n"]{0,60}+"'
PLAIN_TAG = r'\[([A-Za-z][A-Za-z0-9 _\'?]{0,40}) "([^\x00-\x1f"\\\]]*+)"\]'


@lru_cache(maxsize=4096)
def turn_named(text: str) -> Turn:
    """The turn made of all the stones in a text, such as `c3+d4`, `xc3` or `K10`."""
    points = tuple(map(Point.named, re.findall(POINT, text)))
    return Turn(points, replaces=bool(re.search(REPLACEMENT, text)))


def has_plus(text: str) -> bool:
    """Whether a turn's text joins its stones with a plus."""
    return bool(re.search(PLUS_SIGN, text))


def offsets_named(text: str) -> Turn:
    """The offsets in a text such as `L2U3` or `R1+U1`, as points counted from the centre."""
    points = []
    for offset in re.split(PLUS_SIGN, text.upper()):
        steps = dict.fromkeys("LRUD", 0)
        for step in re.findall(f"{STEP_ACROSS}|{STEP_UP_OR_DOWN}", offset):
            steps[step[0]] = int(step[1:])
        points.append(Point(steps["R"] - steps["L"], steps["U"] - steps["D"]))
    return Turn(tuple(points))


@lru_cache(maxsize=256)
def tag_parts(text: str) -> tuple[str, str]:
    """The name and the unescaped value in a text that matches TAG."""
    [(name, value, single_quoted_name, single_quoted_value)] = re.findall(TAG, text)
    value = re.sub(rf"\\({ESCAPED})", r"\1", value or single_quoted_value)
    return (name or single_quoted_name).strip(), value
