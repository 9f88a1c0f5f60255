"""What must hold for any bytes at all: each check returns, or its input is a finding."""

import io
import re
from itertools import islice

# Modules that the product loads late are loaded here, where atheris can trace them.
import stonecli.batch.zips
import stonecli.formats.psq.writer
import stonecli.formats.sgf.writer
import stonecli.notation.reader  # noqa: F401
from stonecli.batch.driver import read_records
from stonecli.batch.unpack import ByteCounter, unpack
from stonecli.decoding import transcoded, wide_encoding
from stonecli.formats.psq.reader import read_psq
from stonecli.formats.registry import foreign_reader
from stonecli.formats.sgf.reader import read_sgf
from stonecli.notation.writer import write_record
from stonecli.output.rewrite import TARGETS, rewrite
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.report.diagnostics import diagnostic
from stonecli.report.sentences import sentence
from stonecli.rules.variants import Options

from support import CODES
from support.formats import in_blocks

MOST_ITEMS = 10_000  # more records, members or blocks than this from a small input is a loop
FLAGS = [Options()] * 7 + [
    Options("connect6"),
    Options("five-stones", players=3),
    Options("pente", size=(9, 7)),
    Options(tournament=True),
]


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def check_archive(data):
    """Members or a clear error, from a file and from a pipe."""
    for stream in (io.BytesIO(data), Pipe(data)):
        for _, blocks, _ in _bounded(unpack("archive", stream, ByteCounter())):
            assert all(isinstance(block, bytes) for block in _until_unreadable(blocks))


def check_notation(data):
    _check_records(data, read_records)
    records = _records(read_records, [data], Options())
    converted = [rewrite(record, "stones") for record in records]
    is_whole = records and not any(one.obstacle or one.losses for one in converted)
    if is_whole and not foreign_reader(data):
        # The formatter may respell what it understands, but never drop a word of the user's.
        written = "".join(one.text for one in converted)
        readable = b"".join(_until_unreadable(transcoded([data], wide_encoding(data))))
        assert written.count("zebra") >= readable.count(b"zebra")


def check_sgf(data):
    _check_records(data, _reader_for(data, read_sgf))
    _check_next_game(data, read_sgf, b"(;FF[4]GM[4]PB[Ana];B[hh];W[aa])")


def check_psq(data):
    _check_records(data, _reader_for(data, read_psq))
    _check_next_game(data, read_psq, b"Piskvorky 15x15, 11:11, 0\n8,8,0\nAna\nBen\n-1\n")


def _reader_for(data, read):
    """The usual reader or, where a mutation has hidden the format, that format's own."""
    return read_records if wide_encoding(data) or foreign_reader(data) else read


def _check_next_game(data, read, game):
    """Whatever stands above a sound game, the game is read, unless the encoding is unknown."""
    [alone] = read([game], Options(), None)
    try:
        *_, last = _bounded(read([data, b"\n", game], Options(), None))
    except Unreadable as error:
        if "--encoding" not in str(error):
            raise
    else:
        assert last == alone
        assert {problem.code for problem in last.problems} <= {"ignored-text"}


def _check_records(data, read):
    """Verdicts or a clear error, the same however the bytes arrive."""
    flags = FLAGS[len(data) % len(FLAGS)]
    records = _records(read, [data], flags)
    again = _records(read, in_blocks(data, 61), flags)
    assert [(one, one.problems) for one in records] == [(one, one.problems) for one in again]
    for record in records[:3]:
        _check_verdict(record)
        _check_conversions(record)


def _records(read, blocks, flags):
    def lazily():
        yield from read(blocks, flags, None)

    return _until_unreadable(lazily())


def _bounded(items):
    """The items, with a failure in place of an endless loop."""
    items = iter(items)
    yield from islice(items, MOST_ITEMS)
    assert next(items, None) is None, "there is no end to these"


def _until_unreadable(items):
    found = []
    try:
        for item in _bounded(items):
            found.append(item)
    except Unreadable as error:
        if not str(error):
            raise
    return found


def _check_verdict(record):
    verdict = judge(record)
    assert record.rules or verdict.problems
    assert sentence(verdict)
    for problem in verdict.problems:
        assert problem.code in CODES
        assert problem.line >= 1
        assert problem.column >= 1
        assert not re.search("[\x00-\x1f\x7f-\x9f]", "".join(diagnostic("f", verdict, problem)))


def _check_conversions(record):
    """A sound record is written in our notation whole, and a second time the same."""
    converted = {target: rewrite(record, target) for target in TARGETS}
    points = (point for line, _ in record.lines() for m in line.moves for point in m.turn.points)
    if record.problems or not all(point.name() for point in points):
        return
    own = converted["stones"]
    if own.obstacle and re.search("[\x00-\x08\x0e-\x1f]", record.source):
        return  # enough control characters would make a binary file, which is rightly refused
    if own.obstacle and own.obstacle in judge(record).problems:
        return  # a wrong label, number or mark, which only a copy of the sheet keeps
    assert not own.obstacle, own.obstacle.message
    kinds = {loss.kind for loss in own.losses}
    assert not kinds & {"comments", "variations", "tags", "players' names"}, kinds
    assert not kinds & {"marks such as ! and ?", "the claimed result", "the termination"}, kinds
    [copy] = read_records([own.text.encode()])
    [second] = read_records([write_record(copy).encode()])
    assert second == copy
    if record.rules.id in ("pente", "freestyle") and judge(record).valid:
        sgf = converted["sgf"]
        has_variations = any(move.variations for move in record.moves)
        assert has_variations or not sgf.obstacle, sgf.obstacle.message
        assert not {loss.kind for loss in sgf.losses} & {"players' names", "the claimed result"}
