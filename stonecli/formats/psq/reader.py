"""Reads psq: a header, a stone a line, and a trailer of which any part may be missing.

Piskvorky 15x15, 11:11, 0     the board, the kinds of player, the seat that moved first
8,8,0                         column, row (both from 1 at the top left) and milliseconds
9,7,412
pbrain-wine.exe               the seats: an engine, or a person, whose name we add to `homo-2`
homo-2 Ben
-1                            the end of the game
1,Standard                    a seat, which tells no result, and the event
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from stonecli import decoding, limits
from stonecli.formats import importing
from stonecli.formats.importing import TEXT_OUTSIDE, ImportedRecord, Loss
from stonecli.formats.splitting import (
    ANY_GAME_START,
    WINDOW_SIZES,
    Landmark,
    SkippedText,
    skip_to,
    window,
    with_line_feeds,
)
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.grouping import pair_stones
from stonecli.notation.header import apply_header, set_players_and_result
from stonecli.notation.record import Move, Record, Span, Tag
from stonecli.notation.results import result_for
from stonecli.notation.tokens import Places
from stonecli.problems import TOO_LONG, TOO_MANY_TURNS, Problem
from stonecli.rules.turns import Turn
from stonecli.rules.variants import GAMES, Options, Rules
from stonecli.words import quoted

# Piskvorky or Piškvorky, and then a size or `11:11`: an engine or an event may be called that too.
_GAME_START = Landmark(
    re.compile(
        rb"(?i)pi(?:[s\x8a\x9a]|\xc5[\xa0\xa1])kvorky"
        rb"(?=[^\w\r\n]{1,9}\d+ ?x ?\d|[^\r\n]{0,20},\s?\d+:\d)"
    ),
    (b"kvorky", b"KVORKY"),
)
_LONGEST_GAME_START = 32
_HEADER = re.compile(
    r"""\w+ \W+ (?P<size> (?P<width>[0-9]+) [ ]?[xX][ ]? (?P<height>[0-9]+) )
        (?: \W+ [0-9]+:[0-9]+ \W+ (?P<first_seat>[0-9]+) )?""",
    re.VERBOSE,
)
# What follows the header on its own line when a file has lost its line ends.
_STONE_BESIDE_HEADER = re.compile(r"[^\w\n]++([0-9]++,[0-9]++,[0-9]++)")
_FILLED_LINE = re.compile(r"\n[^\S\n]*+(\S.*)")
_FILLED_LINE_START = re.compile(rb"[\r\n][ \t]*+(?=\S)")
_MOST_LINES = limits.TURNS + 5  # below the header: the stones, and the trailer

_SEPARATOR = r"(?:\s*+[,;]\s*+|\s++)"  # a spreadsheet may have saved the file
_STONE = re.compile(
    rf"""(?P<column>-?[0-9]{{1,6}}) {_SEPARATOR} (?P<row>-?[0-9]{{1,6}})
         (?: {_SEPARATOR} (?P<time>-?[0-9]++(?:\.[0-9]++)?) )?""",
    re.VERBOSE,
)
_MISTYPED_STONE = re.compile(
    r"""  (?=.*[0-9]) \w{0,3} \s?[,;.]\s? \w{0,3} [,;.]   # 9,x,0 or 9.7.0
        | (?=.*[0-9]) \w{0,3} [,;]\s? \w{0,3} $           # x,9
        | [0-9]+ [,;]                                     # 9,anything
        | \W*+ \d++ \W++ \d [\W\d]*+ $                    # (9-7)""",
    re.VERBOSE,
)
_PERSON = re.compile(r"\Ahomo-[12](?: |\Z)")
_END_OF_GAME = re.compile(r"-?[0-9]{1,3}")  # nearly always -1
_SEAT_AND_EVENT = re.compile(r"[0-9](?:\s*+[,;\t]\s*+(?P<event>.*))?")
# Gomocup's judge names a game by its round, its two engines and the winner's seat, or 0 for a draw.
_GOMOCUP_NAME = r"(?i)(?:\A|[/\\])((?:(?:0|[1-9][0-9]{0,2})_){3})([012])\.psq(?:\.gz)?\Z"


class _PsqLine(NamedTuple):
    """A line's text, without what a spreadsheet adds, and the place where it was written."""

    text: str
    line: int
    column: int
    length: int

    def as_tag(self, name: str, value: str) -> Tag:
        return Tag(name, value, self.line, self.column, self.length)


class _PsqStone(NamedTuple):
    column: int
    row: int  # from 0 at the top
    is_timed: bool
    written: _PsqLine


class _BadLine(Exception):
    """A line that has no place in the format."""

    def __init__(
        self, line: _PsqLine, fault: str = "is not a stone, written as column,row,milliseconds"
    ) -> None:
        message = f"{quoted(line.text)} {fault}"
        self.problem = Problem("syntax", message, line.line, line.column, line.length)


def read_psq(blocks: Iterable[bytes], flags: Options, encoding: str | None) -> Iterator[Record]:
    """The games in a source. If it fails, Unreadable is raised after the games before that."""
    stream = ReadBuffer(decoding.transcoded(blocks, encoding))
    above: SkippedText | None = skip_to(stream, _GAME_START)
    while stream.position < len(stream.data):
        line, column = stream.line, stream.column
        data, limit_passed = _take_game(stream)
        text = with_line_feeds(decoding.decode(data))
        if limit_passed:
            yield importing.unread_record(Problem("limit", limit_passed, line, column), flags)
        else:
            other_format = ANY_GAME_START.search(text, 1)
            own_text = text[: other_format.start()] if other_format else text
            record = ImportedRecord(line, column, own_text)
            _read_game(record, flags)
            if above and above.has_words:
                record.losses.add(TEXT_OUTSIDE)
                importing.refuse_text_outside(record, above.lines, may_hold_turns=False)
            record.problems = decoding.problems_with(data, line, record.players) or record.problems
            yield record
            if other_format:
                yield importing.other_format_record(line + own_text.count("\n"), flags)
        skip_to(stream, _GAME_START)
        above = None
    if stream.failure:
        raise stream.failure


def with_result_in_name(games: Iterator[Record], file: str) -> Iterator[Record]:
    """Gives a file's only game the result in its name, the one record of a win on time."""
    named = re.search(_GOMOCUP_NAME, file)
    first = list(islice(games, 2 if named else 0))
    if named and len(first) == 1 and not (first[0].problems or first[0].states_result):
        # With a round of its own, a game that two engines play again is no copy.
        values = {
            "Round": named[1][:-1].replace("_", "."),
            "Result": result_for(int(named[2]) or None, 2),
        }
        first[0].tags += (Tag(name, value, first[0].line, 1) for name, value in values.items())
        set_players_and_result(first[0])
    yield from first
    yield from games


def _take_game(stream: ReadBuffer) -> tuple[bytes, str | None]:
    """Consumes the bytes up to the next header. Returns them, or else the limit that is passed."""
    limit_passed = None
    for size in WINDOW_SIZES:
        data, is_last = window(stream, size)
        may_hold_two = data.lower().count(b"kvorky") > 1
        if may_hold_two and (next_game := _GAME_START.pattern.search(data, 1)):
            data = data[: next_game.start()]
            break
        if is_last:
            break
    else:
        data, limit_passed = data[:-_LONGEST_GAME_START], TOO_LONG
    stream.advance(len(data.removesuffix(b"\r")))  # a CR must stay with its LF
    if limit_passed:
        return b"", limit_passed
    if len(data) > _MOST_LINES and len(_FILLED_LINE_START.findall(data)) > _MOST_LINES:
        return b"", TOO_MANY_TURNS
    return data, None


def _read_game(record: ImportedRecord, flags: Options) -> None:
    """Fills in a record from its source."""
    try:
        header = _header(record)
    except _BadLine as bad:
        record.problems.append(bad.problem)
        apply_header(record, flags)
        return
    lines = _lines_below_header(record)
    stones = _leading_stones(lines)
    try:
        trailer = _Trailer(lines[len(stones) :])
    except _BadLine as bad:
        record.problems.append(bad.problem)
        trailer = _Trailer([])
    if trailer.remarks:
        record.losses.add(TEXT_OUTSIDE)
    if any(stone.is_timed for stone in stones):
        record.losses.add(Loss("thinking times"))

    game = _game_tag(record, trailer.event)
    record.tags = [game, _size_tag(record, header), *trailer.tags(header["first_seat"])]
    apply_header(record, flags)
    if game.value in importing.UNREFEREED_RULES and not flags.game:
        record.problems = [importing.not_refereed(game, importing.UNREFEREED_RULE_HINT)]
    if trailer.event and not (flags.game or importing.game_of_event(trailer.event.value)):
        importing.check_rule_in_name(trailer.event, record)
    _refuse_unread_text(record, header, trailer.remarks)
    if record.rules:
        record.moves = _moves(stones, record.rules)
        if record.rules.first_as_named:
            importing.set_first_colour(record, "Black")  # as in all of Gomocup's leagues


def _refuse_unread_text(record: Record, header: re.Match[str], remarks: list[_PsqLine]) -> None:
    """Refuses what could matter in the rest of the header's line, or in a remark."""
    rest = record.source[header.end() :].partition("\n")[0]
    if rest.strip() or remarks:
        unread = [Span(rest, record.line, record.source_column + header.end())]
        unread += (Span(*remark) for remark in remarks)
        importing.refuse_text_outside(record, unread, may_hold_turns=True)


def _header(record: ImportedRecord) -> re.Match[str]:
    header = _HEADER.match(record.source)
    if not header:
        word = _PsqLine("Piskvorky", record.line, record.source_column, len("Piskvorky"))
        raise _BadLine(word, "is not followed by the board's size, as in Piskvorky 15x15, 11:11, 0")
    if stone := _STONE_BESIDE_HEADER.match(record.source, header.end()):
        column = record.source_column + stone.start(1)
        written = _PsqLine(stone[1], record.line, column, len(stone[1]))
        raise _BadLine(written, "needs a line of its own")
    return header


def _lines_below_header(record: ImportedRecord) -> list[_PsqLine]:
    places = Places(record.source, record.line, record.source_column)
    lines = []
    for found in _FILLED_LINE.finditer(record.source):
        if text := found[1].replace('"', "").strip().rstrip(",;\t \x1a"):
            lines.append(_PsqLine(text, *places.at(found.start(1)), len(found[1].rstrip())))
    return lines


def _game_tag(record: ImportedRecord, event: Tag | None) -> Tag:
    """Freestyle, unless the event is a league that is named after another rule."""
    if event and (title := importing.game_of_event(event.value)):
        return event._replace(name="Game", value=title)
    title = GAMES["freestyle"].title
    return Tag("Game", title, record.line, record.source_column, len("Piskvorky"))


def _size_tag(record: ImportedRecord, header: re.Match[str]) -> Tag:
    width, height = header["width"], header["height"]
    size = width if width == height else f"{width}x{height}"
    column = record.source_column + header.start("size")
    return Tag("Size", size, record.line, column, len(header["size"]))


def _leading_stones(lines: list[_PsqLine]) -> list[_PsqStone]:
    """The stones down to the first line that is not one."""
    stones = []
    for line in lines:
        found = _STONE.fullmatch(line.text)
        if not found:
            break
        is_timed = found["time"] not in (None, "0")
        stones.append(_PsqStone(int(found["column"]) - 1, int(found["row"]) - 1, is_timed, line))
    return stones


def _moves(stones: list[_PsqStone], rules: Rules) -> list[Move]:
    moves = []
    for stone in stones:
        point = importing.point_from_top(stone.column, stone.row, rules.height)
        written = stone.written
        moves.append(Move(Turn((point,)), written.line, written.column, written.text))
    return pair_stones(moves, rules, rules.first_turn_stones)


class _Trailer:
    """The lines below the stones. A mistyped stone must never pass for one: it raises _BadLine."""

    def __init__(self, lines: list[_PsqLine]) -> None:
        self.event: Tag | None = None
        self.remarks: list[_PsqLine] = []  # lines that are no part of the format
        self._lines = lines
        self._names: list[_PsqLine] = []
        self._has_seat = False
        unread = iter(lines)
        self._read_names(unread)
        self._read_after_end(unread)
        if len(self._names) == 1:  # names come in pairs, so one line is a remark
            self.remarks.insert(0, self._names.pop())

    def tags(self, first_seat: str | None) -> Iterator[Tag]:
        """The event, and the players in the order that they move."""
        if self.event:
            yield self.event
        names = reversed(self._names) if first_seat == "1" else self._names
        for player, name in enumerate(names, 1):
            if (text := _PERSON.sub("", name.text)) not in ("", "?"):
                yield name.as_tag(f"Player{player}", text)

    def _read_names(self, unread: Iterator[_PsqLine]) -> None:
        """Reads up to the line that ends the game or, where that is missing, the seat."""
        names = self._names
        for line in unread:
            if _STONE.fullmatch(line.text):
                raise _BadLine(self._lines[0])  # the stones go on, so that was one of them
            if line.text.isdigit() and line.length > len(line.text) and not names:
                raise _BadLine(line)  # a stone cut off after its comma
            if _END_OF_GAME.fullmatch(line.text):
                return
            if len(names) == 2 and (seat := _SEAT_AND_EVENT.fullmatch(line.text)):
                self._take_seat(line, seat["event"])
                return
            if _MISTYPED_STONE.match(line.text):
                raise _BadLine(line)
            if len(names) < 2:
                names.append(line)
            elif all(re.search(r"\d", one.text) for one in (*names, line)):
                raise _BadLine(self._lines[0])  # a list of stones in some other spelling
            else:
                self.remarks.append(line)

    def _read_after_end(self, unread: Iterator[_PsqLine]) -> None:
        for line in unread:
            seat = None if self._has_seat else _SEAT_AND_EVENT.fullmatch(line.text)
            if seat and not _STONE.fullmatch(seat["event"] or ""):
                self._take_seat(line, seat["event"])
            elif _STONE.fullmatch(line.text):
                if not self._names and self._lines[0].text != "-1":
                    raise _BadLine(self._lines[0])  # what seemed the end was part of a stone
                fault = "follows the end of the game; a new game starts with a Piskvorky line"
                raise _BadLine(line, fault)
            elif _MISTYPED_STONE.match(line.text):
                raise _BadLine(line)
            else:
                self.remarks.append(line)

    def _take_seat(self, line: _PsqLine, event: str | None) -> None:
        self._has_seat = True
        if event:
            self.event = line.as_tag("Event", event)
