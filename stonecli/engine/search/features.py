"""The features of a line, which are what the network has weights for.

A *line* is a point's line code (see patterns.py) along one axis, with the point's own content as
one more digit. Lines are too many to learn weights for each, so each has five shared features:

- its two *arms*, the neighbours on each side, which show a capture or the threat of one;
- its *middle*, the nearest two on both sides, which shows a pair that is open to capture;
- its *shape* for each player, which says how near they are to five through the point.

Features are seen from one player's side, so that both colours share their weights.
"""

from stonecli.engine.search import constants, patterns
from stonecli.rules import codes

OWN, ENEMY = 1, 2


def features_of(line: int, player: int) -> tuple[int, int, int, int, int]:
    """The numbers of a line's features, as this player sees it."""
    behind = ahead = 0  # each has its nearest neighbour in the lowest digit
    for distance in range(constants.REACH, 0, -1):
        behind = behind * constants.DIGIT_VALUES + _content(line, -distance, player)
        ahead = ahead * constants.DIGIT_VALUES + _content(line, distance, player)
    near_behind, near_ahead = behind % constants.NEAR_CODES, ahead % constants.NEAR_CODES
    middle = min(near_behind, near_ahead) * constants.NEAR_CODES + max(near_behind, near_ahead)
    start = _content(line, 0, player) * constants.CONTENT_FEATURES
    return (
        start + behind,
        start + ahead,
        start + constants.MIDDLES_AT + middle,
        start + constants.OWN_SHAPES_AT + _shape(line, player),
        start + constants.ENEMY_SHAPES_AT + _shape(line, 3 - player),
    )


def is_bare(line: int) -> bool:
    """Whether a line holds no stone. It then counts for nothing, whatever the board's size."""
    for distance in range(-constants.REACH, constants.REACH + 1):
        if OWN <= _content(line, distance, 1) <= ENEMY:
            return False
    return True


def digit_at(distance: int) -> int:
    """The digit of a line that says what lies so many steps from its point."""
    return patterns.neighbour_digit(distance) if distance else constants.DIGITS


def _content(line: int, distance: int, player: int) -> int:
    """What lies so many steps from the line's point: EMPTY, OWN, ENEMY or WALL_DIGIT."""
    content = (line >> constants.DIGIT_BITS * digit_at(distance)) % constants.DIGIT_VALUES
    if content == codes.EMPTY or content == constants.WALL_DIGIT:
        return content
    return OWN if content == player else ENEMY


def _shape(line: int, player: int) -> int:
    """The most neighbours that the player has in a five through the point, and in how many fives.

    The point itself is left out, so that an enemy stone there shows what its capture would open.
    """
    most = fives = 0
    for first in range(-constants.REACH, 1):
        stones = blocks = 0
        for distance in range(first, first + constants.REACH + 1):
            if distance:
                stones += _content(line, distance, player) == OWN
                blocks += _content(line, distance, player) >= ENEMY
        if not blocks and stones >= most:
            fives = fives + 1 if stones == most else 1
            most = stones
    return most * (constants.REACH + 2) + fives
