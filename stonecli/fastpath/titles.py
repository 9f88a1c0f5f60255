"""Says which titles and `#` lines above a game are plain, and which of them mean the same.

A title is plain if it says the same whatever the tags below it call the players, and surely belongs
to that game. The grammar decides that, once for all the titles that differ only in a game's number.
"""

import re
from functools import lru_cache

from stonecli.notation import vocabulary
from stonecli.notation.vocabulary import any_of

COMMENTS = b"#"  # the shape of any `#` lines above tags, to which a Game tag leaves no meaning

_COMMENT_LINES = re.compile(rb"(?:# [^\x00-\x1f\xef]*+(?:\r?\n *+)++)++")
_HEADINGS = "|".join(vocabulary.GAME_HEADINGS)
_GAME_NUMBER = re.compile(
    rf"(?i)(\b(?:{_HEADINGS}) #?)[1-9][0-9]{{1,8}}(?=[,:)]? *\r?\n|[,:)] | of | - | \()".encode()
)


def shape_of(lines: bytes, above_tags: bool) -> bytes | None:
    """What all lines that mean the same as these have in common. None if they are not plain."""
    if above_tags and _COMMENT_LINES.fullmatch(lines):
        return COMMENTS
    shape = _GAME_NUMBER.sub(_some_number, lines)
    return shape if _are_plain(shape) else None


def _some_number(heading: re.Match[bytes]) -> bytes:
    return heading[1] + b"77"


@lru_cache(maxsize=1024)
def _are_plain(lines: bytes) -> bool:
    text = lines.decode(errors="replace").replace("\r\n", "\n")
    return not re.search("[\x00-\x09\x0b-\x1f\ufeff\ufffd{]", text) and all(
        map(_is_plain, filter(str.strip, text.split("\n")))
    )


def _is_plain(line: str) -> bool:
    from stonecli.notation.fields import line_in  # a batch with no titles does without the grammar
    from stonecli.notation.titles import read_title

    token = line_in(f"{line}\n1. K10")  # which would show it to head a table
    if token.kind == "row" and [part.kind for part in token.parts] == ["line_comment"]:
        token = line_in(line.lstrip("# "))
    if token.kind != "title":
        return False
    title = read_title(token)
    # Such words are weighed against the players' names.
    telling = any_of(*vocabulary.RESULT_WORDS, vocabulary.STARTS, vocabulary.MOVES_FIRST)
    said = title.fields, title.opponents, title.opener, title.claims, title.speaks_of_player
    return not (any(said) or title.is_mail_header or re.search(rf"\b{telling}", line))
