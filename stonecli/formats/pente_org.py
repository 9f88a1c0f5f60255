"""Writes a record as pente.org does. The ordinary reader reads it."""

from textwrap import wrap

from stonecli.formats import exporting
from stonecli.formats.exporting import CannotHold
from stonecli.formats.sgf.header import PENTE_DB_NUMBERS
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.writer import format_tag
from stonecli.rules.variants import Rules

LINE_END = "\r\n"
_WIDTH = 80
# The site's sixteen tags in its order, each with what it writes when it has nothing to say.
_TAGS = {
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
    rules = exporting.known_rules(record)
    if exporting.on_pente_org(rules).id not in PENTE_DB_NUMBERS:
        raise CannotHold(f"{rules.title} games")
    if (rules.width, rules.height) != (19, 19):
        raise CannotHold("a board other than 19x19")
    words = []
    stones = [point for turn in record.turns for point in exporting.stones_of(turn, rules)]
    for index, point in enumerate(stones):
        words += [f"{index // 2 + 1}."] * (index % 2 == 0) + [exporting.point_name(point)]
    moves = wrap(" ".join([*words, record.claimed or "?"]), _WIDTH, break_on_hyphens=False)
    return LINE_END.join([*map(format_tag, _tags(record, rules)), "", *moves, ""])


def _tags(record: Record, rules: Rules) -> list[Tag]:
    game = exporting.on_pente_org(rules)
    others = exporting.descriptive_tags(record)
    decided = {
        "Game": exporting.site_title(record, game),
        "Rated": "Y" if exporting.is_rated(record, rules) else "N",
        "Player 1 Name": record.players[0],
        "Player 2 Name": record.players[1],
        "Result": record.claimed,
    }
    tags = []
    for name, nothing in _TAGS.items():
        own = others.pop(tag_key(name), None)
        value = decided.get(name, own and own.value) or nothing
        tags.append(Tag(name, exporting.site_date(value) if name == "Date" else value))
    # The site's reader passes over tags that it does not know, so nothing else need be lost.
    tags += others.values()
    if record.termination:
        tags.append(Tag("Termination", record.termination))
    opens_elsewhere = record.moves and record.moves[0].turn.points[0] != rules.centre
    if game.has_centre_rule and not rules.centre_first and opens_elsewhere:
        tags.append(Tag("Opening", "free"))
    return tags
