"""The notation's grammar: the tokens that a record is made of.

Tokens are coarse (a whole run of tags, a whole run of turns), which makes pyparsing twenty times
faster than one element for each character class. The grammar is flat because pyparsing recurses:
`RecordParser` keeps the stack of open variations, and knows which token may follow which.
"""

import re
from collections.abc import Iterator

import pyparsing as pp

from stonecli.notation.titles import LONGEST_TITLE, heads_a_game
from stonecli.rules.variants import GAMES

SPACE = r"[^\S\n]"
SEPARATOR = r"[\s,.\u200b\x1a\ufeff]"
DASH = r"[-\u2010-\u2014\u2212]"
WORD_END = r"(?!\w)"

# Tags. A quote inside a value needs no escape unless `]` follows it.
QUOTES = '"“”„'
_NAME = rf"[^\W\d][^\[\]\n{QUOTES}]{{0,60}}?{SPACE}?"
_CLOSE = rf"[{QUOTES}]{SPACE}*+\]"
TAG_START = rf"\[{SPACE}*+{_NAME}[{QUOTES}]"
TAG = re.compile(
    rf"\[{SPACE}*+(?:({_NAME})[{QUOTES}]"
    rf"((?:[^\\\n{QUOTES}]++|\\[\\{QUOTES}]|\\|(?!{_CLOSE})[{QUOTES}])*+|[^\n{QUOTES}]*\\){_CLOSE}"
    rf"|(\w[\w ]{{0,60}}?){SPACE}++['‘]([^\[\]\n]*)['’]{SPACE}*+\])"
)
TAG_LINE = rf"{SPACE}*+(?={TAG_START})"
ESCAPE = re.compile(rf"\\([\\{QUOTES}])")

# Annotations. A comment that is still open at a line of tags stops there, without its `}`.
COMMENT = rf"\{{[^}}\n]*+(?:\n(?!{TAG_LINE})[^}}\n]*+)*+\}}?"
LINE_COMMENT = r"[;#].*"
MARK = r"[!?]++"
VARIATION_BRACKET = r"[()]"

# Results.
_SCORE = r"(?:1/2|½|0\.5|[01])"
_COLOURS = "|".join(sorted({colour for rules in GAMES.values() for colour in rules.colours}))
RESULT = (
    rf"(?:{_SCORE}(?:{SPACE}*(?:{DASH}|:){SPACE}*{_SCORE}){{1,5}}"
    rf"|(?i:(?:{_COLOURS}|player{SPACE}*[1-6]){SPACE}+(?:wins|won)|drawn?)){WORD_END}|\*"
)

# Turns. Whether `c3 d4` is one turn or two depends on the game, so grouping.py decides that.
POINT = r"[A-Za-z][0-9]{1,6}"
_STONE = rf"(?:[xX×]{SPACE}*+)?{POINT}"
TURN = (
    rf"{_STONE}(?:(?:\s*+\+\s*+|{SPACE}*+{DASH}{SPACE}*+|(?=[A-Za-z][0-9])){_STONE}){{0,7}}+"
    rf"{WORD_END}(?!\s*+\+)"
    rf"|[0Oo]{WORD_END}(?!\.5|{SPACE}*+(?:{DASH}|:))"
    rf"|(?i:resigns?|resigned){WORD_END}"
)
_DOTS = rf"{SPACE}*+(?:[.…](?:{SPACE}*+[.…])*+|\))"
# A spreadsheet's first column has numbers with no dot.
NUMBER = rf"0?[1-9][0-9]{{0,6}}(?:{_DOTS}|:(?={SPACE}*+{_STONE})|(?=\t{SPACE}*+{_STONE}))"
FIRST_NUMBER = rf"0?1(?:{SPACE}*+[.)](?!{SPACE}*+[.…])|\t|:{SPACE})"
NEW_GAME_LINE = rf"(?m)^{SPACE}*+{FIRST_NUMBER}"
NUMBER_OR_TURN = re.compile(rf"({NUMBER})|({TURN})|\n")
_GAP = rf"(?:{SPACE}++|[,.\u200b\x1a]|\n++(?!{SPACE}*+{FIRST_NUMBER}))*+"
_LONGEST_RUN = 4096  # so that the limit on turns is noticed as soon as it is passed

# Few files have titles, so these are compiled only when a line may be one.
_GAME_START = rf"{TAG_LINE}|{SPACE}*+{FIRST_NUMBER}"
_NEVER_A_TITLE = (
    rf"[\[{{;#!?()]|{FIRST_NUMBER}|{NUMBER}{SPACE}*+(?:{TURN}|$)"
    rf"|(?:(?:{RESULT}|{TURN}|(?i:forfeit))(?:{SPACE}|[,.!?])*+)++(?:$|[{{;(])"
)
_TITLE_LINE = rf"(?m)^{SPACE}*+(?!{_NEVER_A_TITLE})\S.*"
_PLAINLY_NO_TITLE = r"[\[{;#!?()]|[0-9]++[.)]++ *+x?[A-Za-z][0-9]++[\s+!?]|[-01/2*]{1,11} *$"


class Token:
    __slots__ = ("end", "kind", "start")

    def __init__(self, kind: str, start: int, end: int) -> None:
        self.kind = kind
        self.start = start
        self.end = end


def _token(kind: str, pattern: str) -> pp.ParserElement:
    """A token, and the separators after it. It parses to a Token."""

    def label(_text: str, start: int, found: pp.ParseResults) -> Token:
        return Token(kind, start, found[0].end(1))

    element = pp.Regex(f"({pattern}){SEPARATOR}*+", re.MULTILINE, as_match=True)
    return element.leave_whitespace().set_name(kind).add_parse_action(label)


def _is_title(text: str, start: int, _found: pp.ParseResults) -> bool:
    while start and text[start - 1] != "\n":
        start -= 1
        if not text[start].isspace():
            return False
    return heads_a_game(text, start, re.compile(_TITLE_LINE), re.compile(_GAME_START))


tags = _token("tags", rf"(?=\[)(?:\s*+{TAG.pattern}){{1,{_LONGEST_RUN}}}+")
title = _token(
    "title", rf"(?<!\S)(?=\S)(?!{_PLAINLY_NO_TITLE}).{{1,{LONGEST_TITLE}}}+$"
).add_condition(_is_title)
turns = _token("turns", rf"(?=[\w×])(?:{_GAP}(?:{NUMBER}|{TURN})){{1,{_LONGEST_RUN}}}+")
result = _token("result", RESULT)
annotation = _token("annotation", f"{COMMENT}|{LINE_COMMENT}|{MARK}|{VARIATION_BRACKET}")
forfeit = _token("forfeit", rf"(?i:forfeit){WORD_END}")
broken_tag = _token("broken tag", r"\[.*")
blank_start = _token("start", rf"\A(?={SEPARATOR})")
stray = _token("stray", r".[^\s,{}();]*+")

TOKEN = annotation | tags | title | turns | result | forfeit | broken_tag | blank_start | stray
TOKEN.set_whitespace_chars("").parse_with_tabs()  # the tokens skip their own separators


def tokens(text: str) -> Iterator[Token]:
    """The tokens of a text, lazily. Every character but a separator is in one."""
    for found, _, _ in TOKEN.scan_string(text):
        if found[0].kind != "start":
            yield found[0]
