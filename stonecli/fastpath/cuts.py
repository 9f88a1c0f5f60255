"""Finds places where a file can be cut so that its parts read as the whole would."""

import re

_TURN = rb"x?[A-Za-z][0-9]{1,2}(?:\+[A-Za-z][0-9]{1,2})?(?![^ \r\n])"
_NUMBER = rb"(?:[1-9][0-9]{0,5}\. ?)"
_RESULT = rb"(?:[01](?:-[01]){1,5}|1/2-1/2|\*)"
_PLAIN_LINE = rb"(?:%b?%b *+)++%b?" % (_NUMBER, _TURN, _RESULT)
_ANNOTATED_LINE = rb"%b%b(?:[^{}\[\r\n]++|\{[^{}\r\n]*+\})*+" % (_NUMBER, _TURN)
_BREAK = rb"(?: *+\r?\n)++"
# Tags after a line of moves always start a game: they even end a comment left open.
_BEFORE_TAGS = re.compile(
    rb'\n(?:%b|%b|%b)%b(?=\[[A-Za-z][\w ]{0,40} ")'
    % (_PLAIN_LINE, _ANNOTATED_LINE, _RESULT, _BREAK)
)
_BEFORE_FIRST_MOVE = re.compile(rb"\n%b%b(?=1\. ?[A-Za-z][0-9])" % (_PLAIN_LINE, _BREAK))


def find_cut(data: bytes, start: int, end: int) -> int | None:
    """A place near `end` where a game certainly begins, given that one begins at `start`."""
    for reach in (4096, end - start):
        first = max(end - reach, start)
        if found := _BEFORE_TAGS.search(data, first, end):
            return found.end()
        if found := _BEFORE_FIRST_MOVE.search(data, first, end):
            cut = found.end()
            if data.rfind(b"{", start, cut) <= data.rfind(b"}", start, cut):
                return cut
    return None
