"""What the writers of other programs' formats share."""

import re

from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, RULE_KEYS, player_name
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import DRAGON_STONES, GAMES, Rules


class CannotHold(Exception):
    """A game that the format has no way to say. The text names what it cannot hold."""


def known_rules(record: Record) -> Rules:
    if record.rules is None:
        raise CannotHold("a game whose rules are not known")
    return record.rules


def on_pente_org(rules: Rules) -> Rules:
    """The site's game with these rules. Dragon Stones is Pente with a free opening."""
    return GAMES["pente" if rules.id == DRAGON_STONES.id else rules.id]


def site_title(record: Record, game: Rules) -> str:
    """The game's name on pente.org, with the pace if the record gives one."""
    written = record.tag("Game") or record.tag("GameType") or ""
    paced = (f"{pace} {game.title}" for pace in ("Speed", "Turn-based"))
    return next((title for title in paced if tag_key(title) == tag_key(written)), game.title)


def is_rated(record: Record, rules: Rules) -> bool:
    """Rated means the tournament rule, in the games that have it."""
    if rules.has_tournament_rule or rules.id == DRAGON_STONES.id:
        return rules.tournament
    return (record.tag("Rated") or "").strip().upper() == "Y"


def descriptive_tags(record: Record) -> dict[str, Tag]:
    """By key, the tags other than those that give the rules, the players and the result."""
    return {
        key: tag
        for tag in record.tags
        if (key := tag_key(tag.name)) not in RULE_KEYS
        and key not in ("result", "termination")
        and not (key in NAME_KEYS and player_name(tag.value) in (None, *record.players))
    }


def site_date(date: str) -> str:
    """A year-first date as pente.org writes it, and any other as it is."""
    return re.sub(r"^(\d{4})[-.](\d\d)[-.](\d\d)$", r"\2/\3/\1", date)


def stones_of(turn: Turn, rules: Rules) -> tuple[Point, ...]:
    """The stones of a turn, for a format that knows only how to place them one by one."""
    if turn.replaces or not 0 < len(turn.points) <= rules.turn_stones:
        raise CannotHold(f"a kind of turn that {rules.title} does not have")
    return turn.points


def point_name(point: Point) -> str:
    if not point.has_name:
        raise CannotHold("a point so far off the board")
    return str(point)
