# cython: boundscheck=True, wraparound=True
"""Turns the properties that describe an SGF game into tags. Each dialect has its own habits.

It is compiled.
"""

import re
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from stonecli.formats import dates, importing
from stonecli.formats.pente_org import PACES, SITE_GAMES, UNREFEREED_SITE_GAMES
from stonecli.formats.sgf import properties
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.results import DRAW, result_for
from stonecli.notation.tags import RULE_KEYS, first_by_key
from stonecli.problems import Problem
from stonecli.rules.variants import GAMES, OptionError, find_game
from stonecli.words import quoted

# A game's header properties by name, each with its value and its place.
HeaderProperties = Mapping[str, Tag]

_FREESTYLE = GAMES["freestyle"].title
_SITE_TITLES = {GAMES[game].title: number for game, number in SITE_GAMES.items()}
_PENTE_DB_GAMES = {
    number + offset: (pace, title)
    for title, number in (_SITE_TITLES | UNREFEREED_SITE_GAMES).items()
    for pace, offset in PACES.items()
}
_OTHER_GAMES = {
    1: "Go",
    2: "Othello",
    3: "chess",
    5: "Nine Men's Morris",
    6: "backgammon",
    7: "Chinese chess",
    8: "shogi",
    9: "Lines of Action",
    10: "Ataxx",
    11: "Hex",
    18: "Amazons",
    21: "TwixT",
}
_MISNUMBERED = (1, 5)  # what many Gomoku programs write
_MISNUMBERED_HINT = (
    "if it is five in a row, give --game freestyle, or --game gomoku for exactly five"
)
_MEANS_FREESTYLE = r"0?|free[ -]?(?:style)?(?: gomoku)?|gomoku"  # as RU

# Little Golem names the game in most events, as in `hex.mc.1`, but not in `null` or `ut1234`.
_LITTLE_GOLEM_EVENT = r"(?!null|ut)([a-z]{2,20})\d*\."
# One stone and then two, on Little Golem's columns a to s.
_CONNECT6_OPENING = r"(?i);\s*B\[[a-s]\d\d?\][^;]{0,99};\s*W\[(?:[a-s]\d\d?){2}\]"
# A game that ended after its first stone, on the centre.
_CONNECT6_FIRST_STONE_ONLY = r"(?i);\s*B\[j10\]\s*(?:;\s*W\[resign\]\s*)?\)"
_GAME_NUMBER = re.compile("[0-9]{1,6}")
_PENTE_DB_DATE = re.compile(r"\d\d/\d\d/\d{4}")
# A line of our TAGS property: `Name "value"`.
_OTHER_TAG = re.compile(r'(?m)^ *([^\W\d][^\[\]\n"“”„]{0,59}?) *"(.*)" *$')
# RE in capitals and without spaces: `B`, `B+`, `W+RESIGN`, `BLACKWINS`.
_WIN = re.compile(r"(?P<colour>[BW])(?:LACK|HITE)?(?:WINS|WON|\+(?P<how>.*))?")


class Dialect(IntEnum):  # which hashes far faster than an Enum
    """Whose SGF a game is. That decides how a point is written, and who moves first."""

    STANDARD = auto()
    PENTE_DB = auto()
    LITTLE_GOLEM = auto()


class _NamedGame(NamedTuple):
    """The game that a header names, as a Game tag."""

    dialect: Dialect
    tag: Tag
    is_refereed: bool = True
    hint: str | None = None  # for a game that is not


def add_rule_tags(header: HeaderProperties, record: Record, game_flag: str | None) -> Dialect:
    """Gives the record the tags that decide its rules, and returns its dialect.

    A game that we do not referee becomes a problem, unless --game names another.
    """
    game = _named_game(header, record)
    if not (game.is_refereed or game_flag):
        record.problems.append(importing.not_refereed(game.tag, game.hint))
    tags = []
    if others := header.get(properties.OTHER_TAGS):
        for name, value in _OTHER_TAG.findall(others.value):
            tags.append(others.restated(name, value))
    tags += filter(None, (game.tag, _size_tag(header, game, game_flag), _rule_tag(header, game)))
    record.tags = _first_of_each(tags)
    if game.is_refereed and not game_flag:
        _check_unused_rules(header, record, game)
    return game.dialect


def _check_unused_rules(header: HeaderProperties, record: Record, game: _NamedGame) -> None:
    """Notes an RU that did not choose the rules or, without RU, refuses a name that has others."""
    rule = _rule_tag(header, game)
    if rule and rule.name == "RuleSet" and not re.fullmatch(_MEANS_FREESTYLE, rule.value.lower()):
        message = f"RU {quoted(rule.value)} is not applied; the game is judged as {game.tag.value}"
        record.notes.append(rule.problem("ignored-rule", message))
    if game.tag.value == _FREESTYLE and "RU" not in header:
        for name in filter(None, map(header.get, ("GN", "EV", "GC"))):
            importing.check_rule_in_name(name, record)


def _size_tag(header: HeaderProperties, game: _NamedGame, game_flag: str | None) -> Tag | None:
    """The Size tag, if the board might otherwise be taken for another."""
    if size := header.get("SZ"):
        usual = "15" if game.tag.value == _FREESTYLE else "19"
        if game_flag or size.value.strip() != usual:
            return size.restated("Size", size.value.strip().replace(":", "x"))
    elif game.dialect is Dialect.STANDARD and tag_key(game_flag or game.tag.value) == "gomoku":
        return game.tag.restated("Size", "15")  # our Gomoku is pente.org's, on 19x19
    return None


def _rule_tag(header: HeaderProperties, game: _NamedGame) -> Tag | None:
    """The tag for RU, if that says more than the Game tag does."""
    rule = header.get("RU")
    if not rule:
        return None
    word = rule.value.strip().lower()
    if game.dialect is Dialect.PENTE_DB and word in ("rated", "unrated"):
        return rule.restated("Rated", "Y" if word == "rated" else "N")
    names_the_game = (game.tag.line, game.tag.column) == (rule.line, rule.column)
    if names_the_game or word in ("", "0", "freestyle"):
        return None
    return _on_one_line(rule, "RuleSet")


def _named_game(header: HeaderProperties, record: Record) -> _NamedGame:
    written = header["GM"].value.strip() if "GM" in header else ""
    if not written:
        return _unnumbered_game(header, record)
    number = int(written) if _GAME_NUMBER.fullmatch(written) else 0
    tag = header["GM"]
    if number in _PENTE_DB_GAMES:
        pace, title = _PENTE_DB_GAMES[number]
        return _NamedGame(
            Dialect.PENTE_DB, tag.restated("Game", pace + title), title in _SITE_TITLES
        )
    if number != properties.GOMOKU_NUMBER:
        other = _OTHER_GAMES.get(number, f"SGF type {quoted(' '.join(written.split()))}")
        hint = _MISNUMBERED_HINT if number in _MISNUMBERED else None
        return _NamedGame(
            Dialect.STANDARD, tag.restated("Game", other), is_refereed=False, hint=hint
        )
    rule = header.get("RU")
    if rule and (named := importing.game_of_rule(rule.value) or _title_of_our_game(rule.value)):
        return _NamedGame(
            Dialect.STANDARD,
            rule.restated("Game", named),
            is_refereed=named not in importing.UNREFEREED_RULES,
            hint=importing.UNREFEREED_RULE_HINT,
        )
    return _NamedGame(Dialect.STANDARD, tag.restated("Game", _FREESTYLE))


def _title_of_our_game(rule: str) -> str | None:
    try:
        game = find_game(rule)
    except OptionError:
        return None
    return None if game.id == "gomoku" else game.title  # programs call any five in a row that


def _unnumbered_game(header: HeaderProperties, record: Record) -> _NamedGame:
    """Without GM, a game is Little Golem's or else, as the standard has it, Go."""

    def game_tag(title: str) -> Tag:
        return Tag("Game", title, record.line, record.source_column)

    event = header["EV"].value.strip().lower() if "EV" in header else ""
    from_site = "SO" in header and "littlegolem" in header["SO"].value.lower()
    in_event = re.match(_LITTLE_GOLEM_EVENT, event) if from_site else None
    opens_like_connect6 = re.search(_CONNECT6_OPENING, record.source) or (
        from_site and re.search(_CONNECT6_FIRST_STONE_ONLY, record.source)
    )
    if event.startswith("connect6") or (opens_like_connect6 and not in_event):
        return _NamedGame(Dialect.LITTLE_GOLEM, game_tag(GAMES["connect6"].title))
    if from_site:
        title = in_event[1].title() if in_event else "an unnamed kind"
        tag = game_tag(f"{title} from Little Golem")
        return _NamedGame(Dialect.LITTLE_GOLEM, tag, is_refereed=False)
    hint = "SGF without GM is Go; if it is not, name the game with --game"
    return _NamedGame(Dialect.STANDARD, game_tag("Go"), is_refereed=False, hint=hint)


def without_pente_db_habits(header: HeaderProperties, record: Record) -> HeaderProperties:
    """The header without its blanks, and with a date that cannot be taken for a day-first one."""
    blanks = properties.PENTE_DB_BLANKS
    plain = {name: tag for name, tag in header.items() if tag.value != blanks.get(name)}
    date = plain.get("DT")
    if date and _PENTE_DB_DATE.fullmatch(date.value) and not dates.is_from_site(record):
        plain["DT"] = date._replace(value=dates.iso_date(date.value, True) or date.value)
    return plain


def add_description(header: HeaderProperties, record: Record, colours: str) -> None:
    """Adds the people, the occasion and the result. `colours` are the players', in their order."""
    tags = [
        _on_one_line(header[name], tag_name)
        for name, tag_name in properties.tag_names(colours).items()
        if name in header
    ]
    if "GC" in header:
        lines = (line.strip() for line in header["GC"].value.split("\n"))
        record.heading = [line if line[0] == "#" else f"# {line}" for line in lines if line]
    if "RE" in header:
        tags += _result_tags(header["RE"], colours, record.problems)
    rule_tags = [tag for tag in record.tags if tag_key(tag.name) in RULE_KEYS]
    record.tags = _first_of_each(rule_tags + [tag for tag in tags if tag.value] + record.tags)


def _result_tags(written: Tag, colours: str, problems: list[Problem]) -> list[Tag]:
    """The Result and Termination that RE gives. One that cannot be read joins the `problems`."""
    word = "".join(written.value.upper().split())
    if win := _WIN.fullmatch(word):
        winner = colours.index(win["colour"]) + 1
        tags = [written.restated("Result", result_for(winner, 2))]
        if termination := _termination(win["how"] or ""):
            tags.append(written.restated("Termination", termination))
        return tags
    if word in ("0", "D", "DRAW", "JIGO", DRAW):
        return [written.restated("Result", DRAW)]
    if word in ("1-0", "0-1"):
        return [written.restated("Result", word)]
    if word not in ("", "?", "*", "VOID", "UNKNOWN"):
        message = f"RE is {quoted(written.value)}, and must be like B+, W+R, 0, Draw, Void or ?"
        problems.append(written.problem("bad-tag", message))
    return []


def _termination(how: str) -> str | None:
    if how.startswith("F") and how != "F" and not how.startswith("FORFEIT"):
        return None  # `B+Five`
    return properties.TERMINATIONS.get(how[:1])


def _on_one_line(tag: Tag, name: str) -> Tag:
    value = tag.value if tag.value.isprintable() else re.sub(r"[\n\t\v\f]", " ", tag.value)
    return tag.restated(name, value.strip())


def _first_of_each(tags: list[Tag]) -> list[Tag]:
    return list(first_by_key(tags).values())
