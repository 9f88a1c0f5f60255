"""Writes a record as pente.org does. PenteDB's SGF shares the site's games, titles and dates.

There is no reader here: the site's records are valid in our own notation.
"""

import re
from textwrap import wrap

from stonecli.formats import exporting
from stonecli.formats.exporting import CannotHold
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.writer import format_tag
from stonecli.rules.variants import DRAGON_STONES, GAMES, Rules

# The site's games, each with its number in PenteDB. One more is the Speed form of the same game.
SITE_GAMES = {
    "pente": 101,
    "keryo": 103,
    "gomoku": 105,
    "d-pente": 107,
    "g-pente": 109,
    "poof": 111,
    "connect6": 113,
    "boat": 115,
    "dk-pente": 117,
    "o-pente": 125,
    "swap2-pente": 127,
    "swap2-keryo": 129,
}

_LINE_WIDTH = 80
# The site's sixteen tags in its order, each with what it writes when it has nothing to say.
_BLANK_TAGS = {
    "Game": "",
    "Site": "?",
    "Event": "-",
    "Round": "-",
    "Section": "-",
    "Date": "?",
    "Time": "?",
    "TimeControl": "-",
    "Rated": "",
    "Player 1 Name": "?",
    "Player 2 Name": "?",
    "Player 1 Rating": "?",
    "Player 2 Rating": "?",
    "Player 1 Type": "?",
    "Player 2 Type": "?",
    "Result": "?",
}


def write_pente_org(record: Record) -> str:
    """The record as the site would write it. Raises CannotHold."""
    rules = exporting.known_rules(record)
    if site_game(rules).id not in SITE_GAMES:
        raise CannotHold(f"{rules.title} games")
    if (rules.width, rules.height) != (19, 19):
        raise CannotHold("a board other than 19x19")
    moves = _move_lines(record, rules)
    return "\r\n".join([*map(format_tag, _tags(record, rules)), "", *moves, ""])


def site_game(rules: Rules) -> Rules:
    """The site's game with these rules. Dragon Stones is Pente with a free opening."""
    return GAMES["pente" if rules.id == DRAGON_STONES.id else rules.id]


def site_title(record: Record, game: Rules) -> str:
    """The game's name on the site, with the pace if the record gives one."""
    written = record.tag("Game") or record.tag("GameType") or ""
    for title in (f"Speed {game.title}", f"Turn-based {game.title}"):
        if tag_key(title) == tag_key(written):
            return title
    return game.title


def site_date(date: str) -> str:
    """A year-first date as the site writes it, and any other as it is."""
    return re.sub(r"^(\d{4})[-.](\d\d)[-.](\d\d)$", r"\2/\3/\1", date)


def is_rated(record: Record, rules: Rules) -> bool:
    """Whether the site would call the game rated, which is what brings the tournament rule."""
    if rules.has_tournament_rule or rules.id == DRAGON_STONES.id:
        return rules.tournament
    return (record.tag("Rated") or "").strip().upper() == "Y"


def _move_lines(record: Record, rules: Rules) -> list[str]:
    """The stones, numbered in twos whoever played them, and then the result."""
    stones = [point for turn in record.turns for point in exporting.stones_of(turn, rules)]
    words = []
    for index, point in enumerate(stones):
        if index % 2 == 0:
            words.append(f"{index // 2 + 1}.")
        words.append(exporting.point_name(point))
    words.append(record.claimed or "?")
    return wrap(" ".join(words), _LINE_WIDTH, break_on_hyphens=False)


def _tags(record: Record, rules: Rules) -> list[Tag]:
    game = site_game(rules)
    others = exporting.descriptive_tags(record)
    derived = {
        "Game": site_title(record, game),
        "Rated": "Y" if is_rated(record, rules) else "N",
        "Player 1 Name": record.players[0],
        "Player 2 Name": record.players[1],
        "Result": record.claimed,
    }
    tags = []
    for name, blank in _BLANK_TAGS.items():
        written = others.pop(tag_key(name), None)
        value = derived.get(name, written.value if written else None) or blank
        tags.append(Tag(name, site_date(value) if name == "Date" else value))
    # The site's reader passes over tags that it does not know, so nothing else need be lost.
    tags += [*others.values(), *exporting.first_colour_tags(rules)]
    if record.termination:
        tags.append(Tag("Termination", record.termination))
    opens_off_centre = record.moves and record.moves[0].turn.points[0] != rules.centre
    if game.has_centre_rule and not rules.centre_first and opens_off_centre:
        tags.append(Tag("Opening", "free"))
    return tags
