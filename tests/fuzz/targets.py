"""What must hold for any bytes at all: each check returns, or its input is a finding."""

import io
import re
from pathlib import Path

# Modules that the product loads late are loaded here, where atheris can trace them.
import stonecli.batch.zips
import stonecli.notation.reader  # noqa: F401
from stonecli.batch.driver import read_records
from stonecli.batch.unpack import Meter, unpack
from stonecli.formats.convert import TARGETS, convert
from stonecli.formats.decoding import utf8_blocks, wide_encoding
from stonecli.formats.detection import foreign_reader
from stonecli.formats.psq_reader import read_psq
from stonecli.formats.sgf.reader import read_sgf
from stonecli.notation.writer import write_record
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.report.diagnostics import diagnostic
from stonecli.report.sentences import sentence
from stonecli.rules.variants import Options

CODES = {path.stem for path in (Path(__file__).parents[1] / "records").iterdir()}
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
        for _, blocks in unpack("archive", stream, Meter()):
            assert all(isinstance(block, bytes) for block in _until_unreadable(blocks))


def check_notation(data):
    _check_records(data, read_records)
    records = _records(read_records, [data], Options())
    converted = [convert(record, "stones", read_records) for record in records]
    if (
        records
        and not foreign_reader(data)
        and not any(one.obstacle or one.losses for one in converted)
    ):
        # The formatter may respell what it understands, but never drop a word of the user's.
        written = "".join(one.text for one in converted)
        assert written.count("zebra") >= b"".join(utf8_blocks([data])).count(b"zebra")


def check_sgf(data):
    """By force where the content no longer shows it, so that no mutation escapes the reader."""
    _check_records(data, read_records if foreign_reader(data) else read_sgf)
    _check_next_game(data, read_sgf, b"(;FF[4]GM[4]PB[Ana];B[hh];W[aa])")


def check_psq(data):
    _check_records(data, read_records if foreign_reader(data) else read_psq)
    _check_next_game(data, read_psq, b"Piskvorky 15x15, 11:11, 0\n8,8,0\nAna\nBen\n-1\n")


def _check_next_game(data, read, game):
    """Whatever stands above a sound game, the game is read."""
    if not wide_encoding(data + b"\n" + game):
        [alone] = read([game], Options(), None)
        *_, last = read([data, b"\n", game], Options(), None)
        assert (last, last.problems) == (alone, [])


def _check_records(data, read):
    """Verdicts or a clear error, the same however the bytes arrive."""
    flags = FLAGS[len(data) % len(FLAGS)]
    records = _records(read, [data], flags)
    pieces = [data[:16], *(data[start : start + 61] for start in range(16, len(data), 61))]
    again = _records(read, pieces, flags)
    assert [(one, one.problems) for one in records] == [(one, one.problems) for one in again]
    for record in records[:3]:
        _check_verdict(record)
        _check_conversions(record)


def _records(read, blocks, flags):
    def lazily():
        yield from read(blocks, flags, None)

    return _until_unreadable(lazily())


def _until_unreadable(items):
    found = []
    try:
        for item in items:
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
    converted = {target: convert(record, target, read_records) for target in TARGETS}
    points = (point for line, _ in record.lines() for m in line.moves for point in m.turn.points)
    if record.problems or not all(point.has_name for point in points):
        return
    own = converted["stones"]
    if own.obstacle and re.search("[\x00-\x08\x0e-\x1f]", record.source):
        return  # enough control characters would make a binary file, which is rightly refused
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
