"""Tells a title line, such as `Club night, 3 May`, from a line of mistyped moves."""

import re
from contextlib import suppress
from functools import lru_cache

from stonecli.notation import spelling
from stonecli.notation.record import Tag, tag_key
from stonecli.notation.spelling import FIRST_NUMBER, MARK, NUMBER, PLUS_SIGN, SPACE, STONE, TURN
from stonecli.notation.tags import NAME_KEYS, RULE_TAGS

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500

_PLAIN_MOVES = rf"(?:{spelling.PLAIN_NUMBER} *+{spelling.PLAIN_TURN}\s|{spelling.PLAIN_RESULT} *$)"
_MOVE_OR_RESULT = rf"(?:{spelling.RESULT}|{TURN}|{spelling.FORFEIT})(?:{SPACE}|[,.]|{MARK})*+"
# How a line begins that is part of a record, whatever words follow.
_PARTS_OF_A_RECORD = (
    rf"[\[{{;#()]|{MARK}",  # a tag or an annotation
    rf"{FIRST_NUMBER}|{NUMBER}{SPACE}*+(?:{TURN}|$)",  # a numbered move
    rf"{STONE}{SPACE}*+{PLUS_SIGN}{SPACE}*+{STONE}",  # a turn of two stones
    rf"(?:{_MOVE_OR_RESULT})++(?:$|[{{;(])",  # only moves, up to any annotation
)
_OTHER_LINE = rf"(?m)^{SPACE}*+(?!{'|'.join(_PARTS_OF_A_RECORD)})\S.*"
_BLANK_AND_COMMENT_LINES = rf"(?:\n++|{SPACE}*+(?:{spelling.LINE_COMMENT})?\n)*+"
_GAME_START = rf"{SPACE}*+(?:{spelling.TAG_START}|{FIRST_NUMBER})"
_LIKE_AN_ENDING = r"(?i:result|resign\w*|forfeit\w*|wins?|won|drawn?|[01] ?- ?[01]|1/2)"


def is_title(text: str, start: int) -> bool:
    """Whether a line of prose starts here, with only prose between it and a game's start."""
    if re.compile(rf"(?m){_PLAIN_MOVES}").match(text, start):
        return False  # nearly every line, which spares most runs compiling the patterns below
    while start and text[start - 1] != "\n":
        start -= 1
        if not text[start].isspace():
            return False
    for _ in range(MOST_TITLE_LINES):
        line = re.compile(_OTHER_LINE).match(text, start)
        if not line or not _is_prose(line[0]):
            return False
        between = re.compile(_BLANK_AND_COMMENT_LINES).match(text, line.end())
        start = between.end() if between else line.end()
        if re.compile(_GAME_START).match(text, start):
            return True
    return False


@lru_cache(maxsize=2 * MOST_TITLE_LINES)
def _is_prose(line: str) -> bool:
    """Whether real words outweigh those that look like moves.

    `B2 league final` is prose, and `K1O L10 oops` is not.
    """
    if len(line) > LONGEST_TITLE or re.search(r'["”]\s*\]', line):  # a tag that lost its start
        return False
    words = re.findall(r"\w+", line)
    like_moves = [bool(re.fullmatch(spelling.LIKE_A_STONE, word)) for word in words]
    long_words = [word for word in words if len(word) > 2 or not word.isascii()]
    if not any(like_moves):
        # `K 10` and `10` are mistyped moves, and a row of dashes or a date is not.
        return bool(long_words) or not words
    real_words = sum(map(str.isalpha, long_words))
    leads_with_move = like_moves[0] or (words[0].isdigit() and like_moves[1])
    if not leads_with_move:
        return real_words >= sum(like_moves)
    if comment := re.search("[{;]", line):  # its words are prose, whatever the line is
        return _is_prose(line[: comment.start()])
    return real_words > sum(like_moves)


def heads_next_game(text: str, start: int, end: int, after_blank_line: bool) -> bool:
    """Whether a title below an unfinished game heads the next one, and is not its last words."""
    line = text[start:end]
    if re.compile(rf"\n{SPACE}*+\n").match(text, end):  # a blank line parts it from the next game
        return after_blank_line and not re.match(rf"(?:\w+ )?{_LIKE_AN_ENDING}\b", line)
    speaks_of_play = re.search(rf"\b(?:{spelling.LIKE_A_STONE}|{_LIKE_AN_ENDING})\b", line)
    return after_blank_line or (len(line.split()) > 1 and not speaks_of_play)


def unbracketed_tag(title: Tag) -> Tag | None:
    """The tag that a title such as `Size: 13` means. `Tournament: Spring Open` means none."""
    found = re.fullmatch(r'([A-Za-z][A-Za-z0-9 ]{1,20}?) *(?:[:=]\s*"?|")(.+?)"?', title.value)
    if found and _is_tag(tag_key(found[1]), found[2]):
        return title._replace(name=found[1], value=found[2])
    return None


def _is_tag(key: str, value: str) -> bool:
    if key in NAME_KEYS or key in ("stalemate", "repetition", "size", "termination"):
        return True  # no title starts so, and a bad value must be reported
    if key == "result":
        return bool(re.fullmatch(r"[-–01/2½* ]+|(?i:draw|\w+ wins)", value))
    for rule in RULE_TAGS.values():
        if key in rule.keys:
            with suppress(ValueError):
                rule.read(value)
                return True
    return False
