"""Takes apart what a text says of a game's end, such as `Blue resigns, so Ann wins 1-0`."""

import re
from typing import NamedTuple

from stonecli.notation import phrases, spelling
from stonecli.notation.phrases import BEATS, DRAWN, LOSES, PLAYER, UNFINISHED, WINS

_HOW = r"(?i:five|six|line|resignation|forfeit|default|time|captures?|stalemate|a)\b"
_STATEMENT = (
    rf"(?<![\w:./-])(?:(?P<scores>{spelling.SCORES})|(?P<drawn>{DRAWN})"
    rf"|(?P<unfinished>{UNFINISHED}|(?i:none|nobody|no one)(?: {WINS})?)"
    rf"|{phrases.WINNER_IS} *(?!{DRAWN}\b|{UNFINISHED}|{_HOW})(?P<winner>{PLAYER})(?! {WINS})"
    rf"|(?:(?P<subject>{PLAYER}) +(?i:has )?)?(?:{WINS}|{BEATS}|(?P<loses>{LOSES}))"
    r"|(?P<initial>[BW])\+\w*)(?!\w)"  # as Go players write it
)
_ON_THE_BOARD = rf"(?i)in.a.row|\b(?:line|diagonal|captures|pairs|stalemate|{spelling.POINT})\b"


class Statement(NamedTuple):
    """Either `scores`, as `read_result` takes them, or that a player won or lost."""

    scores: str = ""
    player: str = ""  # empty if the text leaves the moves to say who
    loss: str = ""  # the words for it, such as `resigns`; empty for a win


def statements_in(text: str) -> list[Statement]:
    """Each statement in a text, in order."""
    return [_statement(found) for found in re.finditer(_STATEMENT, " ".join(text.split()))]


def _statement(found: re.Match[str]) -> Statement:
    if found["scores"] or found["drawn"] or found["unfinished"]:
        return Statement(found["scores"] or ("draw" if found["drawn"] else "*"))
    player = found["subject"] or found["winner"] or found["initial"]
    return Statement(player=player or "", loss=found["loses"] or "")


def leading_player(text: str) -> str | None:
    """The player that a value starts with, as `Ann, by resignation` does, and `draw` does not."""
    player = re.match(PLAYER, text.strip())
    return player[0] if player and not re.match(_STATEMENT, text.strip()) else None


def says_board_decided(text: str) -> bool:
    """Whether a text tells of an end that the board would show, such as five in a row."""
    return bool(re.search(_ON_THE_BOARD, re.sub(rf"\b{phrases.SEAT}\b", "", text)))
