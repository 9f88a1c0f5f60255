"""Cuts a text into pieces, more coarsely than the grammar does, for boundaries.py to follow."""

import re
from typing import NamedTuple

from stonecli.notation import fields, phrases, spelling
from stonecli.notation.lines import Prose, kind_of_line
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import BYTE_ORDER_MARK, NUMBER, SEPARATORS, SPACE, TURN

_LATER_PLAIN_LINE = rf"(?!1\.){spelling.PLAIN_NUMBER} ?{spelling.PLAIN_TURN}\s"
_WITHIN_MOVES = rf"(?:{SPACE}++|(?!{BYTE_ORDER_MARK})[{SEPARATORS}]|\n(?={_LATER_PLAIN_LINE}))*+"
_KINDS = {
    "comment": rf"{spelling.OPEN_COMMENT}\}}?",
    "tag": spelling.TAG,
    # A whole run at once, but not so long that the limit on turns is noticed late.
    "moves": rf"(?:{_WITHIN_MOVES}(?:{NUMBER}|{TURN})){{1,4096}}+",
    "other_format": spelling.OTHER_FORMAT,
    "semicolon": r"(?<=\S);",  # a spacer, or else a comment, which may be far longer
    "line_comment": spelling.LINE_COMMENT,
    "mark": spelling.MARK,
    "open": r"\(",
    "close": r"\)",
    "result": f"{spelling.SCORES}|{spelling.NO_RESULT}",
    "forfeit": spelling.FORFEIT,
    "broken_tag": spelling.BROKEN_TAG,
    "stray": spelling.STRAY_WORD,
}
# These are slow to compile, so they are tried only on a word that one of them could start.
_WORDY_KINDS = {
    "spacer": phrases.SPACER,
    "label": f"{phrases.LABEL}|{phrases.BARE_LABEL}",
    "claim": phrases.CLAIM,
}
_ANY_KIND, _ANY_WORDY_KIND = (
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    for kinds in (_KINDS, _WORDY_KINDS)
)
_WORD = re.compile(rf"(?P<gap>[\s{SEPARATORS}]*+)(?:{_ANY_KIND})")
_MAY_BE_BULLET = re.compile(r"\*(?:\*| ++\w)")
_LINE_COMMENT = re.compile(f"(?P<line_comment>{spelling.LINE_COMMENT})")


class Word(NamedTuple):
    """A piece of a record: one of the kinds above, or a whole line of some kind of `Prose`."""

    kind: str | Prose
    text: str
    start: int
    line_start: int | None  # the offset of its line, if it is the first word there
    after_blank_line: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def starts_line(self) -> bool:
        return self.line_start is not None

    @property
    def keys(self) -> set[str]:
        """Those of the tags that it is, or that it means."""
        if self.kind == "tag":
            return {tag_key(spelling.tag_parts(self.text)[0])}
        if self.kind in (Prose.FIELDS, Prose.CLAIM):
            return {tag_key(name) for name, _ in fields.read_fields(self.text).tags}
        return set()


def word_at(text: str, position: int) -> Word | None:
    """The next piece, taking its line to be no prose. None at the end of the text."""
    found = _WORD.match(text, position)
    if not found:
        return None
    gap, start = found["gap"], found.end("gap")
    if found.lastgroup in ("stray", "semicolon") or _MAY_BE_BULLET.match(text, start):
        wordy = re.compile(_ANY_WORDY_KIND).match(text, start)
        found = wordy or _LINE_COMMENT.match(text, start) or found
    line_break = max(map(gap.rfind, spelling.LINE_STARTS_AFTER))
    line_start = position + line_break + 1 if line_break >= 0 or position == 0 else None
    kind = str(found.lastgroup)
    return Word(kind, text[start : found.end()], start, line_start, gap.count("\n") > 1)


def or_its_line(word: Word, text: str, has_moves: bool, awaits_result: bool) -> Word:
    """The whole line in the word's place, if the word starts a line of prose."""
    if word.line_start is None or word.kind == "other_format":
        return word
    prose = kind_of_line(text, word.line_start, has_moves, awaits_result)
    if prose is None:
        return word
    end = text.find("\n", word.start)
    return word._replace(kind=prose, text=text[word.start : end if end >= 0 else None])
