"""Which game a record is, when no tag or flag says."""

import re
from operator import attrgetter

from stonecli.notation.first_move import first_labels
from stonecli.notation.record import Move, Record, tag_key
from stonecli.notation.spelling import DASH, has_plus
from stonecli.notation.tags import POSITION_KEY, RULE_TAGS
from stonecli.notation.vocabulary import side_named
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES

_CHESS_TAGS = ("eco", "fen", "whiteelo", "blackelo")
# Every chess game opens with a pawn on the third or fourth rank, or with a knight.
_CHESS_OPENING = r"(?m)^[ \t]*+1\.\s*+(?:[a-h][34]|N[acfh]3)\s"
_CHESS_MOVE = r"[\s.](?:(?:[NBRQK][a-h1-8]?x?|[a-h]x)[a-h][1-8]|O-O|0-0-0)(?![a-z]?\d)"
# `c3,d4 a1,a2` or `c3 - d4`
_JOINED_PAIRS = rf"(?im)(?:^|[ .)])[a-f]\d(?:,[a-f]\d,? +[a-f]\d,| ?{DASH} ?)[a-f]\d"


def guess_game(record: Record) -> str | None:
    """The id of the game that the players and turns show, or None if it could be either."""
    if position := record.find_tag(POSITION_KEY):
        from stonecli.notation.position_tag import game_shown  # few records have one

        if game := game_shown(position.value):
            return game
    moves = [move for move in record.moves if move.turn.points]
    on_small_board = [FIVE_STONES.contains(move.turn.points[0]) for move in moves]
    # Pente too is played with red and blue stones, but not in one corner of its board.
    if _is_red_and_blue(record) and on_small_board.count(False) <= on_small_board.count(True):
        return FIVE_STONES.id
    if opens_with_pair(record):
        return FIVE_STONES.id
    if not moves or not on_small_board[0]:
        return DRAGON_STONES.id
    if any(move.turn.replaces or len(move.turn.points) > 1 for move in moves):
        return FIVE_STONES.id
    if _is_laid_out_in_pairs(moves):
        return FIVE_STONES.id
    if not all(on_small_board):
        return DRAGON_STONES.id
    return FIVE_STONES.id if re.search(_JOINED_PAIRS, record.source) else None


def opens_with_pair(record: Record) -> bool:
    """Whether the first turn is `c3+d4` or `xc3`, as only in Five Stones it can be."""
    first = next((move for move in record.moves if move.turn.points), None)
    return first is not None and (first.turn.replaces or has_plus(first.text))


def _is_red_and_blue(record: Record) -> bool:
    labels = [label for order in (*record.orders, first_labels(record)) for label in order]
    said = " ".join(label.text for label in [*labels, *record.opponents])
    words = {tag_key(tag.name) for tag in record.tags}
    words.update((side_named(word) or word).lower() for word in re.findall(r"\w+", said))
    return {"red", "blue"} <= words or {"r", "b"} <= words


def _is_laid_out_in_pairs(moves: list[Move]) -> bool:
    """Whether the first label has two stones, or the first number four."""
    for stones, start in ((2, attrgetter("label")), (4, attrgetter("number"))):
        starts = [index for index, move in enumerate(moves[: stones + 1]) if start(move)]
        if starts == [0, stones] or (starts == [0] and len(moves) == stones):
            return True
    return False


def names_its_game(record: Record) -> bool:
    """Whether a tag says which game this is, so that nothing need be guessed."""
    return any(map(record.find_tag, RULE_TAGS["game"].keys))


def is_chess(record: Record) -> bool:
    """Whether a record that names no game is chess PGN, which looks so like the notation."""
    if any(map(record.find_tag, _CHESS_TAGS)):
        return True
    if not record.problems:
        return False
    return bool(re.search(_CHESS_OPENING, record.source) and re.search(_CHESS_MOVE, record.source))
