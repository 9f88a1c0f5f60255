"""Writes a record as pente.org does. PenteDB's SGF shares the site's games, titles and values.

There is no reader here: the site's records are valid in our own notation.
"""

import re
from textwrap import wrap

from stonecli.formats import dates, exporting
from stonecli.formats.exporting import CannotHold
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.writer import format_tag
from stonecli.rules.variants import DRAGON_STONES, GAMES, Rules

# The site's games that we referee, each with its number in PenteDB.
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
UNREFEREED_SITE_GAMES = {
    "Go": 119,
    "Go (9x9)": 121,
    "Go (13x13)": 123,
    "Renju": 131,
    "Tombstone Pente": 133,
}
PACES = {"": 0, "Speed ": 1, "Turn-based ": 50}  # what each adds to a game's title and its number

_LINE_WIDTH = 80
# The site's sixteen tags in its order, each with what it writes when it has nothing to say.
# It always has a date and a time, and its reader takes no blank for them.
_BLANK_TAGS = {
    "Game": "",
    "Site": "?",
    "Event": "-",
    "Round": "-",
    "Section": "-",
    "Date": dates.NO_DATE,
    "Time": None,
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
# The values that the site's reader takes, by the tag's key. Any other fails the whole game, or for
# a player's type means Computer.
_NUMBER = "[0-9]{1,9}"
_RATING = f"(?!0){_NUMBER}"  # 0 means that there is none
_READABLE_VALUES = {
    "time": "(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]",
    "timecontrol": rf"-|{_NUMBER}(?:\+{_NUMBER})?(?: ?days?)?",
    "player1rating": _RATING,
    "player2rating": _RATING,
    "player1type": "Human|Computer",
    "player2type": "Human|Computer",
}


def write_pente_org(record: Record) -> str:
    """The record as the site would write it. Raises CannotHold."""
    rules = exporting.known_rules(record)
    if site_game(rules).id not in SITE_GAMES:
        raise CannotHold(f"{rules.title} games")
    if (rules.width, rules.height) != (19, 19):
        raise CannotHold("a board other than 19x19")
    exporting.require_empty_start(record)
    moves = _move_lines(record, rules)
    return "\r\n".join([*map(format_tag, _tags(record, rules)), "", *moves, ""])


def site_game(rules: Rules) -> Rules:
    """The site's game with these rules. Dragon Stones is Pente with a free opening."""
    return GAMES["pente" if rules.id == DRAGON_STONES.id else rules.id]


def site_title(record: Record, game: Rules) -> str:
    """The game's name on the site, with the pace if the record gives one."""
    written = {tag_key(record.tag(name) or "") for name in ("Game", "GameType")}
    paced = (pace + game.title for pace in PACES if pace)
    return next((title for title in paced if tag_key(title) in written), game.title)


def site_value(tag: Tag, record: Record) -> str | None:
    """The tag's value in the site's spelling, or None if the site's reader could not take it."""
    key, value = tag_key(tag.name), tag.value.strip()
    if key == "date":
        iso = dates.iso_date(value, dates.is_from_site(record))
        day = re.fullmatch(r"(\d+)-(\d+)-(\d+)", iso or "")
        return day.expand(r"\2/\3/\1") if day else None
    if key not in _READABLE_VALUES:
        return tag.value
    if key == "time":  # 9:30 is 09:30:00
        value = (value if value.count(":") == 2 else f"{value}:00").zfill(8)
    value = value.capitalize()
    return value if re.fullmatch(_READABLE_VALUES[key], value) else None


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
    title = site_title(record, game)
    derived = {
        "Game": title.removeprefix("Turn-based "),  # the site stores no game under such a title
        "Rated": "Y" if is_rated(record, rules) else "N",
        "Player 1 Name": record.players[0],
        "Player 2 Name": record.players[1],
        "Result": record.claimed,
    }
    tags = []
    for name, blank in _BLANK_TAGS.items():
        written = others.pop(tag_key(name), None)
        if value := derived.get(name, site_value(written, record) if written else None) or blank:
            tags.append(Tag(name, value))
    # The site's reader passes over tags that it does not know, so nothing else need be lost.
    tags += [*others.values(), *exporting.first_colour_tags(rules)]
    if title != derived["Game"]:
        tags.append(Tag("GameType", title))
    if record.termination:
        tags.append(Tag("Termination", record.termination))
    opens_off_centre = record.moves and record.moves[0].turn.points[0] != rules.centre
    if game.has_centre_rule and not rules.centre_first and opens_off_centre:
        tags.append(Tag("Opening", "free"))
    return tags
