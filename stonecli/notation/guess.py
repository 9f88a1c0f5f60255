"""Which game a record is, when no tag or flag says."""

import re

from stonecli.notation.record import Record, tag_key
from stonecli.notation.spelling import has_plus
from stonecli.notation.tags import RULE_TAGS
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES

_CHESS_TAGS = ("eco", "fen", "whiteelo", "blackelo")
# Every chess game opens with a pawn on the third or fourth rank, or with a knight.
_CHESS_OPENING = r"(?m)^[ \t]*+1\.\s*+(?:[a-h][34]|N[acfh]3)\s"
_CHESS_MOVE = r"[\s.](?:(?:[NBRQK][a-h1-8]?x?|[a-h]x)[a-h][1-8]|O-O|0-0-0)(?![a-z]?\d)"
_PAIRS_BY_COMMAS = r"(?im)(?:^|[ .)])[a-f]\d,[a-f]\d,? +[a-f]\d,[a-f]\d"  # `c3,d4 a1,a2`


def guess_game(record: Record) -> str | None:
    """The id of the game that the form of the turns shows, or None if they could be either."""
    moves = [move for move in record.moves if move.turn.points]
    if not moves:
        return DRAGON_STONES.id
    if moves[0].turn.replaces or has_plus(moves[0].text):
        return FIVE_STONES.id
    if not FIVE_STONES.contains(moves[0].turn.points[0]):
        return DRAGON_STONES.id
    if any(move.turn.replaces or len(move.turn.points) > 1 for move in moves):
        return FIVE_STONES.id
    if not all(FIVE_STONES.contains(move.turn.points[0]) for move in moves):
        return DRAGON_STONES.id
    return FIVE_STONES.id if re.search(_PAIRS_BY_COMMAS, record.source) else None


def is_chess(record: Record) -> bool:
    """Whether the record is chess PGN, which looks so like the notation."""
    keys = {tag_key(tag.name) for tag in record.tags}
    if keys.intersection(RULE_TAGS["game"].keys):
        return False
    if keys.intersection(_CHESS_TAGS):
        return True
    if not record.problems:
        return False
    return bool(re.search(_CHESS_OPENING, record.source) and re.search(_CHESS_MOVE, record.source))
