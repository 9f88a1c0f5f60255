"""Tells from the start of a source what it holds: our notation, another format, or no games.

Most patterns here are left as strings, so that a plain game does not pay for compiling them.
"""

import re

from stonecli import limits
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.spelling import (
    BYTE_ORDER_MARK,
    COLUMN,
    PLUS_SIGN,
    POINT,
    REPLACE_SIGN,
    SPACE,
)
from stonecli.problems import NoGames, Unreadable

# A tag as far as its quote, or a first move. Every source is tried, so this stays ASCII and simple.
_PLAIN_START = re.compile(rf'(?:{BYTE_ORDER_MARK})?\s*(?:\[\w[\w ]* "|1\. ?{POINT})'.encode())
_HEAD_BYTES = 4096  # enough to show what kind of file this is

# At the top of a file, any node with a property is SGF.
_SGF_AT_TOP = r"\A\s*+\(\s*+;[\s;(]*+[A-Za-z]++\s*+\["
# Below other text only the properties that games start with count: a C loop starts `(;a[` too.
_SGF_BELOW_TEXT = (
    r"\(\s{0,99}+(?:;[\s;(]{0,99}+(?:[A-Z]{2}\s{0,9}\[|C\[|[BW]\[\w{2,3}\])|(?:FF|GM)\[\d)"
)
# `Piskvorky 15x15` at the start of a line, with the Czech š in any encoding.
_PSQ_HEADER = r"(?im)^[\W\xef]{0,99}?pi\S{1,2}kvorky\W{1,9}\d+ ?x ?\d"
_SGF_OR_PSQ_STONE = r";\s*[BW]\[|\A\s*\d+,\d"

# Likenesses of our notation. They are wider than the grammar, so that a mistyped game is still
# judged, but a row has at most two digits, so that prose and code are not.
_LIKE_A_POINT = rf"{COLUMN}\d\d?"
_LIKE_A_TURN = rf"(?:{REPLACE_SIGN} ?)?{_LIKE_A_POINT}(?:{_LIKE_A_POINT})?\b"
_LIKE_A_NUMBER = r"\d{1,6}+\s?[.)]"
_LIKE_A_TAG = r"\[ *+\w[^\[\]\r\n]{0,60}?[\"“”'‘]"
_LIKE_AN_OFFSET = r"[lrud]\d"

# A line that can only be ours: a tag, a numbered move, or a move with no prose after it.
_TAG_LINE = rf"{_LIKE_A_TAG}.*\]"
_NUMBERED_LINE = rf"{_LIKE_A_NUMBER}[.)]*+ *+(?:{_LIKE_A_TURN}|[0o]\b)"
_AFTER_A_TURN = rf"$|{PLUS_SIGN}|[,({{;-]|{_LIKE_A_TURN}|{_LIKE_AN_OFFSET}"
_UNNUMBERED_LINE = rf"(?:{_LIKE_A_TURN}|0\b) *+(?:{_AFTER_A_TURN})"
_OUR_LINE = rf"(?im)^{SPACE}*+(?:{_TAG_LINE}|{_NUMBERED_LINE}|{_UNNUMBERED_LINE})"

# The least that makes a text worth judging.
_LINE_START = r"(?:^|[\r}])[^\S\r\n]*+"  # or the end of a comment
_MISTYPED_MOVE = rf"[0o]\s|[^\W\d]{{1,2}}\d|{COLUMN} \d\d?\s|\d\d?{COLUMN}\b"  # KK10, K 10, 10K
_SIGNS_OF_A_GAME = (
    rf"{_LINE_START}(?:{_LIKE_A_TAG}|{_LIKE_A_TURN})",
    rf"{_LINE_START}\[(?:game|size|result)\b[^\]\r\n]*+\](?![(:])",  # no quotes, and not a link
    rf"{_LINE_START}[0o]\s*+(?:$|{_LIKE_AN_OFFSET})",  # traditional notation
    rf"{_LINE_START}{_LIKE_A_NUMBER}[^\S\r\n]*+(?:{_MISTYPED_MOVE})",
    rf"\b{_LIKE_A_TURN}(?:[\s,-]|{PLUS_SIGN}){{1,9}}{_LIKE_A_TURN}",  # two turns, anywhere
    rf"^\s?\d{{1,6}}+[.)]\s*+(?:\S{{1,6}}\s)?{_LIKE_A_TURN}",  # a round with one sound turn
)

_CONTROL_CHARACTER = rb"[\x00-\x08\x0e-\x19\x1c-\x1f]"  # but not white space, Ctrl-Z or Escape
_TEXT_BYTES_PER_CONTROL = 25
_MOST_ZEROS_IN_TEXT = 2
_UNMARKED_UTF_16 = rb"\x00?(?:[\t-\xfe]\x00){3}"
_TAR_SIGNATURE = slice(257, 262)


def starts_plainly(head: bytes) -> bool:
    """Whether a source opens with a tag or a first move, which settles that it is our notation."""
    return bool(_PLAIN_START.match(head))


def find_sgf(text: str) -> int | None:
    """The offset at which the first SGF game starts, if there is one."""
    found = "(" in text and re.search(f"{_SGF_AT_TOP}|{_SGF_BELOW_TEXT}", text)
    return found.start() if found else None


def find_psq(text: str) -> int | None:
    """The offset at which the first psq game starts, if there is one."""
    found = "kvorky" in text.lower() and re.search(_PSQ_HEADER, text)
    return found.start() if found else None


def is_only_mentioned(text: str, start: int) -> bool:
    """Whether what looks like a game here is part of a binary file, or of a record of ours."""
    above = text[:start]
    same_line = above.rpartition("\n")[2]
    in_braces = above.rfind("{") > above.rfind("}")
    in_tag_or_line_comment = re.match(rf"\s*+(?:[#;]|{_LIKE_A_TAG})", same_line)
    if "\0" in above or in_braces or in_tag_or_line_comment or re.search(_OUR_LINE, above):
        return True
    # A title may mention anything. Then our tags or moves follow it, and no foreign stones do.
    rest = text[start:]
    may_be_title = bool(same_line.strip()) or not rest.lstrip().startswith("(")
    if not (may_be_title and re.search(_OUR_LINE, rest)):
        return False
    return not re.search(_SGF_OR_PSQ_STONE, rest.partition("\n")[2])


def check_is_text(head: bytes) -> None:
    """Raises NoGames if a source that starts with these bytes is plainly not a text file.

    Raises Unreadable for UTF-16 without its mark, which must not be skipped as binary.
    """
    head = head[:_HEAD_BYTES]
    if head.startswith(b"{\\rtf"):
        raise NoGames("it is a rich text document; save it as plain text")
    if head[_TAR_SIGNATURE] == b"ustar":
        raise NoGames("it is a tar archive; unpack it, or pack it as a zip")
    if re.match(_UNMARKED_UTF_16, head):
        raise Unreadable(
            "it looks like UTF-16 without a byte order mark; "
            "give --encoding utf-16-le or --encoding utf-16-be"
        )
    controls = len(re.findall(_CONTROL_CHARACTER, head))
    most_controls = 1 + len(head) // _TEXT_BYTES_PER_CONTROL
    if controls > most_controls or head.count(b"\0") > _MOST_ZEROS_IN_TEXT:
        raise NoGames("it is a binary file, not text")


def check_holds_games(stream: ReadBuffer) -> None:
    """Raises NoGames if a text, in UTF-8, has nothing like our notation. Nothing is consumed."""
    for size in (_HEAD_BYTES, limits.RECORD_BYTES):
        data, is_all = stream.peek(size)
        if starts_plainly(data) or _has_sign_of_a_game(data):
            return
    if stream.failure:
        raise stream.failure
    if is_all:
        raise NoGames("it has nothing like a tag or a move" if data.strip() else "it is empty")


def _has_sign_of_a_game(data: bytes) -> bool:
    if not re.search(rb"[0-9A-Za-z]", data):  # much the quicker search
        return False
    text = data.decode(errors="ignore")
    return any(re.search(sign, text, re.IGNORECASE | re.MULTILINE) for sign in _SIGNS_OF_A_GAME)
