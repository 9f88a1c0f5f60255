"""Names the kinds of file that may well hold games, but that stones does not read.

Each is refused, and never skipped: a folder must not pass while its games go unjudged.
"""

import re

from stonecli.problems import NoGames, Unreadable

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


def check_is_supported(head: bytes) -> None:
    """Raises Unreadable, with its name, if a source that starts so is of a kind named here."""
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
