"""Says which titles and `#` lines above a game are plain, and which of them mean the same.

A title is plain if it surely belongs to the game below, and says nothing of who won or began. The
grammar decides that, once for all the titles that differ only in a serial number.
"""

import re
from functools import lru_cache

from stonecli.notation import vocabulary
from stonecli.notation.vocabulary import any_of

COMMENTS = b"#"  # the shape of any `#` lines above tags, to which a Game tag leaves no meaning

_COMMENT_LINES = rb"(?:# [^\x00-\x1f\xef]*+(?:\r?\n *+)++)++"
_HEADINGS = "|".join(vocabulary.GAME_HEADINGS)
_SERIAL = (
    rf"(?i)(?:\b(?:{_HEADINGS}) #?(?P<game>[1-9][0-9]{{1,8}})|[ #=(][1-9]([0-9]{{2,20}}))"
    rf"(?=[,:).]? *\r?\n|[,:)] | of | - | \(| ==| --)"
).encode()


def shape_of(lines: bytes, above_tags: bool) -> bytes | None:
    """What all lines that mean the same as these have in common. None if they are not plain."""
    if above_tags and re.fullmatch(_COMMENT_LINES, lines):
        return COMMENTS
    return shape_of_words(lines, above_tags)


def shape_of_words(lines: bytes, above_tags: bool) -> bytes | None:
    """Likewise, but a `#` line is read too: where no result is written, it might hide one."""
    masked = re.sub(_SERIAL, _masked, lines)
    return _checked(masked, above_tags, True) or _checked(lines, above_tags, False)


def _masked(serial: re.Match[bytes]) -> bytes:
    """Only its first digit and its length could make a number that heads no game a year, say."""
    if serial["game"]:
        return serial[0].removesuffix(serial["game"]) + b"77"
    return serial[0].removesuffix(serial[2]) + b"7" * len(serial[2])


@lru_cache(maxsize=8192)
def _checked(lines: bytes, above_tags: bool, is_masked: bool) -> bytes | None:
    from stonecli.notation.fields import line_in  # a batch with no titles does without the grammar
    from stonecli.notation.titles import read_title

    text = lines.decode(errors="replace").replace("\r\n", "\n")
    # Such words are weighed against the players' names.
    telling = any_of(*vocabulary.RESULT_WORDS, vocabulary.STARTS, vocabulary.MOVES_FIRST)
    if re.search(rf"[\x00-\x09\x0b-\x1f\ufeff\ufffd{{]|\b{telling}", text):
        return None
    for line in filter(str.strip, text.split("\n")):
        token = line_in(f"{line}\n1. K10")  # which would show it to head a table
        if token.kind == "row" and [part.kind for part in token.parts] == ["line_comment"]:
            token = line_in(line.lstrip("# "))
        if token.kind != "title":
            return None
        title = read_title(token)
        said = title.fields, title.opener, title.claims, title.speaks_of_player
        if any(said) or title.is_mail_header or (title.opponents and not above_tags):
            return None
        if is_masked and any("77" in value for _, value in title.mentions):
            return None  # it is a date or a round, and no serial
    return lines
