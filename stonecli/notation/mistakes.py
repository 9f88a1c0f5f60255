"""Names what a piece of text that fits no token was probably meant to be."""

import re

from stonecli.notation.record import Record, tag_key
from stonecli.words import quoted

MIXED_FORMATS = "records in another format start here; give each format a file of its own"
SGF_START = r"\(; ?[A-Z]{1,2}\["

_CHESS_TAGS = ("eco", "fen", "whiteelo", "blackelo")
_CHESS_MOVE = r"(?:[NBRQK][a-h1-8]?x?|[a-h]x)[a-h][1-8]|O-O|0-0-0"


def stray_message(word: str) -> str:
    shown = quoted(word)
    if word == "}":
        return "this } closes no comment"
    if word[0] in "!?":
        return f"the mark {shown} follows no move"
    if re.fullmatch(r"[A-Za-z][0-9][Oo]", word):
        return f"{shown} is not a point: it has the letter O for a zero"
    if re.fullmatch(r"[0-9]{1,2}[A-Za-z]", word):
        return f"{shown} is not a point: the column letter comes first, as in {word[-1]}{word[:-1]}"
    if re.fullmatch(r"[0-9]{1,6}", word):
        return f"{shown} is not a point, and as a move number it needs its dot: {word}."
    if "+" in word:
        return f"{shown} is not a turn: + joins two points, as in c3+d4"
    return f"{shown} is not a turn such as K10, c3+d4 or xc3; a comment goes in {{braces}}"


def broken_tag_message(line: str) -> str:
    if not re.search('["“”]', line):
        return 'a tag needs a name and a value in quotes, as in [Game "Five Stones"]'
    return 'this tag is not closed with "] on its line'


def is_chess(record: Record) -> bool:
    keys = {tag_key(tag.name) for tag in record.tags}
    if "game" in keys or "gametype" in keys:
        return False
    if keys.intersection(_CHESS_TAGS):
        return True
    if not record.problems:
        return False
    # Every chess game opens with a pawn on the third or fourth rank, or with a knight.
    opening = re.search(r"(?m)^[ \t]*+1\.\s*+(?:[a-h][34]|N[acfh]3)\s", record.source)
    return bool(opening and re.search(rf"[\s.](?:{_CHESS_MOVE})(?![a-z]?\d)", record.source))
