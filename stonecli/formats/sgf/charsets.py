"""Chooses the encoding of one SGF game. A file may join games in several, each named by its CA."""

import codecs
import re
from functools import lru_cache

from stonecli.decoding import UTF_8, WESTERN, is_utf8

# In these encodings the second byte of a character may be `\` or `]`. Each has its first bytes.
LEAD_BYTES = {
    "cp932": rb"\x81-\x9f\xe0-\xfc",
    "gb18030": rb"\x81-\xfe",
    "cp950": rb"\x81-\xfe",
    "cp949": rb"\x81-\xfe",
}
# Programs name a standard, and write what Windows makes of it.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "iso8859-1": WESTERN,
}

_CA_PROPERTY = re.compile(rb"(?i)(?<![A-Z])CA\s*+\[\s*+([\w.:-]{1,30})\s*+\]")
_VENDOR_PREFIX = r"(?i)^x-|^windows-(?=31j)"  # which Python's names lack
# Codecs that are no character set or that keep a state, and two that need no declaring.
_IGNORED_CODECS = "escape|idna|punycode|2022|ascii|utf-8"
_ASCII_TEXT = bytes(range(32, 127)) + b"\t\r\n"

# A double-byte character that ends in `\`, and so hides the `]` before the next property.
_HIDDEN_BRACKET = re.compile(rb"[\x80-\xff]\\\]\s*+(?:;\s*+)?[A-Z]++\[")


def declared_encoding(game: bytes) -> str | None:
    """The codec that a game's CA names, if the game can have been written in it."""
    found = _CA_PROPERTY.search(game)
    return _codec(found[1].decode()) if found else None


def choose_encoding(game: bytes, declared: str | None) -> str | None:
    """The encoding to read a game in, or None if only the user can say.

    CA is often left behind when a file is saved again as UTF-8, so valid UTF-8 outranks it. But a
    short Chinese or Korean name can be valid UTF-8 by chance, so a double-byte CA always holds.
    """
    if declared in LEAD_BYTES and not game.isascii():
        return declared
    if is_utf8(game):
        return UTF_8
    encoding = declared or WESTERN
    return None if encoding == WESTERN and _HIDDEN_BRACKET.search(game) else encoding


@lru_cache(maxsize=64)
def _codec(charset: str) -> str | None:
    try:
        name = codecs.lookup(re.sub(_VENDOR_PREFIX, "", charset)).name
        if re.search(_IGNORED_CODECS, name) or _ASCII_TEXT.decode(name) != _ASCII_TEXT.decode():
            return None
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name)
