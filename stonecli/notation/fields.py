"""The vocabulary of a score sheet's other lines: `Red: Ann`, `Board: 13x13`, `Turn,Red,Blue`."""

import re
from functools import lru_cache
from typing import NamedTuple

from stonecli.notation import phrases, spelling
from stonecli.notation.phrases import COLOUR, NAME, PLAYER, SEAT, SIDE
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import DASH
from stonecli.notation.tags import RESULT_KEYS, RULE_TAGS
from stonecli.rules.variants import GAMES

Field = tuple[str, str]  # a tag's name and value

# What people call a field, by the tag that it means. A side, such as `Red`, is one too.
_FIELD_NAMES = {
    "Game": "game(?: ?type)?|variant",
    "Size": "(?:board |grid )?size|board|grid",
    "Players": "(?:number of )?players",
    "Stalemate": "stalemate(?: rule)?",
    "Repetition": "repetition(?: rule)?",
    "Tournament": "tournament(?: rule)?",
    "Rated": "rated",
    "Opening": "opening",
    "Columns": "columns",
    "First": "first(?: move| to move)?|starts|(?:who )?(?:moves|goes|went) first",
    "Player1": "first player",
    "Player2": "second player",
    "Result": "(?:final )?(?:result|score)|outcome",
    "Winner": "winner|won by",
    "Loser": "loser",
    "Termination": "termination",
    "Date": "date",
}
_FIELD_NAME = rf"(?i:{'|'.join(_FIELD_NAMES.values())})|{SIDE}(?: ?\([\w ,]{{1,20}}\))?"
_ANOTHER_FIELD = rf"(?:[,;|/]|\s\s|\t|\s(?={SIDE}))\s*+(?=(?:{_FIELD_NAME}) ?[:=])"
_FIELD = rf'"?({_FIELD_NAME})"? *+(?:[:=,;|\t]|\.{{2,}}+|{DASH} |(?="))[\s"]*+(.+)'
# Its value has fields of its own, so it takes the whole line. `Position: 3rd` is a title.
_POSITION_FIELD = (
    rf'"?(?i:(?:start(?:ing)? )?position)"? *+[:=,;|\t][\s"]*+'
    rf'((?i:{COLOUR}|to move)\b.*?)[\s".]*+'
)
_AFTER_A_NAME = r'"? *+[:=,;\t][\s"]*+'
_EVENT = rf"(?i)(?:event|tournament){_AFTER_A_NAME}(.+)"
_ROUNDS = (
    rf'(?i)(?:^|, ?)"?(?:round|rd\.?){_AFTER_A_NAME}([^,;"]{{1,40}})',  # `Round: Final`
    r"(?i)\b(?:round|rd\.?)[ #]++([0-9]{1,3}(?:\.[0-9]{1,3})?)\b",  # and not `a round table`
)
_STARTS = r"(?i:(?:(?:moves|moved|goes|went|plays|played|to move) )?first|starts|started|begins)"
# Who plays which colour, within a line: `Ann (Red)`, `Ann = Red`, `Ann is Red`, `Red (Ann)`.
_SEATED = (
    rf"\b(?P<name>{NAME}) ?\((?i:playing |as )?(?P<colour>{COLOUR})\b(?P<more>[^()]*)\)",
    rf"\b(?P<name>{NAME})(?: ?[:=] ?| {DASH} | (?i:is|was|as|plays|played|playing|had) )"
    rf"(?P<colour>{COLOUR})(?P<more>)(?= ?(?:[,.;/]|$|and |vs?\b))",
    rf"\b(?P<colour>{COLOUR}) ?\((?P<name>{NAME})(?P<more>[^()]*)\)",
    rf"\b(?P<colour>{COLOUR}) (?:is|was) (?![a-z])(?P<name>{NAME})(?P<more>)(?=[,.;]|$| and )",
)
SIZE = r"(?<![\w.])([0-9]{1,2}) ?(?:[xX×]|by) ?([0-9]{1,2})\b"
_COLUMN_NAMES = r"(?i:#|n[or]?\.?|num(?:ber)?|turn|round|move)(?i: ?(?:#|no\.?|number))?"
_OTHER_COLUMNS = (
    r"(?i:players?|colou?r|side|who|name|moves?|action|type|capture[sd]?|pupil|notes?|comments?|remarks?"
    r"|(?:first |second |1st |2nd )?(?:stones?|cells?|points?|squares?) ?[12]?|first|second)"
)


class Fields(NamedTuple):
    """The tags that a line means, and its words that are not among them."""

    tags: list[Field]
    rest: str


def undecorated(line: str) -> str:
    """The line without Markdown's emphasis, a bullet, or the empty cells at its ends."""
    bare = re.sub(r"\*\*|__|`", "", line).strip(f" \t|,;=~>•{spelling.BYTE_ORDER_MARK}")
    return re.sub(rf"\A(?:{DASH}|\*)++ | (?:{DASH}|\*){{2,9}}\Z", "", bare).strip()


@lru_cache(maxsize=256)
def read_fields(line: str) -> Fields:
    """`Size: 13` means a tag, and `Tournament: Spring Open` none."""
    if position := position_in(line):
        return Fields([("Position", position)], "")
    tags: list[Field] = []
    unread = []
    for part in re.split(_ANOTHER_FIELD, undecorated(line)):
        found = re.fullmatch(_FIELD, part.strip())
        fields = _field(found[1], found[2].rstrip(' "')) if found else None
        fields = fields or _sentence(part)
        tags += fields.tags
        unread.append(fields.rest)
    return Fields(tags, " ".join(unread).strip())


def occasion_in(title: str) -> Fields:
    """The event and the round that a title gives: `Event: Spring Open`, `Club night, round 2`."""
    text, tags = undecorated(title), []
    if round_ := re.search(_ROUNDS[0], text) or re.search(_ROUNDS[1], text):
        tags.append(("Round", round_[1].strip()))
        text = text.replace(round_[0], "")
    if event := re.fullmatch(_EVENT, text.strip(' ,;"')):
        return Fields([("Event", event[1]), *tags], "")
    return Fields(tags, text)


def position_in(line: str) -> str | None:
    """The text of the position, if the line is `Position: Red: c3 d4; to move: Blue`."""
    if "position" not in line.lower():
        return None
    found = re.fullmatch(_POSITION_FIELD, undecorated(line))
    return found[1] if found else None


def _field(name: str, value: str) -> Fields | None:
    if re.match(SIDE, name):
        return _player_field(name, value)
    tag = next(tag for tag, names in _FIELD_NAMES.items() if re.fullmatch(names, name.lower()))
    if tag == "Size" and (size := re.match(SIZE, value)):
        return Fields([(tag, f"{size[1]}x{size[2]}")], value[size.end() :])
    if tag == "Size" and name.lower() == "board":
        return None  # `Board: 7` is a table of the tournament
    if tag == "First" and not re.fullmatch(PLAYER, value):
        return None
    if name.lower().endswith("score") and not re.fullmatch(spelling.SCORES, value):
        return None
    if tag in ("Game", "Players", "Tournament", "Rated", "Opening", "Columns"):
        # A title may start with these words. With the others, a bad value must be reported.
        try:
            RULE_TAGS["tournament" if tag == "Rated" else tag.lower()].read(value)
        except ValueError:
            return None
    return Fields([(tag, value)], "")


def _player_field(name: str, value: str) -> Fields:
    """`Red: Ann`, or with more in brackets on either side: `Player 1 (Black): Ann`."""
    side = re.sub(r"(?i) player| ?\(.*", "", name)
    seat = re.sub(r"\D", "", side) if re.fullmatch(SEAT, side) else ""
    remarks = " ".join(re.findall(r"\(([^()]*)\)", name + value))
    colour = re.search(rf"\b{COLOUR}\b", remarks) if seat else None
    starts = re.search(rf"\b{_STARTS}\b", remarks)
    if colour or starts:
        value = re.sub(r" ?\([^()]*\)", "", value)
    tag = colour[0].title() if colour else f"Player{seat}" if seat else side.title()
    tags = [(tag, value)]
    if starts or (seat == "1" and tag in GAMES["pente"].colours):
        tags.append(("First", tag))
    return Fields(tags, "" if colour or starts else remarks)


def _sentence(text: str) -> Fields:
    """The tags that a title means, as in `Ann (Red) v Bob (Blue)` or `Black moves first`."""
    tags: list[Field] = []

    def seat(found: re.Match[str]) -> str:
        colour = found["colour"].title()
        if found["name"].lower() in phrases.PRONOUNS or re.fullmatch(COLOUR, found["name"]):
            return found[0]
        tags.append((colour, found["name"]))
        if re.search(_STARTS, found["more"]):
            tags.append(("First", colour))
            return ""
        return found["more"]

    def start(found: re.Match[str]) -> str:
        player = found[1]
        # `Ann v Bob, Ann started` says who, and `Play started` does not.
        is_player = re.fullmatch(SIDE, player) or " " in found[2] or text.count(player) > 1
        if not is_player or player.lower() in phrases.PRONOUNS:
            return found[0]
        tags.append(("First", player))
        return ""

    if re.search(COLOUR, text):
        for pattern in _SEATED:
            text = re.sub(pattern, seat, text)
    if re.search(_STARTS, text):
        text = re.sub(rf"(?:^|(?<=[,.(]) ?)({SIDE}|{NAME}) ({_STARTS})(?=[,.)]|$)", start, text)
    return Fields(tags, text)


def is_claim(line: str, follows_moves: bool) -> bool:
    """Whether a line says how the game ended, and nothing else."""
    text = undecorated(line)
    tags = read_fields(line).tags
    if tags and all(tag_key(name) in RESULT_KEYS for name, _ in tags):
        return True
    has_no_subject = re.match(f"(?:{phrases.WINS}|{phrases.LOSES})(?! (?:by|for|of|to) )", text)
    if has_no_subject and not follows_moves:
        return False  # only the moves could say who
    text = re.sub(r"(?i)\A(?:game over\W++|and |so )|\A\((.*)\)\Z", r"\1", text)
    in_words = rf"{phrases.OUTCOME}(?:\W*\Z|{phrases.BEFORE_HOW})"
    return bool(re.match(rf"{spelling.SCORES}\W*+\Z|(?:{spelling.SCORES}\W*+)?{in_words}", text))


def table_heading(line: str) -> list[str] | None:
    """The players in a table's heading, from the left. None if the line is not one."""
    breaks = rf"\s*+[,;/|\t]\s*+|\s++{DASH}\s++|\s{{2,}}+"
    text = line.replace("*", "").replace('"', "").strip()
    has_cells = bool(re.search(breaks, text))
    cells = list(filter(None, re.split(breaks if has_cells else r"(?<![Pp]layer) (?!\()", text)))
    if len(cells) < 2:
        return None
    names_numbers = bool(re.fullmatch(_COLUMN_NAMES, cells[0]))
    is_numbered = names_numbers or bool(
        re.match(r"\|\s+\||[,;]", text)
    )  # or leaves that cell empty
    players: dict[str, None] = {}
    for cell in cells[1:] if names_numbers else cells:
        if side := re.fullmatch(rf"({SIDE})(?:'s)?[ _]?(?:{_OTHER_COLUMNS})?[ _]?[12]?", cell):
            players[side[1]] = None
        elif not re.fullmatch(f"{_OTHER_COLUMNS}|{_COLUMN_NAMES}", cell):
            if not (re.fullmatch(PLAYER, cell) and is_numbered and has_cells):
                return None
            players[cell] = None
    return None if len(players) == 1 else list(players)
