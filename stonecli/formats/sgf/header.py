"""What the properties of an SGF game say about it, as tags. Each dialect has its own habits."""

import re
from collections.abc import Mapping

from stonecli.formats import imported
from stonecli.formats.imported import Imported
from stonecli.notation.record import Tag, tag_key
from stonecli.notation.results import DRAW, result_for
from stonecli.notation.tags import RULE_KEYS
from stonecli.problems import Problem
from stonecli.rules.variants import GAMES, OptionError, find_game
from stonecli.words import quoted

STANDARD, PENTE_DB, LITTLE_GOLEM = "standard", "PenteDB", "Little Golem"

GOMOKU_NUMBER = 4
# One more is the Speed form of the same game.
PENTE_DB_NUMBERS = {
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
_PENTE_DB_TITLES = {
    number + speed: "Speed " * speed + GAMES[game].title
    for game, number in PENTE_DB_NUMBERS.items()
    for speed in (0, 1)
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

_TAG_NAMES = {
    "GN": "Name",
    "EV": "Event",
    "PC": "Site",
    "RO": "Round",
    "SC": "Section",
    "DT": "Date",
    "TM": "TimeControl",
    "OT": "Overtime",
    "ON": "OpeningName",
    "SO": "Source",
    "AN": "Annotator",
    "US": "EnteredBy",
    "CP": "Copyright",
}
# With the player's colour for `{}`, and then their number.
_PLAYER_TAG_NAMES = {"P{}": "Player{}", "{}R": "Player {} Rating", "{}T": "Player {} Team"}
OTHER_TAGS = "TAGS"  # our own property: a line `Name "value"` for each tag that SGF lacks
TERMINATION_LETTERS = {"R": "resignation", "T": "time", "F": "forfeit"}

MARKS = {"!": "TE[1]", "!!": "TE[2]", "?": "BM[1]", "??": "BM[2]", "!?": "IT[]", "?!": "DO[]"}


def tag_names(colours: str) -> dict[str, str]:
    """The tag for each property that describes a game. `colours` are the players', in order."""
    return _TAG_NAMES | {
        name.format(colour): tag.format(player)
        for name, tag in _PLAYER_TAG_NAMES.items()
        for player, colour in enumerate(colours, 1)
    }


DECIDING = frozenset(("GM", "SZ", "RU", OTHER_TAGS))  # needed before the first move is read
PROPERTIES = DECIDING | {"RE", "GC", *tag_names("BW")}

_CONNECT6_MOVES = r"(?i);\s*B\[[a-s]\d\d?\][^;]{0,99};\s*W\[(?:[a-s]\d\d?){2}\]"
_OTHER_TAG = re.compile(r'(?m)^ *([^\W\d][^\[\]\n"“”„]{0,59}?) *"(.*)" *$')

Properties = Mapping[str, Tag]


def rule_tags(found: Properties, record: Imported, told: str | None) -> str:
    """Adds the tags that decide the rules, and returns the dialect.

    Unless the user has `told` us the game, one that we do not referee becomes a problem.
    """
    dialect, game, hint = _game(found, record)
    if hint is not None and not told:
        record.problems.append(imported.not_refereed(game, hint or None))
    tags = [game]
    if "SZ" not in found and dialect == STANDARD and tag_key(told or game.value) == "gomoku":
        tags.append(game._replace(name="Size", value="15"))
    if size := found.get("SZ"):
        usual = "15" if game.value == GAMES["freestyle"].title else "19"
        if told or size.value.strip() != usual:
            tags.append(size._replace(name="Size", value=size.value.strip().replace(":", "x")))
    if rule := found.get("RU"):
        word = rule.value.strip().lower()
        if dialect == PENTE_DB and word in ("rated", "unrated"):
            tags.append(rule._replace(name="Rated", value="Y" if word == "rated" else "N"))
        elif game.column != rule.column and word not in ("", "0", "freestyle"):
            tags.append(_one_line(rule, "RuleSet"))
    if others := found.get(OTHER_TAGS):
        lines = _OTHER_TAG.findall(others.value)
        tags[:0] = [others._replace(name=name, value=value) for name, value in lines]
    record.tags = _once_each(tags)
    return dialect


def _game(found: Properties, record: Imported) -> tuple[str, Tag, str | None]:
    """The dialect, the Game tag, and a hint (perhaps empty) if the game is not one of ours."""
    number = found.get("GM")
    if number is None or not number.value.strip():
        return _unnumbered_game(found, record)
    written = number.value.strip()
    code = int(written) if re.fullmatch("[0-9]{1,6}", written) else None
    tag = number._replace(name="Game")
    if code in _PENTE_DB_TITLES:
        return PENTE_DB, tag._replace(value=_PENTE_DB_TITLES[code]), None
    if code != GOMOKU_NUMBER:
        other = _OTHER_GAMES.get(code or 0, f"SGF type {quoted(' '.join(written.split()))}")
        return STANDARD, tag._replace(value=other), ""
    rule = found.get("RU")
    title = rule and (imported.five_in_a_row(rule.value) or _named_game(rule.value))
    if rule and title:
        hint = imported.RULE_HINT if title in imported.UNREFEREED_RULES else None
        return STANDARD, rule._replace(name="Game", value=title), hint
    return STANDARD, tag._replace(value=GAMES["freestyle"].title), None


def _named_game(rule: str) -> str | None:
    try:
        game = find_game(rule)
    except OptionError:
        return None
    return None if game.id == "gomoku" else game.title  # programs call any five in a row that


def _unnumbered_game(found: Properties, record: Imported) -> tuple[str, Tag, str | None]:
    tag = Tag("Game", "Go", record.line, record.source_column)
    event = found["EV"].value.strip().lower() if "EV" in found else ""
    from_site = "SO" in found and "littlegolem" in found["SO"].value.lower()
    named = re.match(r"(?!null|ut)([a-z]{2,20})\d*\.", event) if from_site else None
    opens_like_connect6 = re.search(_CONNECT6_MOVES, record.source) or (
        from_site and re.search(r"(?i);\s*B\[j10\]\s*(?:;\s*W\[resign\]\s*)?\)", record.source)
    )
    if event.startswith("connect6") or (opens_like_connect6 and not named):
        return LITTLE_GOLEM, tag._replace(value=GAMES["connect6"].title), None
    if from_site:
        other = named[1].title() if named else "an unnamed kind"
        return LITTLE_GOLEM, tag._replace(value=f"{other} from Little Golem"), ""
    return STANDARD, tag, "SGF without GM is Go; if it is not, name the game with --game"


def other_tags(found: Properties, record: Imported, colours: str) -> None:
    """Adds the people, the occasion and the result. `colours` are the players', in their order."""
    names = tag_names(colours)
    tags = [_one_line(found[name], tag) for name, tag in names.items() if name in found]
    if "GC" in found:
        lines = (line.strip() for line in found["GC"].value.split("\n"))
        record.heading = [line if line[0] == "#" else f"# {line}" for line in lines if line]
    if "RE" in found:
        tags += _result_tags(found["RE"], colours, record.problems)
    rules = [tag for tag in record.tags if tag_key(tag.name) in RULE_KEYS]
    record.tags = _once_each(rules + [tag for tag in tags if tag.value] + record.tags)


def _result_tags(written: Tag, colours: str, problems: list[Problem]) -> list[Tag]:
    word = "".join(written.value.upper().split())
    result = written._replace(name="Result")
    if won := re.fullmatch(r"(B|W)(?:LACK|HITE)?(?:WINS|WON|\+(.?).*)?", word):
        tags = [result._replace(value=result_for(colours.index(won[1]) + 1, 2))]
        if won[2] in TERMINATION_LETTERS and not re.search(r"\+F(?!ORFEIT|$)", word):
            tags.append(written._replace(name="Termination", value=TERMINATION_LETTERS[won[2]]))
        return tags
    if word in ("0", "D", "DRAW", "JIGO", DRAW):
        return [result._replace(value=DRAW)]
    if word in ("1-0", "0-1"):
        return [result._replace(value=word)]
    if word not in ("", "?", "*", "VOID", "UNKNOWN"):
        message = f"RE is {quoted(written.value)}, and must be like B+, W+R, 0, Draw, Void or ?"
        problems.append(written.problem("bad-tag", message))
    return []


def _one_line(tag: Tag, name: str) -> Tag:
    return tag._replace(name=name, value=re.sub(r"[\n\t\v\f]", " ", tag.value).strip())


def _once_each(tags: list[Tag]) -> list[Tag]:
    first: dict[str, Tag] = {}
    for tag in tags:
        first.setdefault(tag_key(tag.name), tag)
    return list(first.values())
