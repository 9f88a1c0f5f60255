"""The Position tag, which starts a record from stones that are already on the board."""

import re
from contextlib import suppress

from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import POSITION_KEY
from stonecli.rules.position_text import read_position, write_position
from stonecli.rules.setups import Setup, board_at
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, Options, Rules


def position_tag(rules: Rules, setup: Setup) -> Tag:
    return Tag("Position", write_position(rules, setup))


def with_position(tags: list[Tag], rules: Rules, setup: Setup) -> list[Tag]:
    """These tags if they say this position, and otherwise with a Position tag that does."""
    stated = [tag for tag in tags if tag_key(tag.name) == POSITION_KEY]
    with suppress(ValueError):
        if stated and read_position(stated[0].value, rules) == setup:
            return tags
    return [tag for tag in tags if tag not in stated] + [position_tag(rules, setup)]


def possible_position(text: str, rules: Rules) -> Setup:
    """The position that a text gives. ValueError unless a game can start from it."""
    setup = read_position(text, rules)
    board_at(rules, setup)
    return setup


def set_start_position(record: Record, tag: Tag, rules: Rules) -> None:
    """A bad position leaves the record without rules, since none of its turns can be judged."""
    try:
        record.start_position = possible_position(tag.value, rules)
    except ValueError as error:
        record.problems.append(tag.problem("bad-tag", str(error)))
        record.rules = None


def options_shown(text: str, flags: Options) -> Options:
    """The flags, with the game and players that a position's colours show where they are silent."""
    game = flags.game or game_shown(text) or FIVE_STONES.id
    seats = seats_shown(text, FIVE_STONES) if game == FIVE_STONES.id else 0
    return flags._replace(game=game, players=flags.players or max(seats, 2))


def game_shown(text: str) -> str | None:
    """The id of the game that a position's colours suggest, if it has any."""
    shown = (game.id for game in (FIVE_STONES, DRAGON_STONES) if seats_shown(text, game))
    return next(shown, None)


def seats_shown(text: str, game: Rules) -> int:
    """The last seat whose colour a position names, or 0."""
    words = set(re.findall("[a-z]+", text.lower()))
    named = (seat for seat, colour in enumerate(game.colours, 1) if colour.lower() in words)
    return max(named, default=0)
