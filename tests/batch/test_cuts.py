"""A large file is cut only where its parts read as the whole would."""

import random
from contextlib import ExitStack
from itertools import repeat

import pytest

from stonecli.batch.cuts import StoredFile, count_lines, cut_parts, find_cut, put_back
from stonecli.batch.unpack import ByteCounter, Source
from stonecli.decoding import transcoded
from stonecli.notation.buffer import ReadBuffer

from support import WIN
from support.formats import in_blocks
from support.plain_games import by_grammar, mutated, read_by_grammar


def test_the_parts_of_a_cut_file_read_as_the_whole():
    chance, cuts = random.Random(9), 0
    for _ in range(200):
        data = mutated(chance)
        if cut := find_cut(data, 0, len(data)):
            above, below = ReadBuffer.holding(data[:cut]), ReadBuffer.holding(data[cut:])
            parts = read_by_grammar(above)
            below.line, below.heritage = 1 + count_lines(data, 0, cut), above.heritage
            assert parts + read_by_grammar(below) == by_grammar(data), data
            cuts += 1
    assert cuts > 100


def test_tags_glued_to_a_game_are_not_cut_from_the_tags_below():
    data = b'\n1. K10 *[Game "Pente"]\n[Event "x"]\n1. K10\n'
    assert find_cut(data, 0, len(data)) is None


def test_moves_in_an_open_comment_end_no_game():
    data = b'[Event "x"]\n{never closed\n1. K10 L10\n\n[Game "Pente"]\n1. K10\n'
    assert find_cut(data, 0, len(data)) is None


def test_lines_are_counted_whatever_ends_them():
    chance = random.Random(3)
    for length in (0, 1, 2, 239, 240, 241, 2000):
        data = bytes(chance.choices(b"\r\n\nx", k=length)) + b"x"
        assert count_lines(data, 0, length) == len(data.splitlines()) - 1


GAMES = "".join(f'[Round "{number}"]\n{WIN}\n' for number in range(200)).encode()


def check_parts(parts, buffer, text):
    """The parts and the buffer's rest are the text, each on its line, and again once put back."""
    before = b""
    for part in parts:
        assert part.line == 1 + before.count(b"\n")
        before += part.read()
    assert text.startswith(before)
    assert buffer.line == 1 + before.count(b"\n")
    put_back(buffer, parts[3:])
    kept = b"".join(part.read() for part in parts[:3])
    assert (kept + b"".join(buffer.rest()), buffer.line) == (text, parts[3].line)


def test_parts_know_their_lines_and_can_be_put_back():
    buffer = ReadBuffer(iter(in_blocks(GAMES, 700)))
    parts = list(cut_parts(buffer, repeat(500)))
    assert len(parts) > 10
    check_parts(parts, buffer, GAMES)


@pytest.fixture
def opened():
    with ExitStack() as files:
        yield lambda path: files.enter_context(path.open("rb"))


@pytest.mark.parametrize(
    ("middle", "is_all_on_disk"),
    [(b"", True), ("{Zoé}\n".encode(), True), (b"{Zo\xe9}\n", True), (b"\xef\xbb\xbf", False)],
)
def test_parts_stay_on_disk_until_decoding_would_change_one(
    tmp_path, opened, middle, is_all_on_disk
):
    path = tmp_path / "games"
    path.write_bytes(data := GAMES + middle + GAMES)
    stored = StoredFile(Source(str(path), [], opened(path)), None, ByteCounter())
    buffer = ReadBuffer(stored.watched(transcoded(in_blocks(data, 700))))
    buffer.fill(1000)
    parts = list(stored.cut_parts(buffer, repeat(500)))
    assert (sum(part.text.length for part in parts) > len(GAMES)) == is_all_on_disk
    check_parts(parts, buffer, b"".join(transcoded([data])))


def test_a_file_whose_start_was_changed_by_decoding_is_not_cut_on_disk(tmp_path, opened):
    path = tmp_path / "games"
    path.write_bytes(data := b"\xef\xbb\xbf" + GAMES)
    stored = StoredFile(Source(str(path), [], opened(path)), None, ByteCounter())
    buffer = ReadBuffer(stored.watched(transcoded([data])))
    buffer.fill(1000)
    assert list(stored.cut_parts(buffer, repeat(500))) == []
