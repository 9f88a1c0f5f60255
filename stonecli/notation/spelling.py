"""How points, turns, numbers, tags and results are spelled, as regular expressions.

The grammar makes its terminals of these. Code that only has to recognise a piece of the notation
takes the pattern from here too, and so does not pay for importing pyparsing.
"""

import re
from functools import lru_cache

from stonecli.notation import vocabulary
from stonecli.notation.vocabulary import any_of
from stonecli.rules.turns import Point, Turn

SPACE = r"[^\S\n]"  # within a line
WORD_END = r"(?!\w)"
DASHES = r"\-\u2010-\u2014\u2212"
DASH = f"[{DASHES}]"
BYTE_ORDER_MARK = "\ufeff"  # which ends a line: `cat` may join a file that lacks its last break
IN_LINE = f"[^\n{BYTE_ORDER_MARK}]"
LINE_END = f"(?!{IN_LINE})"
END = f"{SPACE}*+{LINE_END}"
QUOTES = '"“”„'
GAP = rf"(?:{SPACE}|[,;/|>→*`{QUOTES}{DASHES}]|\.\.++)"  # between a number or a label and its turn
LETTER = r"[^\W\d_]"

# Turns.
COLUMN = "[A-Za-z]"
POINT = rf"{COLUMN}[0-9]{{1,6}}"
REPLACE_SIGN = "[xX×]"
REPLACES = any_of(vocabulary.REPLACES)
_WHICH_STONE = r"(?i:(?: over| out)?(?: (?:\w{1,20}['’]s|my|the)(?: stone)?)?(?: on| at| of)?)"
REPLACEMENT = rf"(?:{REPLACE_SIGN}{SPACE}*+|{REPLACES}{_WHICH_STONE}:?{GAP}++){POINT}"
CAPTURE_SIGN = rf"(?:\*(?!\*)|{REPLACE_SIGN}{WORD_END})"  # touches the end of a stone
# A plus makes its stones one turn in any game. Stones with a dash between them, or nothing as in
# `c3d4`, are one turn only in a game whose turn has two.
PLUS_SIGN = rf"(?:[+&]|(?<!\w)(?i:{'|'.join(vocabulary.AND)})(?={SPACE}++{POINT}))"
_PLUS = rf"\s*+{PLUS_SIGN}\s*+"

# Traditional Pente notation counts steps from the centre: `0 R3 L2U3`.
# And not the start of `0-1`, `0.5`, `O'Brien` or `O. Smith`.
CENTRE = rf"(?:0|[Oo](?![.'’ ]++{LETTER}{{2}})){WORD_END}(?!\.5|{SPACE}*+(?:{DASH}|:))"
_ACROSS, _UP_OR_DOWN = "[LRlr][0-9]{1,6}", "[UDud][0-9]{1,6}"
_OFFSET = f"(?:[0Oo]|{_ACROSS}(?:{_UP_OR_DOWN})?|{_UP_OR_DOWN}(?:{_ACROSS})?){CAPTURE_SIGN}?"
OFFSETS = f"{_OFFSET}(?:{_PLUS}{_OFFSET})*"  # which TURN also matches, as if they were points

STONE = rf"(?:{POINT}|{REPLACEMENT}|{CENTRE})"
_MORE_STONES = rf"(?:{_PLUS}|{DASH}|(?={POINT}))(?:{REPLACE_SIGN}?{POINT}|{CENTRE}){CAPTURE_SIGN}?+"
TURN = rf"{STONE}{CAPTURE_SIGN}?+(?:{_MORE_STONES})*+(?![\w:]|{_PLUS})"
LIKE_A_STONE = r"(?i:x?[a-z]{1,2}\d\w{0,2}(?:[a-z]\d++)*+|\d\d?[a-z])"  # perhaps mistyped
LIKE_A_POINT = rf"(?<![0-9A-Za-z])(?:{LIKE_A_STONE}|[A-Z]-[0-9]{{1,2}})(?![0-9A-Za-z])"  # anywhere
SEAT_OR_POINT = r"[Pp]1\b"  # above `1.`, this starts the heading of a table: `P1 P2`
EXAMPLE_TURNS = "K10, c3+d4 or xc3"
SIZE = r"(?<![\w.])([0-9]{1,2}) ?(?:[xX×]|by) ?([0-9]{1,2})\b"

# Move numbers. One without its dot needs a word after it, or else the empty cells of a table.
COUNT = "0?[1-9][0-9]{0,6}+"
DOTS = rf"{SPACE}*+(?:[.…](?:{SPACE}*+[.…])*+\)?|\))"
_BEFORE_A_WORD = rf"(?: ?:{GAP}*+|{GAP}++)(?:{LETTER}|×)|(?:(?!{DASH}){GAP})++0{WORD_END}"
_BEFORE_EMPTY_CELLS = rf" *+[,;|\t]{GAP}*+{LINE_END}"
_NUMBER_NAME = rf"(?i:{'|'.join(vocabulary.NUMBER_NAMES)}){SPACE}*+#?"
NUMBER = (
    rf"{COUNT}(?:[ab]?{DOTS}|(?={_BEFORE_A_WORD}|{_BEFORE_EMPTY_CELLS})(?: ?:)?)"
    rf"|{_NUMBER_NAME}{COUNT}{WORD_END}(?:{DOTS}|{SPACE}*+:)?"
    rf"|(?<![^\n])\({COUNT}\)"
)
FIRST_NUMBER = rf"0?1(?:{SPACE}*+[.)](?!{SPACE}*+[.…])|\t|:{SPACE})"  # `1.`, but not `1...`

# Tags. A quote inside a value needs no escape unless `]` follows it.
TAG_NAME = rf"[^\W\d][^\[\]\n{QUOTES}]{{0,60}}?{SPACE}?"
TAG_START = rf"\[{SPACE}*+{TAG_NAME}[{QUOTES}]"
TAG_END = rf"[{QUOTES}]{SPACE}*+\]"
ESCAPED = rf"[\\{QUOTES}]"  # what a backslash escapes in a value
_VALUE = rf"(?:[^\\\n{QUOTES}]++|\\{ESCAPED}|\\|(?!{TAG_END})[{QUOTES}])*+"
_VALUE_ENDING_IN_BACKSLASH = rf"[^\n{QUOTES}]*\\"  # as other programs write a Windows folder
_QUOTED = rf"({TAG_NAME})[{QUOTES}]({_VALUE}|{_VALUE_ENDING_IN_BACKSLASH}){TAG_END}"
_SINGLE_QUOTED = rf"(\w[\w ]{{0,60}}?){SPACE}++['‘]([^\[\]\n]*)['’]{SPACE}*+\]"
TAG = rf"\[{SPACE}*+(?:{_QUOTED}|{_SINGLE_QUOTED})"

# Annotations. A comment never runs into a line of tags: there it is unclosed.
OPEN_COMMENT = rf"\{{[^}}\n]*+(?:\n(?!{SPACE}*+{TAG_START})[^}}\n]*+)*+"
COMMENT = rf"{OPEN_COMMENT}\}}"
LINE_COMMENT = f"[;#]{IN_LINE}*+"
REMARK_HINT = "a remark goes in {braces}"
MARK = r"[!?]++|\$[0-9]{1,3}+"
NUMBERED_MARKS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}  # PGN's

# Results.
HALVES = ("1/2", "½", "0.5")
BETWEEN_SCORES = f"(?:{DASH}|:)"
SCORE = f"(?:{'|'.join(map(re.escape, HALVES))}|[01])"
SCORES = rf"{SCORE}(?:{SPACE}*{BETWEEN_SCORES}{SPACE}*{SCORE}){{1,5}}{WORD_END}"
LIKE_A_SCORE = (
    rf"(?<![\w:./-])(?:{SCORES}|[0-9] ?{BETWEEN_SCORES} ?[0-9]\b)(?![:./-]\d)"  # anywhere
)

OTHER_FORMAT = r"\(; ?[A-Z]{1,2}\[|Piskvorky [0-9]+x"  # where `cat` has joined an SGF or a psq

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
    names = re.findall(f"{POINT}(?![0-9'’])", text)  # but not the end of `Player1's`
    joined = "+".join(names)
    is_plain = text in (joined, f"x{joined}")  # which spares most runs compiling the pattern
    replaces = text != joined if is_plain else bool(re.search(REPLACEMENT, text))
    return Turn(tuple(map(Point.named, names)), replaces)


@lru_cache(maxsize=1024)
def number_parts(text: str) -> tuple[int, bool]:
    """A move number's value, and whether its round is under way, as after `1...` or `1b.`."""
    continues = "…" in text or text.count(".") > 1 or bool(re.search("[0-9]b", text))
    return int(re.sub("[^0-9]", "", text)), continues


@lru_cache(maxsize=4096)
def has_capture_sign(text: str) -> bool:
    """Whether a turn's text marks a capture, as `N10*` does."""
    return bool(re.search(f"[0-9]{CAPTURE_SIGN}", text))


def has_plus(text: str) -> bool:
    """Whether a turn's text joins its stones with a plus."""
    return "+" in text or (not text.isalnum() and bool(re.search(PLUS_SIGN, text)))


def holds_point(text: str) -> bool:
    """Whether any word of a text looks like a point."""
    return bool(re.search(LIKE_A_POINT, text))


def offsets_named(text: str) -> Turn:
    """The offsets in a text such as `L2U3` or `R1+U1`, as points counted from the centre."""
    points = []
    for offset in re.split(PLUS_SIGN, text.upper()):
        steps = dict.fromkeys("LRUD", 0)
        for step in re.findall(f"{_ACROSS}|{_UP_OR_DOWN}", offset):
            steps[step[0]] = int(step[1:])
        points.append(Point(steps["R"] - steps["L"], steps["U"] - steps["D"]))
    return Turn(tuple(points))


@lru_cache(maxsize=256)
def tag_parts(text: str) -> tuple[str, str]:
    """The name and the unescaped value in a text that matches TAG."""
    [(name, value, single_quoted_name, single_quoted_value)] = re.findall(TAG, text)
    value = re.sub(rf"\\({ESCAPED})", r"\1", value or single_quoted_value)
    return (name or single_quoted_name).strip(), value
