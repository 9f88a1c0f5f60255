"""The psq format of Piskvork and Gomocup: a header, a stone a line, and perhaps a trailer."""

import re
from collections.abc import Iterable, Iterator

from stonecli import limits
from stonecli.formats import imported
from stonecli.formats.decoding import utf8_blocks
from stonecli.formats.imported import Imported, skip_to, window
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import apply_header
from stonecli.notation.record import Move, Record, Tag
from stonecli.problems import Problem
from stonecli.rules.turns import Turn
from stonecli.rules.variants import GAMES, Options
from stonecli.words import quoted

# The word alone is no header, as an engine or an event may be called that.
_START = re.compile(
    rb"(?i)pi(?:s|\xc5[\xa0\xa1])kvorky(?=[^\w\r\n]{1,9}\d+ ?x ?\d|[^\r\n]{0,20},\s?\d+:\d)"
)
_CLUES = (b"kvorky", b"KVORKY")
_HEADER = re.compile(r"\w+\W+(([0-9]+) ?[xX] ?([0-9]+))(?:\W+[0-9]+:[0-9]+\W+([0-9]+))?")
_NUMBER = r"(-?[0-9]{1,6})"
_COMMA = r"(?:\s*+[,;]\s*+|\s++)"
_STONE = re.compile(rf"{_NUMBER}{_COMMA}{_NUMBER}(?:{_COMMA}(-?[0-9]++(?:\.[0-9]++)?))?")
_LIKE_A_STONE = re.compile(
    r"(?=.*[0-9])\w{0,3}(?:\s?[,;.]\s?\w{0,3}[,;.]|[,;]\s?\w{0,3}$)|[0-9]+[,;]"
    r"|\W*+\d++\W++\d[\W\d]*+$"
)
_STONE_IN_HEADER = re.compile(r"[^\w\n]++([0-9]++,[0-9]++,[0-9]++)")
_ENDING = re.compile(r"-?[0-9]{1,3}")
_SEAT = re.compile(r"[0-9](?:\s*+[,;\t]\s*+(.*))?")
_NO_STONE = "is not a stone, written as column,row,milliseconds"
_AFTER_END = "follows the end of the game; a new game starts with a Piskvorky line"


def read_psq(blocks: Iterable[bytes], flags: Options, encoding: str | None) -> Iterator[Record]:
    feed = ReadBuffer(utf8_blocks(blocks, encoding))
    after_text = skip_to(feed, _START, *_CLUES).words
    while feed.position < len(feed.data):
        line, column = feed.line, feed.column
        data, excess = _next_game(feed)
        feed.advance(len(data) - data.endswith(b"\r"))
        if excess:
            yield imported.over_limit(line, column, excess, flags)
        else:
            text = imported.with_line_feeds(data.decode(errors="replace"))
            other = imported.GAME_START.search(text, 1)
            record = Imported(line, column, text[: other.start()] if other else text)
            record.unkept.update([imported.TEXT_OUTSIDE] * after_text)
            yield _read_game(record, flags)
            if other:
                yield imported.in_another_format(line + record.source.count("\n"), flags)
        skip_to(feed, _START, *_CLUES)
        after_text = False
    if feed.failure:
        raise feed.failure


def _next_game(feed: ReadBuffer) -> tuple[bytes, str | None]:
    """The bytes up to the next header, and the limit that they pass, if any."""
    for size in imported.WINDOWS:
        data, last = window(feed, size)
        following = _START.search(data, 1) if data.lower().count(b"kvorky") > 1 else None
        if following or last:
            data = data[: following.start()] if following else data
            too_many = len(data) > limits.TURNS and _filled(data) > limits.TURNS + 5
            return data, imported.TOO_MANY_TURNS if too_many else None
    return data[:-32], imported.TOO_LONG


def _filled(data: bytes) -> int:
    return len(re.findall(rb"[\r\n][ \t]*+(?=\S)", data))


def _lines(record: Imported) -> Iterator[Tag]:
    """Each line below the header that says anything, without what a spreadsheet adds."""
    number, start = record.line, 0
    for found in re.finditer(r"\n[^\S\n]*+([^\s].*)", record.source):
        number += record.source.count("\n", start, found.start(1))
        start = found.start(1)
        text = found[1].replace('"', "").strip().rstrip(",;\t \x1a")
        if text:
            yield Tag("", text, number, start - found.start(), len(found[1].rstrip()))


def _read_game(record: Imported, flags: Options) -> Record:
    header = _HEADER.match(record.source)
    if not header:
        message = "this header does not give the board's size, as in Piskvorky 15x15, 11:11, 0"
        record.problems.append(Problem("syntax", message, record.line, record.source_column, 9))
        return apply_header(record, flags)
    if rest := _STONE_IN_HEADER.match(record.source, header.end()):
        column = record.source_column + rest.start(1)
        _fault(
            Tag("", rest[1], record.line, column, len(rest[1])), record, "needs a line of its own"
        )
        return apply_header(record, flags)
    stones: list[tuple[int, int, Tag]] = []
    trailer: list[Tag] = []
    for line in _lines(record):
        stone = None if trailer else _STONE.fullmatch(line.value)
        if not stone:
            trailer.append(line)
            continue
        stones.append((int(stone[1]) - 1, int(stone[2]) - 1, line))
        if stone[3] and stone[3] != "0":
            record.unkept.add("thinking times")

    game = Tag("Game", GAMES["freestyle"].title, record.line, record.source_column, 9)
    names, event = _read_trailer(trailer, record)
    if event and not event.value.isdigit() and (title := imported.five_in_a_row(event.value)):
        game = event._replace(name="Game", value=title)
    size = header[2] if header[2] == header[3] else f"{header[2]}x{header[3]}"
    column = record.source_column + header.start(1)
    record.tags = [game, Tag("Size", size, record.line, column, len(header[1]))]
    record.tags += [event] if event else []
    # The names are in the order of the seats, and the header ends with the seat that moved first.
    for player, name in enumerate(names[::-1] if header[4] == "1" else names, 1):
        record.tags += [name._replace(name=f"Player{player}")] * (name.value != "?")
    apply_header(record, flags)
    if game.value in imported.UNREFEREED_RULES and not flags.game:
        record.problems = [imported.not_refereed(game, imported.RULE_HINT)]
    if rules := record.rules:
        for x, y, line in stones:
            turn = Turn((imported.from_top(x, y, rules.height),))
            last = record.moves[-1] if record.moves else None
            due = rules.turn_stones if len(record.moves) > 1 else rules.first_turn_stones
            if last and len(last.turn.points) < due:
                last.turn = Turn(last.turn.points + turn.points)
            else:
                record.moves.append(Move(turn, line.line, line.column, line.value))
    return record


def _read_trailer(lines: list[Tag], record: Imported) -> tuple[list[Tag], Tag | None]:
    """The two names and the event. A mistyped stone must never pass for one of these."""
    names: list[Tag] = []
    event = None
    stage = "names"
    for line in lines:
        text = line.value
        seat = _SEAT.fullmatch(text)
        if stage == "seat" and seat and not (seat[1] and _STONE.fullmatch(seat[1])):
            event = line._replace(name="Event", value=seat[1]) if seat[1] else None
            stage = "done"
        elif _STONE.fullmatch(text):
            has_ended = stage != "names" and (names or lines[0].value == "-1")
            return _fault(line, record, _AFTER_END) if has_ended else _fault(lines[0], record)
        elif text.isdigit() and not names and line.length > len(text) and stage == "names":
            return _fault(line, record)  # a stone cut off after its comma
        elif stage == "names" and _ENDING.fullmatch(text):
            stage = "seat"
        elif stage == "names" and len(names) == 2 and seat:
            event = line._replace(name="Event", value=seat[1]) if seat[1] else None
            stage = "done"
        elif _LIKE_A_STONE.match(text):
            return _fault(line, record)
        elif stage == "names" and len(names) < 2:
            names.append(line)
        elif stage == "names" and all(re.search(r"\d", one.value) for one in (*names, line)):
            return _fault(lines[0], record)  # a list of stones in some other spelling
        else:
            record.unkept.add(imported.TEXT_OUTSIDE)
    if len(names) == 1:  # one line is a remark, as names come in pairs
        record.unkept.add(imported.TEXT_OUTSIDE)
        names = []
    return names, event


def _fault(line: Tag, record: Imported, what: str = _NO_STONE) -> tuple[list[Tag], None]:
    record.problems.append(line.problem("syntax", f"{quoted(line.value)} {what}"))
    return [], None
