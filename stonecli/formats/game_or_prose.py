"""Tells a text that holds a game, in whatever layout, from a README, a program or a list.

The signs of a game are far wider than the grammar, so that a mistyped game is refused and not
skipped. In prose and code, though, a word such as `A4` or `x1` is no sign by itself.
"""

import re
from collections.abc import Iterator

from stonecli import decoding, limits
from stonecli.formats.detection import LIKE_A_TAG, starts_plainly
from stonecli.formats.importing import ImportedRecord
from stonecli.notation import vocabulary as words
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import apply_header
from stonecli.notation.record import Record
from stonecli.notation.spelling import COLUMN, REPLACE_SIGN, SPACE
from stonecli.notation.tokens import Places
from stonecli.notation.vocabulary import any_of
from stonecli.problems import NoGames, Problem
from stonecli.rules.variants import Options
from stonecli.words import quoted

_FLAGS = re.IGNORECASE | re.MULTILINE
_FIRST_BYTES = 4096  # where nearly every game shows itself
_SEARCHED_CLOSELY = 65536  # characters; further down, only the plainest signs are looked for

# Pieces.
_ROW = r"(?:[12]\d|0?[1-9])"
_NOT_IN_A_NAME = r"(?<![A-Za-z0-9_<$%@])(?<!</)(?<![a-z]\.)"  # as in <h1>, $x1 or file.c3
_WORD_END = r"(?![A-Za-z0-9_@]|[.:]\d\d|[./][a-z]{2})"  # and not as in T10:30, a1.txt or m4/lib
_TURN = rf"{_NOT_IN_A_NAME}(?!v\d\b)(?:{REPLACE_SIGN}?{COLUMN}{_ROW})++x?{_WORD_END}"
_ANY_TURN = rf"(?:{REPLACE_SIGN} ?)?(?:{COLUMN}\d\d?)++x?\b"
_LINE_START = rf"(?:^|\}}){SPACE}*+"  # or the end of a comment
_NUMBER = r"\d{1,6}+ ?[.)]"
_MARKS = r"[^\w\n]{0,9}?"  # bullets, bars, quotes and spaces
_SEAT = any_of(*words.COLOURS.values(), *(names[1:] for names in words.SEATS.values()))  # not P1
_ENDS = any_of(words.WINS, words.LOSES, words.BEATS, *words.TERMINATIONS.values())
_RESULT = any_of(words.FIELDS["Result"], words.FIELDS["Winner"])
_MISTYPED_TURN = r"(?!v\d)[^\W\d]{1,2}\d"  # KK10, K1O
_NEARBY = r"(?s:.{1,100}?)"

# Signs that count even in a file with code in it.
_SURE_SIGNS = (
    rf"{_LINE_START}{LIKE_A_TAG}",
    rf"{_LINE_START}\[(?:game|size|result)\b[^\]\n]*+\](?![(:])",  # no quotes, and not a link
    rf"{_LINE_START}{_NUMBER}[.)]*+\s{{0,9}}+(?:{_MISTYPED_TURN}|{_ANY_TURN}|[0o] ++[01*])",
    rf"^ ?{_NUMBER}{SPACE}++\S{{1,6}} {_TURN}(?! [a-z]{{2}})",  # a round with one sound turn
    rf"^(?:{_SEAT}: ?|{_TURN}[ +]){_TURN}",
)
_LABEL = r"\w[\w ]{0,20}:\W{0,9}"
_TWO_TURNS = rf"{_TURN}\W{{1,9}}(?:{_LABEL})?{_TURN}"
_SIGNS_IN_PROSE = (
    rf"(?:^|\}} ?){_ANY_TURN}{SPACE}*+(?:$|[{{(;])",  # alone on its line, but for a remark
    rf"\b{_SEAT}\b[^\n]{{1,20}}?{_TURN}",  # Red takes c3
    rf"(?:\b{any_of(words.NUMBER_NAMES)} |^)1\W{{1,9}}(?:{_LABEL})?{_TURN}",
    rf"(?P<first>{_TURN}){_NEARBY}(?!(?P=first)){_TURN}{_NEARBY}{_TURN}",  # three, in any layout
    rf"{_LINE_START}(?:1[.)]++ ?)?[0o][\s,]++[lrud]\d",  # traditional notation
)
_SIGNS_IN_A_SHORT_TEXT = (
    rf"{_LINE_START}(?!v\d){_ANY_TURN}(?! (?!{_ENDS})[a-z]{{2,}} [a-z])",  # but not in a sentence
    rf"^(?:[^\n:]{{1,30}}:|{_MARKS}\d*+){_MARKS}{_TURN}{_MARKS}$",  # after a label or a bullet
    rf"{_TURN}{_NEARBY}(?:{_TURN}|\b{_ENDS})",
    rf"{_LINE_START}(?:1[.)]++ ?)?[0o]{SPACE}*+$",
)
_WORDS_IN_A_SHORT_TEXT = 30
# A text that names players is a record even with no turns: it may tell of a forfeit.
_NAME = r"(?-i:[^\W\da-z])[\w.'’-]*+"
_PERSON = rf"{_NAME}(?: {_NAME}){{0,3}}(?: \([^()\n]*+\))?"
_VERSUS = rf" {any_of(words.VERSUS)}\.? "
_HEADER_WITH_NO_MOVES = (
    rf"^\W{{0,9}}{_SEAT}\W{{0,3}}[:=]{_NEARBY}(?:{_SEAT}|{_RESULT})\W{{0,3}}[:=]",
    rf"\b{_RESULT} ?[:=](?:{_NEARBY}{_SEAT} ?[:=]| ?[01](?:/2)? ?- ?[01])",
    rf"\b(?:{_SEAT}|{any_of(words.FIELDS['Players'])})\W{{0,3}}[:=,;\t]\W*+{_NAME}",
    rf"{_NAME} \({_SEAT}\)",
    rf"^{SPACE}*+{_PERSON}{_VERSUS}{_PERSON}{SPACE}*+$",
)
_PLAYERS_IN_A_SHORT_TEXT = (
    rf"[\w)]{_VERSUS}\w|^\W{{0,9}}{_SEAT} ?[:=]",
    rf"\b{any_of(words.A_BYE, words.FORFEITS)}",
    rf"[01] ?- ?[01]\W++{any_of(words.TERMINATIONS['forfeit'])}",
)

# Ways to write a point that the notation does not have, each with what is wrong with it.
_COORDINATE = rf"(?:{_ROW}|0)"
_IN_BRACKETS = rf"[(\[] ?{_COORDINATE} ?[,;] ?{_COORDINATE} ?[)\]]"
_NO_RESULT = r"(?![01] ?- ?[01]\b)"
_IN_NUMBERS = rf"(?:{_IN_BRACKETS}|\b{_NO_RESULT}{_COORDINATE}(?: ?[-,;/] ?|[ \t]){_COORDINATE}\b)"
_MISSPELLINGS = {
    rf"\b{_ROW}{COLUMN}\b": "has its row first; the column's letter comes first, as in K10",
    rf"\b{COLUMN}[-, \t] ?{_ROW}\b": "is in two parts; a point is one word, as in K10",
    _IN_NUMBERS: (
        "gives a point as two numbers; write the column's letter and then the row, "
        "counted from the bottom left, as in K10 or c3"
    ),
}

_PICTURE = r"(?:<\?xml[^>]*+>\s*+)?<svg\b"  # which may name every point
_CODE = (
    r"(?m)^[ \t]*+(?:#!/|#include *[<\"]|from [\w.]++ import |import (?:[{*\"(]|[\w.]++;?$)"
    r"|(?:def|fn|func|function) \w*+\(|(?:const|let|var) \w++ ?=|\w[\w .*]*+(?<! )\(.*\) ?[;{]$)"
)


def refusal_of(stream: ReadBuffer, flags: Options) -> Record | None:
    """Looks for a game in a text without consuming it.

    Returns None if the text is worth reading, and a record with a `syntax` problem if it spells its
    points in a way of its own. Raises NoGames if it holds no game.
    """
    for size in (_FIRST_BYTES, limits.RECORD_BYTES):
        data, is_all = stream.peek(size)
        text = decoding.decode(data).replace("\r\n", "\n").replace("\r", "\n")
        if re.match(_PICTURE, text):
            raise NoGames("it is a picture")
        if starts_plainly(data) or _has_sign_of_a_game(text):
            return None
    if stream.failure:
        raise stream.failure
    if problem := _misspelled_point(text[:_SEARCHED_CLOSELY]):
        record = ImportedRecord(1, source=text)
        record.problems.append(problem)
        return apply_header(record, flags)
    top = text[:_SEARCHED_CLOSELY]
    headers = _HEADER_WITH_NO_MOVES + _PLAYERS_IN_A_SHORT_TEXT * _is_short(text)
    if is_all and (re.search(_CODE, top) or not _has_any(headers, top)):
        raise NoGames(_why_no_game(text))
    return None


def _has_sign_of_a_game(text: str) -> bool:
    if not re.search(r"[0-9A-Za-z]", text):  # much the quickest search
        return False
    if _has_any(_SURE_SIGNS, text):
        return True
    top = text[:_SEARCHED_CLOSELY]
    if re.search(_CODE, top):
        return False
    if _is_short(text) and _has_any(_SIGNS_IN_A_SHORT_TEXT, top):
        return True
    return _has_any(_SIGNS_IN_PROSE, top) or _has_any((_TWO_TURNS,), text)


def _is_short(text: str) -> bool:
    return len(text.split(maxsplit=_WORDS_IN_A_SHORT_TEXT)) <= _WORDS_IN_A_SHORT_TEXT


def _has_any(signs: tuple[str, ...], text: str) -> bool:
    return any(re.search(sign, text, _FLAGS) for sign in signs)


def _misspelled_point(text: str) -> Problem | None:
    """The first of a list of moves whose points all have one of the misspellings."""
    if not re.search("[0-9]", text) or re.search(_CODE, text):
        return None
    for point, fault in _MISSPELLINGS.items():
        for layout in _layouts(point):
            if found := re.search(layout, text, _FLAGS):
                place = Places(text, 1, 1).at(found.start("first"))
                message = f"{quoted(found['first'])} {fault}"
                return Problem("syntax", message, *place, len(found["first"]))
    return None


def _layouts(point: str) -> Iterator[str]:
    """Lists of moves. They are strict, since `3-4` may be a score and `10K` a rank or a sum."""
    first, gap = f"(?P<first>{point})", r"(?:[^\w\n]{1,9}?| and )"
    rest = rf"(?:{gap}{point})*+(?:,\d++)?{_MARKS}$"  # perhaps with a thinking time
    number = r"(?:turn |move )?\d{1,3}+\b(?![-/])"  # and not the start of a date
    label = rf"{_MARKS}(?:{number}{_MARKS})?(?:{_SEAT}\b[^\d\n]{{1,12}}?)?"
    # Two lines of moves.
    yield rf"^{label}{first}{rest}\s++{label}{point}{rest}"
    # A first turn.
    yield rf"^{SPACE}*+(?:1[.)]|{_SEAT}:){_MARKS}{first}(?:{gap}{point}|{SPACE}*+$)"
    # Three points in a row.
    yield rf"^(?:\w++:)?{_MARKS}{first}(?:{gap}{point}){{2}}"
    # Two people in turn.
    yield rf"^(?P<name>\w++): ?{first}{rest}\n\w++: ?{point}{rest}\n(?P=name): ?{point}"
    if point == _IN_NUMBERS:  # which, in brackets, can be told even in prose
        yield rf"(?P<first>{_IN_BRACKETS})(?:{_NEARBY}{_IN_BRACKETS}){{2}}"


def _why_no_game(text: str) -> str:
    if not text.strip():
        return "it is empty"
    top = text[:_SEARCHED_CLOSELY]
    if re.search(_CODE, top):
        return "it has program code in it, and no tag or numbered move"
    if stray := re.search(_TURN, top, _FLAGS):
        line = text.count("\n", 0, stray.start()) + 1
        return f"it mentions {quoted(stray[0])} on line {line}, but is not a list of moves"
    return "it is text with no move in it, such as K10 or c3+d4"
