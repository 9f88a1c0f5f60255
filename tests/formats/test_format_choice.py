"""A file's content decides its format, however it was saved."""

import subprocess
import sys

import pytest

from stonecli.batch.driver import read_records
from stonecli.formats.registry import FORMATS, foreign_reader, open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.problems import Unreadable
from stonecli.rules.variants import Options

from support import WIN
from support.formats import (
    PSQ_HEADER,
    PSQ_WIN,
    SGF_WIN,
    judge_all,
    judge_one,
    problem_codes,
    summary,
)

GAMES = {
    "PenteDB": "(;FF[4]GM[101]PW[Zoë]RU[Rated]\n(;B[K10]HASH[-4]\n;W[K9]\n))\n",
    "standard": f"(;GM[4] PB[Zoë]\nRE[B+]\n{SGF_WIN})\n",
    "Little Golem": "(;FF[4]EV[connect6.1]PB[Zoë]\n;B[j10]\n;W[j9k11])\n",
    "psq": PSQ_HEADER + PSQ_WIN + "Zoë\nBen\n-1\n",
}
WAYS_TO_SAVE = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", " \n\n\t")).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "title": lambda text: f"Club night (3 May)\nRound 2; board B1\n\n{text}".encode(),
    "mail": lambda text: f"From: Ana\n\nHere it is (;-)\n{text}-- \nAna\nSent from home".encode(),
    "forum post": lambda text: f"[code]{chr(10) * ('Pisk' in text)}{text}[/code]".encode(),
    "long preface": lambda text: ("Some words first.\n" * 2000 + text).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", WAYS_TO_SAVE)
@pytest.mark.parametrize("sample", GAMES)
def test_however_a_file_is_saved(sample, saving):
    clean, saved = judge_one(GAMES[sample]), WAYS_TO_SAVE[saving](GAMES[sample])
    assert (clean.valid, clean.record.players[0]) == (True, "Zoë")
    assert summary(judge_one(saved)) == summary(clean)


@pytest.mark.parametrize("sample", GAMES)
def test_files_joined_with_cat(sample):
    judged = judge_all(GAMES[sample].replace("\n", "\r\n").encode("utf-8-sig") * 200)
    assert [summary(one) for one in judged] == [summary(judge_one(GAMES[sample]))] * 200
    assert judged[-1].record.line == 199 * GAMES[sample].count("\n") + 1


@pytest.mark.parametrize(
    "text",
    [
        f"{{from (;GM[4];B[hh])}}\n{WIN}",
        f"{{from\n(;GM[4];B[hh])\n}}\n{WIN}",
        f"# from (;GM[4];B[hh])\n{WIN}",
        f"; from (;GM[4];B[hh])\n{WIN}",
        f"From (;GM[4]) by hand\n{WIN}",
        f"Piskvorky 15x15 night\n{WIN}",
        f'Club night\n[Source "(;GM[4];B[hh])"]\n{WIN}',
        "Club night\n1. K10 A1\n(; B[est]\nA2)",
        "K10 A1 (; B[est]\nA2)",
        "c3+d4\n(; B[est]\na1+a2)",
        "0 R1\n(; B[est]\nR2)",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_our_own_notation_is_never_claimed(text, encoding):
    assert isinstance(open_games([text.encode(encoding)], Options(), None), ReadBuffer)


def test_other_files_are_not_claimed():
    assert foreign_reader(b"int main() {}\nfor (;a[i];) i++;") is None
    assert foreign_reader(b"\x89PNG\0\0\0(;GM[" + bytes(50)) is None


@pytest.mark.parametrize("text", [WIN, f"Title (x)\n{WIN}"])
def test_opening_our_notation_in_ascii_loads_no_reader_and_no_library(text):
    script = (
        "import sys; from stonecli.formats.registry import open_games;"
        f"open_games(iter([{text.encode()!r}]), None, None); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    loaded = set(done.stdout.decode().split())
    assert "stonecli.formats.registry" in loaded
    assert not loaded & {"pyparsing", "charset_normalizer"}
    assert not loaded & {"stonecli.formats.sgf", "stonecli.formats.psq"}


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_each_format_is_read_as_it_is_written(format):
    record = judge_one('[Game "Gomoku"]\n1. K10 L9 *').record
    text = format.write(record)
    assert foreign_reader(text.encode()) is format.read
    copies = judge_all(text + format.between + text)
    assert [copy.record.turns for copy in copies] == [record.turns] * 2


def test_chess_is_named():
    judged = judge_one('[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n')
    assert problem_codes(judged) == ["unknown-game"]
    assert "chess" in judged.problems[0].message


@pytest.mark.parametrize("sample", ["standard", "psq"])
def test_games_before_a_failing_stream_are_given(sample):
    def blocks():
        yield GAMES[sample].encode() * 1000
        raise Unreadable("cut short")

    records = read_records(blocks())
    assert all(next(records).moves for _ in range(1000))
    with pytest.raises(Unreadable, match="cut short"):
        next(records)
