"""Writes a record as SGF: PenteDB's for the pente.org family, the standard's for five in a row."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from stonecli.formats import exporting
from stonecli.formats.exporting import CannotHold
from stonecli.formats.sgf import header as sgf_header
from stonecli.formats.sgf.header import MARKS, PENTE_DB_NUMBERS
from stonecli.notation.record import Line, Move, Record, Tag, tag_key
from stonecli.notation.results import winner_of
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

_WIDTH = 79
_LETTER_OF = {word: letter for letter, word in sgf_header.TERMINATION_LETTERS.items()}


def write_sgf(record: Record) -> str:
    rules = exporting.known_rules(record)
    if rules.replacing:
        raise CannotHold(f"{rules.title} games")
    standard = rules.id == "freestyle" or (rules.id == "gomoku" and not rules.centre_first)
    header = _standard_header(record, rules) if standard else _pente_db_header(record, rules)
    root = ["(;FF[4]CA[UTF-8]", *(_property(*pair) for pair in header.items() if pair[1])]
    return _filled(root) + _filled([*_tree(record, rules, standard), ")"])


def _property(name: str, value: str) -> str:
    """A `;` is escaped too where it would look like a node in a value that lacks its `]`."""
    escaped = re.sub(r"[\\\]]|;(?=\s*+[A-Za-z]++\[)", r"\\\g<0>", value)
    return f"{name}[{escaped}]"


def _standard_header(record: Record, rules: Rules) -> dict[str, str]:
    header = {
        "GM": str(sgf_header.GOMOKU_NUMBER),
        "SZ": _size(rules),
        "RU": "Standard" if rules.exact_line else "Freestyle",
    }
    winner = winner_of(record.claimed)
    letter = _LETTER_OF.get(record.termination or "", "") if winner else ""
    header["RE"] = f"{'BW'[winner - 1]}+{letter}" if winner else "0" if record.claimed else "?"
    extra = [Tag("Termination", record.termination)] if record.termination and not letter else []
    return header | _description(record, "BW", extra)


def _pente_db_header(record: Record, rules: Rules) -> dict[str, str]:
    game = exporting.on_pente_org(rules)
    title = exporting.site_title(record, game) if game.id == rules.id else rules.title
    speed = title.startswith("Speed")
    header = {"GM": str(PENTE_DB_NUMBERS[game.id] + speed), "SZ": _size(rules)}
    extra = [Tag("Game", title)] if title != game.title and not speed else []
    rated = exporting.is_rated(record, rules)
    opens_freely = game.has_centre_rule and not rules.centre_first
    if rated or rules.centre_first or (record.find_tag("Rated") and not opens_freely):
        header["RU"] = "Rated" if rated else "Unrated"
        extra += [Tag("Opening", "free")] * opens_freely
    winner = winner_of(record.claimed)
    header["RE"] = "WB"[winner - 1] if winner else "Draw" if record.claimed else "?"
    extra += [Tag("Termination", record.termination)] if record.termination else []
    header |= _description(record, "WB", extra)
    if "DT" in header:
        header["DT"] = exporting.site_date(header["DT"])
    return header


def _size(rules: Rules) -> str:
    return str(rules.width) if rules.width == rules.height else f"{rules.width}:{rules.height}"


def _description(record: Record, colours: str, extra: list[Tag]) -> dict[str, str]:
    tags = exporting.descriptive_tags(record)
    header = {
        f"P{colour}": name or "" for colour, name in zip(colours, record.players, strict=True)
    }
    for name, tag_name in sgf_header.tag_names(colours).items():
        if name not in header and (tag := tags.pop(tag_key(tag_name), None)):
            header[name] = tag.value
    others = (f'{tag.name} "{tag.value}"' for tag in [*extra, *tags.values()])
    return header | {
        sgf_header.OTHER_TAGS: "\n".join(others),
        "GC": "\n".join(line.removeprefix("# ") for line in record.heading),
        "C": "\n\n".join(record.comments + ([] if record.moves else record.closing)),
    }


def _tree(record: Record, rules: Rules, standard: bool) -> Iterator[str]:
    """Where a move has variations, the rest of its line becomes the first of several branches."""
    # A bracket, or a line, the move to go on from, the turns before it, and whether it has forked.
    waiting: list[str | tuple[Line, int, int, bool]] = [(record, 0, 0, False)]
    while waiting:
        task = waiting.pop()
        if isinstance(task, str):
            yield task
            continue
        line, start, before, forked = task
        if line is not record and start == 0 and (line.comments or not line.moves):
            yield ";" + _comment(line.comments)
        for index in range(start, len(line.moves)):
            move = line.moves[index]
            if move.variations and not (forked and index == start):
                for variation in reversed(list(_alternatives(move))):
                    waiting += (")", (variation, 0, before + index, True), "(")
                waiting += (")", (line, index, before, True), "(")
                break
            closing = record.closing if move is record.moves[-1] else []
            yield _nodes(move, "BW"[(before + index) % 2], closing, rules, standard)


def _alternatives(move: Move) -> Iterator[Line]:
    """A variation of a variation's first move is, in SGF, one more branch beside it."""
    waiting = list(reversed(move.variations))
    while waiting:
        line = waiting.pop()
        yield line
        waiting += reversed(line.moves[0].variations) if line.moves else ()


def _nodes(move: Move, colour: str, closing: list[str], rules: Rules, standard: bool) -> str:
    points = exporting.stones_of(move.turn, rules)
    names = (
        _letters(point, rules) if standard else exporting.point_name(point) for point in points
    )
    stones = "".join(f";{colour}[{name}]" for name in names)
    return stones + MARKS.get(move.marks, "") + _comment([*move.comments, *closing])


def _comment(comments: list[str]) -> str:
    return _property("C", "\n\n".join(comments)) if comments else ""


def _letters(point: Point, rules: Rules) -> str:
    places = (point.column, rules.height - 1 - point.row)
    if not all(0 <= place < len(ascii_lowercase) for place in places):
        raise CannotHold("a point so far off the board")
    return "".join(ascii_lowercase[place] for place in places)


def _filled(words: list[str]) -> str:
    lines = [""]
    for word in words:
        if lines[-1] and len(lines[-1]) + len(word) > _WIDTH and not lines[-1].endswith("("):
            lines.append("")
        lines[-1] += word
    return "\n".join([*lines, ""])
