"""Tells a line of prose, such as `Club night, 3 May`, from a line of moves, however mistyped."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from stonecli.notation import fields, phrases, spelling
from stonecli.notation.spelling import LETTER, LIKE_A_STONE, NUMBER, SEPARATORS, SPACE, TURN

_LONGEST_PROSE = 2000  # characters in a line
_NEARBY = 2000  # characters that are looked at above and below a doubtful line

_PLAIN_START = rf"({spelling.PLAIN_NUMBER}) ?(?={spelling.PLAIN_TURN}\s)"
_NUMBERED_TURN = rf"(?:{NUMBER}){spelling.GAP}{{0,9}}+{spelling.PLAIN_TURN}\b"
_PLAIN_WORD = rf"(?:{spelling.PLAIN_NUMBER}|{spelling.PLAIN_TURN}[!?]*+(?!\S))"
_PLAIN_LINE = rf"(?!{spelling.SEAT_OR_POINT})(?:{_PLAIN_WORD} *+)++(?:[{{(\n]|\Z)"
# Whatever a comment says, it does not make prose of a line that starts with a turn.
_COMMENTS_ON_TURNS = rf"\A((?:{spelling.PLAIN_NUMBER}|{spelling.PLAIN_TURN}).*?)(?:\{{| [;#]).*"
_SPACING = rf"(?:{SPACE}|[{SEPARATORS}]|{phrases.SPACER})*+"
_LABEL = rf"(?!{TURN})(?:{phrases.LABEL}|{phrases.BARE_LABEL})"
_DATE = rf"[0-9]{{1,2}}(?:\. ?[0-9]{{1,2}}\. ?|\.? {LETTER}{{3,9}}+\.?,? )[0-9]{{2,4}}\b"
_DATE_IN_FIGURES = r"\b(?:19|20)[0-9]{2}\b|[0-9]([/.-])[0-9]{1,2}\1[0-9]|[0-9]:[0-9]{2}"
_DIVIDER = r"(?![*?]\Z)(?:[^\w\[\]{}()!?$#\x00-\x08\x0e-\x1f]|_)++"
# A tag, an annotation, or an ending with its comment. But `#` or `;` may start a table's heading.
_NEVER_PROSE = (
    r"[\[{})!?$]|\* ?(?:[;{]|\Z)|#(?![,;|\t]|  )|;(?!\w+;)"
    rf"|(?:{spelling.FORFEIT}|{spelling.RESIGNATION}) [;{{]"
)
_ENDS_A_GAME = rf"{spelling.SCORES}|(?:\* )?(?:{spelling.FORFEIT}|{spelling.RESIGNATION})"


class Prose(Enum):
    """The kinds of line that hold no moves."""

    TITLE = auto()  # any text that is none of the others, wherever it stands
    FIELDS = auto()  # `Red: Ann`
    CLAIM = auto()  # `Blue wins`, `Winner: Bob`
    TABLE_HEADING = auto()  # `Turn,Red,Blue`
    DIVIDER = auto()  # `-----`


class Lead(NamedTuple):
    """The move number and the label that a line starts with, which may be empty, and the rest."""

    number: str
    label: str
    rest: str

    @property
    def has_turn(self) -> bool:
        return bool(re.match(TURN, self.rest))

    @property
    def is_numbered_1(self) -> bool:
        return bool(self.number) and spelling.number_parts(self.number) == (1, False)


def kind_of_line(text: str, start: int, has_moves: bool, awaits_result: bool) -> Prose | None:
    """The kind of prose on the line that starts here, or None if it is for the grammar's words.

    The flags tell of the game so far. `awaits_result` lets `1-0` end it, and not head the next.
    """
    if text[start] in "[{" or re.compile(f"{_PLAIN_START}|{_PLAIN_LINE}").match(text, start):
        return None  # nearly every line, which spares most runs compiling the other patterns
    if re.compile(_NUMBERED_TURN).match(text, start):
        return None
    whole = _line_at(text, start)
    line = re.sub(_COMMENTS_ON_TURNS, r"\1", whole.strip()).rstrip()
    if len(whole) == _LONGEST_PROSE or re.match(_NEVER_PROSE, line):
        return None
    if re.search(spelling.TAG_END, line) or (awaits_result and re.match(_ENDS_A_GAME, line)):
        return None  # a tag that has lost its start is a mistake, and no title
    if line[0] not in "#;" and re.fullmatch(_DIVIDER, line):
        return Prose.DIVIDER
    if fields.position_in(line):
        return Prose.FIELDS
    around = _Surroundings(text, start, start + len(whole))
    may_head_table = not re.match(spelling.POINT, line) or (
        re.match(spelling.SEAT_OR_POINT, line) and around.game_starts_below()
    )
    if may_head_table and fields.table_heading(line) is not None:
        return Prose.TABLE_HEADING
    if line[0] in "#;" or (line[0] == "(" and has_moves):
        return None
    return _kind_of_words(line, around, has_moves)


def lead_at(text: str, start: int) -> Lead:
    """How the line that starts at this offset leads up to its first turn."""
    return _lead_of(_line_at(text, start).strip())


def _line_at(text: str, start: int) -> str:
    return text[start : start + _LONGEST_PROSE].partition("\n")[0]


@lru_cache(maxsize=256)
def _lead_of(line: str) -> Lead:
    if plain := re.match(_PLAIN_START, f"{line}\n"):
        return Lead(plain[1], "", line[plain.end() :])
    parts, position = [], 0
    for pattern in (NUMBER, _LABEL, _LABEL):  # `1,Ann,Red,c3+d4`
        position = _after(_SPACING, line, position)
        parts.append(line[position : (position := _after(pattern, line, position))])
    return Lead(parts[0], parts[1], line[_after(_SPACING, line, position) :])


def _after(pattern: str, line: str, position: int) -> int:
    found = re.compile(pattern).match(line, position)
    return found.end() if found else position


def _kind_of_words(line: str, around: "_Surroundings", has_moves: bool) -> Prose | None:
    lead = _lead_of(line)
    resigns = lead.label and re.fullmatch(rf"{spelling.RESIGNATION}\W*", lead.rest)
    if resigns and (has_moves or lead.number):
        return None  # among three or more, that is a turn
    if fields.is_claim(line, has_moves):
        return Prose.CLAIM
    if re.match(_DATE, line) and not holds_point(line):
        return Prose.TITLE
    if _holds_moves(lead, around):
        return None
    if fields.read_fields(line).tags:
        return Prose.FIELDS
    if re.match(phrases.SIDE, lead.label) and not lead.rest:
        return Prose.DIVIDER  # a row of the sheet that was not filled in
    if lead.label and lead.rest and not has_moves and around.has_next_turn_of(lead.label):
        return None  # that player's first turn, mistyped
    has_caption = re.match(rf"{LETTER}[\w ]{{1,30}}:", line) and not re.match(LIKE_A_STONE, line)
    return Prose.TITLE if has_caption or lead.label or is_prose(line) else None


def _holds_moves(lead: Lead, around: "_Surroundings") -> bool:
    number, label, rest = lead
    if not rest:  # `Turn 3` or `Red:`, with its turn on the next line
        return not number.lower().startswith("round") if number else around.bare_turn_is_below()
    if number.endswith((".", ")", "…")):
        is_ordinal = not label and rest.istitle() and not holds_point(rest)  # `1. Runde`
        return not (is_ordinal and around.game_starts_below())
    if number and (lead.has_turn or re.match(phrases.CLAIM, rest)):
        return True
    if not holds_point(rest) and not lead.has_turn:
        return False
    if re.fullmatch(rf"(?:{TURN})\W*", rest) and not label:
        return True
    is_side = re.match(rf"{phrases.SIDE}.*[:=]", label)
    if is_side and (lead.has_turn or not is_prose(rest) or re.search(f": ?(?:{TURN})", rest)):
        return True
    if label or number:  # or is it a title, such as `Ticket: B2` or `3 May, table A1`?
        return around.has_lead_beside() or not (is_prose(rest) or around.game_starts_below())
    opens_with_pair = lead.has_turn and spelling.has_plus(rest.split(maxsplit=1)[0])
    has_claim = re.match(rf"(?:(?:{TURN}){spelling.GAP}++)++{phrases.OUTCOME}", rest)
    return opens_with_pair or bool(has_claim) or (lead.has_turn and not is_prose(rest))


class _Surroundings:
    """The lines round one that could be read in two ways."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self._start, self._end = text, start, end

    def _below(self) -> list[str]:
        lines = self._text[self._end : self._end + _NEARBY].split("\n")
        return [line.strip() for line in lines if line.strip()][:20]

    def game_starts_below(self) -> bool:
        """Whether the next moves are numbered from 1."""
        leads = (lead for lead in map(_lead_of, self._below()) if lead.has_turn)
        return any(lead.is_numbered_1 for lead in [next(leads, None)] if lead)

    def bare_turn_is_below(self) -> bool:
        """Whether the next line starts with a turn that has no number or label."""
        leads = map(_lead_of, self._below()[:1])
        return any(lead.has_turn and not (lead.number or lead.label) for lead in leads)

    def has_next_turn_of(self, label: str) -> bool:
        """Whether the line after the next is a turn with this label."""
        leads = map(_lead_of, self._below()[1:2])
        return any(lead.label == label and lead.has_turn for lead in leads)

    def has_lead_beside(self) -> bool:
        """Whether the line above or below leads up to a turn, and does not start a game."""
        above = self._text[max(self._start - _NEARBY, 0) : self._start].rstrip().rpartition("\n")[2]
        beside = [_lead_of(above.strip())]
        beside += (lead for lead in map(_lead_of, self._below()[:1]) if not lead.is_numbered_1)
        return any((lead.number or lead.label) and lead.has_turn for lead in beside)


def is_prose(line: str) -> bool:
    """Whether real words outweigh those that look like moves.

    `B2 league final` is prose, and `K1O L10 oops` is not.
    """
    words = re.findall(
        r"\w+", re.sub(rf"\b(?:{spelling.REPLACES}|{spelling.REPLACE_SIGN}|and)\b", "", line)
    )
    like_moves = [bool(re.fullmatch(LIKE_A_STONE, word)) for word in words]
    long_words = [word for word in words if len(word) > 2 or not word.isascii()]
    if not any(like_moves):
        # `K 10` and `10` are mistyped moves, and `Hi` or a date is not.
        has_word = any(not word.isdigit() for word in long_words)
        return has_word or all(map(str.isalpha, words)) or bool(re.search(_DATE_IN_FIGURES, line))
    real_words = sum(map(str.isalpha, long_words))
    leads_with_move = like_moves[0] or (words[0].isdigit() and like_moves[1])
    if not leads_with_move:
        return real_words >= sum(like_moves)
    if comment := re.search("[{;(]", line[1:]):  # its words are prose, whatever the line is
        return is_prose(line[: comment.end()])
    return real_words > sum(like_moves)


def holds_only_turns(text: str) -> bool:
    """Whether a text has a turn, and no words but those that may stand among turns."""
    if not re.search(spelling.POINT, text):
        return False
    words = re.findall(r"\w+", re.sub(rf"{NUMBER}|{phrases.SIDE}|{TURN}", " ", text))
    return all(word.isdigit() or re.fullmatch(LIKE_A_STONE, word) for word in words)


def holds_point(text: str) -> bool:
    """Whether any word of a text looks like a point."""
    return bool(re.search(spelling.LIKE_A_POINT, text))
