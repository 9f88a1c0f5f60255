"""Writes a record as SGF: PenteDB's for the pente.org family, the standard's for five in a row."""

import re
from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import NamedTuple

from stonecli.formats import dates, exporting, pente_org
from stonecli.formats.exporting import CannotHold
from stonecli.formats.sgf import properties
from stonecli.notation.record import Aside, Line, Move, Record, Tag, tag_key
from stonecli.notation.results import DRAW, winner_of
from stonecli.rules.position_text import write_other_parts
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

_LINE_WIDTH = 79
_TERMINATION_LETTERS = {word: letter for letter, word in properties.TERMINATIONS.items()}
# Besides `\` and `]`, a `;` that would look like a node in a value that lacks its `]`.
_NEEDS_ESCAPE = re.compile(r"[\\\]]|;(?=\s*+[A-Za-z]++\[)")
# The standard's forms of TM, and of the DT of a game that took several days: `2024-05-03,04`.
_SECONDS = r"[0-9]+(?:\.[0-9]+)?"
_SEVERAL_DATES = r"[0-9]{4}(?:-[0-9]{2}){0,2}(?:,(?:[0-9]{2}){1,2}(?:-[0-9]{2}){0,2})+"

# Gives a tag's value as a dialect's property must have it, or None if that cannot hold it.
_PropertyValue = Callable[[Tag, Record], str | None]


class _RestOfLine(NamedTuple):
    """Moves that are still to be written."""

    line: Line
    start: int  # the index of the first
    turns_before_line: int
    is_branch: bool  # if so, the variations of the first move are already branches beside it


def write_sgf(record: Record) -> str:
    """The record as one SGF game. Raises CannotHold."""
    rules = exporting.known_rules(record)
    if rules.replacing:
        raise CannotHold(f"{rules.title} games")
    if _is_standard(rules):
        header = _standard_header(record, rules)
    else:
        header = _pente_db_header(record, rules)
    root = [_property(name, value) for name, value in header.items() if value]
    if record.start_position:
        root += _setup_properties(record.start_position, rules)
    elif not _is_standard(rules) and record.moves and (rules.width, rules.height) == (19, 19):
        # PenteDB imports only games that have this, and gives up on the file at one with no moves.
        # Left empty, it chooses the user's own database for that kind of game.
        root.append(_property("DBNM", ""))
    return _wrapped([properties.START, *root]) + _wrapped([*_tree(record, rules), ")"])


def _is_standard(rules: Rules) -> bool:
    return rules.id == "freestyle" or (rules.id == "gomoku" and not rules.centre_first)


def _standard_header(record: Record, rules: Rules) -> dict[str, str]:
    header = {
        "GM": str(properties.GOMOKU_NUMBER),
        "SZ": _size(rules),
        "RU": "Standard" if rules.exact_line else "Freestyle",
    }
    letter = ""
    if winner := winner_of(record.claimed):
        letter = _TERMINATION_LETTERS.get(record.termination or "", "")
        header["RE"] = f"{'BW'[winner - 1]}+{letter}"
    else:
        header["RE"] = "0" if record.claimed == DRAW else "?"
    extra_tags = []
    if record.termination and not letter:
        extra_tags.append(Tag("Termination", record.termination))
    return header | _description(record, "BW", extra_tags, _standard_value)


def _standard_value(tag: Tag, record: Record) -> str | None:
    key, value = tag_key(tag.name), tag.value.strip()
    if key == "date" and not re.fullmatch(_SEVERAL_DATES, value):
        return dates.iso_date(value, dates.is_from_site(record))
    if key == "timecontrol":  # which pente.org counts in minutes or days
        return value if re.fullmatch(_SECONDS, value) and not dates.is_from_site(record) else None
    return None if key == "section" else value  # SC is PenteDB's own


def _pente_db_header(record: Record, rules: Rules) -> dict[str, str]:
    game = pente_org.site_game(rules)
    title = pente_org.site_title(record, game) if game.id == rules.id else rules.title
    number = pente_org.SITE_GAMES[game.id]
    extra_tags = exporting.first_colour_tags(rules)
    if title.startswith("Speed "):
        number += pente_org.PACES["Speed "]
    elif title != game.title:
        extra_tags.append(Tag("Game", title))
    header = {"GM": str(number), "SZ": _size(rules)}

    # Any RU brings the centre rule, so a game with a free opening has one only if it must.
    is_rated = pente_org.is_rated(record, rules)
    opens_freely = game.has_centre_rule and not rules.centre_first
    if is_rated or rules.centre_first or (record.find_tag("Rated") and not opens_freely):
        header["RU"] = "Rated" if is_rated else "Unrated"
        if opens_freely:
            extra_tags.append(Tag("Opening", "free"))

    if winner := winner_of(record.claimed):
        header["RE"] = "WB"[winner - 1]
    else:
        header["RE"] = "Draw" if record.claimed == DRAW else "?"
    if record.termination:
        extra_tags.append(Tag("Termination", record.termination))
    description = _description(record, "WB", extra_tags, pente_org.site_value)
    return header | properties.PENTE_DB_BLANKS | description


def _setup_properties(setup: Setup, rules: Rules) -> list[str]:
    """AB, AW and PL, in pieces that a line may break between."""
    names = [f"A{colour}" for colour in properties.SEATS]
    lists = dict(zip(names, setup.stones, strict=True))
    if not any(setup.stones):  # something must show that this is a position, with no opening rule
        lists["AE"] = (rules.centre,)
    pieces = [
        _property("" if index else name, _point_value(point, rules))
        for name, points in lists.items()
        for index, point in enumerate(points)
    ]
    return [*pieces, _property(properties.TO_MOVE, properties.SEATS[setup.to_move - 1])]


def _size(rules: Rules) -> str:
    return str(rules.width) if rules.width == rules.height else f"{rules.width}:{rules.height}"


def _description(
    record: Record, colours: str, extra_tags: list[Tag], value_of: _PropertyValue
) -> dict[str, str]:
    """The properties for the people and the occasion. `colours` are the players', in order."""
    tags = exporting.descriptive_tags(record)
    header = {
        f"P{colour}": name or "" for colour, name in zip(colours, record.players, strict=True)
    }
    for name, tag_name in properties.tag_names(colours).items():
        tag = tags.get(tag_key(tag_name))
        if tag and name not in header and (value := value_of(tag, record)):
            header[name] = value
            del tags[tag_key(tag_name)]
    if record.rules and record.start_position:
        other_parts = write_other_parts(record.rules, record.start_position)
        extra_tags = [*extra_tags, Tag("Position", other_parts)] if other_parts else extra_tags
    other_tags = (f'{tag.name} "{tag.value}"' for tag in [*extra_tags, *tags.values()])
    comments = record.comments if record.moves else record.comments + record.closing
    return header | {
        properties.OTHER_TAGS: "\n".join(other_tags),
        "GC": "\n".join(line.removeprefix("# ") for line in record.heading),
        "C": _joined(comments),
    }


def _tree(record: Record, rules: Rules) -> Iterator[str]:
    """The nodes and brackets below the root.

    Where a move has variations, the rest of its line becomes the first of several branches.
    Variations may nest too deep for recursion, so what is still to be written waits on a stack.
    """
    waiting: list[str | _RestOfLine] = [_RestOfLine(record, 0, 0, is_branch=False)]
    while waiting:
        rest = waiting.pop()
        if isinstance(rest, str):
            yield rest
            continue
        line = rest.line
        if line is not record and rest.start == 0 and (line.comments or not line.moves):
            yield ";" + _comment(line.comments)
        for index in range(rest.start, len(line.moves)):
            move, turns_before = line.moves[index], rest.turns_before_line + index
            if move.variations and not (rest.is_branch and index == rest.start):
                branches = [rest._replace(start=index, is_branch=True)]
                for variation in _alternatives(move):
                    branches.append(_RestOfLine(variation, 0, turns_before, is_branch=True))
                for branch in reversed(branches):
                    waiting += (")", branch, "(")
                break
            closing = record.closing if move is record.moves[-1] else []
            colour = properties.SEATS[(record.first_player - 1 + turns_before) % 2]
            yield _nodes(move, colour, rules) + _comment([*move.comments, *closing])


def _alternatives(move: Move) -> Iterator[Line]:
    """A move's variations. One of a variation's own first move is, in SGF, one more beside them."""
    waiting = list(reversed(move.variations))
    while waiting:
        line = waiting.pop()
        yield line
        if line.moves:
            waiting += reversed(line.moves[0].variations)


def _nodes(move: Move, colour: str, rules: Rules) -> str:
    """A node for each stone of a move, and then its mark."""
    nodes = ""
    for point in exporting.stones_of(move.turn, rules):
        nodes += f";{colour}[{_point_value(point, rules)}]"
    return nodes + properties.MARKS.get(move.marks, "")


def _point_value(point: Point, rules: Rules) -> str:
    return _letter_pair(point, rules) if _is_standard(rules) else exporting.point_name(point)


def _letter_pair(point: Point, rules: Rules) -> str:
    from_top_left = (point.column, rules.height - 1 - point.row)
    if not all(0 <= distance < len(ascii_lowercase) for distance in from_top_left):
        raise CannotHold(exporting.FAR_OFF_THE_BOARD)
    return "".join(ascii_lowercase[distance] for distance in from_top_left)


def _comment(comments: list[str]) -> str:
    return _property("C", _joined(comments)) if comments else ""


def _joined(comments: list[str]) -> str:
    """An aside keeps its `#`, so that it is read back as one."""
    return "\n\n".join(f"# {text}" if isinstance(text, Aside) else text for text in comments)


def _property(name: str, value: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(r"\\\g<0>", value)
    return f"{name}[{escaped}]"


def _wrapped(pieces: list[str]) -> str:
    """The pieces on lines of the usual width. A `(` stays with the node that follows it."""
    lines = [""]
    for piece in pieces:
        last = lines[-1]
        if last and len(last) + len(piece) > _LINE_WIDTH and not last.endswith("("):
            lines.append("")
        lines[-1] += piece
    return "\n".join([*lines, ""])
