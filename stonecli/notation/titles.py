"""Tells a title line, such as `Club night, 3 May`, from a line of mistyped moves."""

import re
from functools import lru_cache

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500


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
    like_moves = [
        bool(re.fullmatch(r"(?i)x?[a-z]{1,2}\d\w{0,2}(?:[a-z]\d+)?|\d\d?[a-z]", word))
        for word in words
    ]
    if not any(like_moves):
        # `K 10` and `10` are mistyped moves, and a row of dashes or a date is not.
        return not words or any(len(word) > 2 or not word.isascii() for word in words)
    real_words = sum(word.isalpha() and (len(word) > 2 or not word.isascii()) for word in words)
    leads_with_move = like_moves[0] or (words[0].isdigit() and like_moves[1])
    return real_words > sum(like_moves) if leads_with_move else real_words >= sum(like_moves)
