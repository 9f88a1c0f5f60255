"""Tells from the start of a source what it holds: our notation, another format, or no text.

Most patterns here are left as strings, so that a plain game does not pay for compiling them.
"""

import re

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

# Likenesses of our notation. They are wider than the grammar, but a row has at most two digits.
_LIKE_A_POINT = rf"{COLUMN}\d\d?"
_LIKE_A_TURN = rf"(?:{REPLACE_SIGN} ?)?{_LIKE_A_POINT}(?:{_LIKE_A_POINT})?\b"
_LIKE_A_NUMBER = r"\d{1,6}+\s?[.)]"
LIKE_A_TAG = r"\[ *+\w[^\[\](,\r\n]{1,60}?(?:[\"“”]|\w ['‘])"
_LIKE_AN_OFFSET = r"[lrud]\d"

# A line that can only be ours: a tag, a numbered move, or a move with no prose after it.
_TAG_LINE = rf"{LIKE_A_TAG}.*\]"
_NUMBERED_LINE = rf"{_LIKE_A_NUMBER}[.)]*+ *+(?:{_LIKE_A_TURN}|[0o]\b)"
_AFTER_A_TURN = rf"$|{PLUS_SIGN}|[,({{;-]|{_LIKE_A_TURN}|{_LIKE_AN_OFFSET}"
_UNNUMBERED_LINE = rf"(?:{_LIKE_A_TURN}|0\b) *+(?:{_AFTER_A_TURN})"
_OUR_LINE = rf"(?im)^{SPACE}*+(?:{_TAG_LINE}|{_NUMBERED_LINE}|{_UNNUMBERED_LINE})"

_CONTROL_CHARACTER = rb"[\x00-\x08\x0e-\x19\x1c-\x1f]"  # but not white space, Ctrl-Z or Escape
_TEXT_BYTES_PER_CONTROL = 25
_MOST_ZEROS_IN_TEXT = 2
_UNMARKED_UTF_16 = rb"\x00?(?:[\t-\xfe]\x00){3}"

# The mark in a page or a picture. These only show games that are recorded elsewhere, and so may be
# skipped, or drawn again.
MADE_BY = "made by stones replay"
OUR_PAGE = f"<!DOCTYPE html><!-- {MADE_BY} -->".encode()
OUR_DRAWING = rb"(?s)%b|(?:<svg |\x89PNG|GIF89a).{0,999}?%b" % (OUR_PAGE, MADE_BY.encode())

_SAVE_AS_TEXT = "save it as plain text"
_UNPACK = "unpack it, or pack it as a zip"
_NOT_READ = "which stones does not read"
OFFICE_DOCUMENT = f"it is a word-processor or spreadsheet document; {_SAVE_AS_TEXT} or CSV"

# Windows keeps thumbnails, in Thumbs.db, in the same container as old .doc and .xls files.
_THUMBNAILS = b"|".join(name.encode("utf-16-le") for name in ("Catalog\0", "256_", "96_"))

# What each kind of file starts with.
_REFUSALS = {
    rb"\xd0\xcf\x11\xe0(?!(?s:.*)(?:%b))|\xffWPC" % _THUMBNAILS: OFFICE_DOCUMENT,
    rb"<\?xml[^>]*+>\s*+<(?:\?mso-application|office:document)": OFFICE_DOCUMENT,
    rb"\{\\rtf": f"it is a rich text document; {_SAVE_AS_TEXT}",
    rb"%PDF-": f"it is a PDF document; {_SAVE_AS_TEXT}",
    rb"(?s:.{257})ustar[\0 ]": f"it is a tar archive; {_UNPACK}",
    rb"7z\xbc\xaf": f"it is a 7z archive; {_UNPACK}",
    rb"Rar!\x1a\x07": f"it is a rar archive; {_UNPACK}",
    rb"\xfd7zXZ": f"it is an xz archive; {_UNPACK}",
    rb"BZh[1-9](?:1AY&SY|\x17rE8P)": f"it is a bzip2 archive; {_UNPACK}",
    rb"\x28\xb5\x2f\xfd": f"it is a zstd archive; {_UNPACK}",
    rb"\{\[C6\]": f"it is a Connect6 contest record, {_NOT_READ}",
    rb"(?s)(?=<)(?=.*<database\b).*<(?:countries>|game [^<>]*bresult=)": (
        f"it is a RenjuNet XML database, {_NOT_READ}"
    ),
    # Two names, neither of them the header of a psq, and then x,y,milliseconds.
    rb"(?i)(?:(?![^\r\n]*kvorky\W)[^,\r\n]*+(?:\r\n?|\n)){2}\d\d?,\d\d?,\d++(?![^\r\n])": (
        f"it is a Piskvork .rec file, {_NOT_READ}; save the game as .psq"
    ),
}
_BEFORE_CONTENT = rb"(?:\xef\xbb\xbf)?\s*+"

# Its GameType is the site's number for the game, and the board's size. It must precede the moves.
_PLAYOK_TAG = rb'(?s)(?:(?!\s1\.\s).)*?\[GameType "\d+,\d+'
_PLAYOK = (
    f"it is a PlayOK record, {_NOT_READ}; to judge it, replace GameType with Game and Size tags, "
    "take the swap words out of its moves, and give --columns with-i"
)
_LONGEST_TAGS = 4096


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
    in_tag_or_line_comment = re.match(rf"\s*+(?:[#;]|{LIKE_A_TAG})", same_line)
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
    if re.match(_UNMARKED_UTF_16, head):
        raise Unreadable(
            "it looks like UTF-16 without a byte order mark; "
            "give --encoding utf-16-le or --encoding utf-16-be"
        )
    controls = len(re.findall(_CONTROL_CHARACTER, head))
    most_controls = 1 + len(head) // _TEXT_BYTES_PER_CONTROL
    if controls > most_controls or head.count(b"\0") > _MOST_ZEROS_IN_TEXT:
        raise NoGames("it is a binary file, not text")


def check_is_supported(head: bytes) -> None:
    """Raises Unreadable, with its name, if a source that starts so is of a kind that is not read.

    Such a file is refused and never skipped: a folder must not pass while its games go unjudged.
    """
    content = re.sub(rb"\A" + _BEFORE_CONTENT, b"", head)
    if content.startswith(OUR_PAGE):
        raise NoGames("it is a page that `stones replay` made")
    for start, refusal in _REFUSALS.items():
        if re.match(start, content):
            raise Unreadable(refusal)
    check_is_not_playok(head)


def check_is_not_playok(head: bytes) -> None:
    """The part of `check_is_supported` for a source that starts as our own notation does."""
    if head.find(b"GameType", 0, _LONGEST_TAGS) > 0 and re.match(_PLAYOK_TAG, head[:_LONGEST_TAGS]):
        raise Unreadable(_PLAYOK)
