"""Tells a title line, such as `Club night, 3 May`, from a line of mistyped moves."""

import re
from contextlib import suppress
from functools import lru_cache

from stonecli.notation.record import Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, RULE_TAGS

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500

_LIKE_A_MOVE = r"(?i:x?[a-z]{1,2}\d\w{0,2}(?:[a-z]\d+)?|\d\d?[a-z])"
_LIKE_AN_ENDING = r"(?i:result|resign\w*|forfeit\w*|wins?|won|drawn?|[01] ?- ?[01]|1/2)"


def heads_a_game(
    text: str, start: int, title_line: re.Pattern[str], game_start: re.Pattern[str]
) -> bool:
    """Whether the lines from `start` are prose, with a game's tags or first number below."""
    for _ in range(MOST_TITLE_LINES):
        line = title_line.match(text, start)
        if not line or not is_prose(line[0]):
            return False
        start = line.end()
        blank = re.compile(r"(?:\n++|[^\S\n]*+(?:[#;].*)?\n)*+").match(text, start)
        start = blank.end() if blank else start
        if game_start.match(text, start):
            return True
    return False


@lru_cache(maxsize=2 * MOST_TITLE_LINES)
def is_prose(line: str) -> bool:
    if len(line) > LONGEST_TITLE or re.search(r'["”]\s*\]', line):
        return False
    words = re.findall(r"\w+", line)
    like_moves = [bool(re.fullmatch(_LIKE_A_MOVE, word)) for word in words]
    if not any(like_moves):
        # `K 10` and `10` are mistyped moves, and a row of dashes or a date is not.
        return not words or any(len(word) > 2 or not word.isascii() for word in words)
    real_words = sum(word.isalpha() and (len(word) > 2 or not word.isascii()) for word in words)
    leads_with_move = like_moves[0] or (words[0].isdigit() and like_moves[1])
    return real_words > sum(like_moves) if leads_with_move else real_words >= sum(like_moves)


def starts_next_game(text: str, end: int, line: str, after_blank_line: bool) -> bool:
    """Whether a line of prose below a game with no result is a title, and not its last words."""
    if re.compile(r"\n[^\S\n]*+\n").match(text, end):
        return after_blank_line and not re.match(rf"(?:\w+ )?{_LIKE_AN_ENDING}\b", line)
    speaks_of_play = re.search(rf"\b(?:{_LIKE_A_MOVE}|{_LIKE_AN_ENDING})\b", line)
    return after_blank_line or (len(line.split()) > 1 and not speaks_of_play)


def unbracketed_tag(title: Tag) -> Tag | None:
    """`Size: 13` is a tag that lost its brackets, while `Tournament: Spring Open` is a title."""
    found = re.fullmatch(r'([A-Za-z][A-Za-z0-9 ]{1,20}?) *(?:[:=]\s*"?|")(.+?)"?', title.value)
    if not found:
        return None
    key, value = tag_key(found[1]), found[2]
    is_tag = key in NAME_KEYS or key in ("stalemate", "repetition", "size", "termination")
    is_tag |= key == "result" and bool(re.fullmatch(r"[-–01/2½* ]+|(?i:draw|\w+ wins)", value))
    for read, keys in RULE_TAGS.values():
        with suppress(ValueError):
            is_tag = is_tag or (key in keys and read(value) is not None)
    return title._replace(name=found[1], value=value) if is_tag else None
