"""What the writers of other programs' formats share."""

from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS, is_rule_tag, player_name
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules

FAR_OFF_THE_BOARD = "a point so far off the board"


class CannotHold(Exception):
    """A game that a format has no way to say. The text ends "the format cannot hold ..."."""


def known_rules(record: Record) -> Rules:
    """The record's rules. Raises CannotHold if it has none."""
    if record.rules is None:
        raise CannotHold("a game whose rules are not known")
    return record.rules


def require_empty_start(record: Record) -> None:
    """For a format that has only moves. Raises CannotHold."""
    if record.start_position:
        raise CannotHold("a game that starts from a position")


def descriptive_tags(record: Record) -> dict[str, Tag]:
    """The tags, by key, other than those that give the rules, start, players and result."""
    tags = {}
    for tag in record.tags:
        key = tag_key(tag.name)
        names_a_player = key in NAME_KEYS and player_name(tag.value) in (None, *record.players)
        if not (names_a_player or is_rule_tag(tag) or key in RESULT_KEYS or key == POSITION_KEY):
            tags[key] = tag
    return tags


def first_colour_tags(rules: Rules) -> list[Tag]:
    """The First tag, unless the game's usual colour starts."""
    is_usual = rules.colours == rules.with_usual_names().colours
    return [] if is_usual else [Tag("First", rules.colour(1))]


def stones_of(turn: Turn, rules: Rules) -> tuple[Point, ...]:
    """The stones of a turn, for a format that can only place stones. Raises CannotHold."""
    if turn.replaces or not 0 < len(turn.points) <= rules.turn_stones:
        raise CannotHold(f"a kind of turn that {rules.title} does not have")
    return turn.points


def point_name(point: Point) -> str:
    """A name such as `K10`, in columns that skip I. Raises CannotHold if the point has none."""
    if not (name := point.name()):
        raise CannotHold(FAR_OFF_THE_BOARD)
    return name
