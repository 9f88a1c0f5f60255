import subprocess
import sys

import pytest

from stonecli import limits
from stonecli.batch.driver import read_records
from stonecli.formats.detection import foreign_reader
from stonecli.problems import Unreadable

from support.formats import (
    PSQ_HEADER,
    PSQ_WIN,
    SGF_WIN,
    WIN,
    codes,
    summary,
    verdict,
    verdicts,
)

SAMPLES = {
    "PenteDB": "(;FF[4]GM[101]PW[Zoë]RU[Rated]\n(;B[K10]HASH[-4]\n;W[K9]\n))\n",
    "standard": f"(;GM[4] PB[Zoë]\nRE[B+]\n{SGF_WIN})\n",
    "Little Golem": "(;FF[4]EV[connect6.1]PB[Zoë]\n;B[j10]\n;W[j9k11])\n",
    "psq": PSQ_HEADER + PSQ_WIN + "Zoë\nBen\n-1\n",
}
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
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


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_however_a_file_is_saved(sample, saving):
    clean, saved = verdict(SAMPLES[sample]), SAVINGS[saving](SAMPLES[sample])
    assert (clean.valid, clean.record.players[0]) == (True, "Zoë")
    assert summary(verdict(saved)) == summary(clean)


@pytest.mark.parametrize("sample", SAMPLES)
def test_files_joined_with_cat(sample):
    judged = verdicts(SAMPLES[sample].replace("\n", "\r\n").encode("utf-8-sig") * 200)
    assert [summary(one) for one in judged] == [summary(verdict(SAMPLES[sample]))] * 200
    assert judged[-1].record.line == 199 * SAMPLES[sample].count("\n") + 1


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
    assert foreign_reader(text.encode(encoding)) is None


def test_other_files_are_not_claimed():
    assert foreign_reader(b"int main() {}\nfor (;a[i];) i++;") is None
    assert foreign_reader(b"\x89PNG\0\0\0(;GM[" + bytes(50)) is None


def test_asking_loads_no_reader():
    script = (
        "import sys; from stonecli.formats.detection import foreign_reader as ask;"
        "ask(b'Title (x)\\n1. K10');"
        "sys.exit(any('foreign.' in name or name == 'pyparsing' for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_chess_is_named():
    judged = verdict('[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n')
    assert codes(judged) == ["unknown-game"]
    assert "chess" in judged.problems[0].message


EXCESSES = {
    "size": lambda: "C[" + "x" * limits.RECORD_BYTES + "])",
    "only (": lambda: "(" * limits.RECORD_BYTES,
    "only [": lambda: "[" * limits.RECORD_BYTES,
    "depth": lambda: "(;" * (limits.VARIATION_DEPTH + 1) + ")" * (limits.VARIATION_DEPTH + 2),
    "variations": lambda: "(;)" * (limits.ANNOTATIONS + 1) + ")",
    "comments": lambda: "C[x]" * (limits.ANNOTATIONS + 1) + ")",
    "turns": lambda: ";B[aa]" * (limits.TURNS + 1) + ")",
    "values": lambda: "LB" + "[]" * 5 * limits.TURNS + ")",
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_an_sgf_game_past_a_limit_costs_only_itself(excess):
    good = SAMPLES["standard"]
    judged = verdicts(f"{good}(;GM[4]{EXCESSES[excess]()}\n{good}")
    assert [(codes(one), one.record.line) for one in judged] == [([], 1), (["limit"], 4), ([], 5)]


@pytest.mark.parametrize(
    ("piece", "count"), [("1", limits.RECORD_BYTES), ("1,1,0\n", limits.TURNS + 9)]
)
def test_a_psq_game_past_a_limit_costs_only_itself(piece, count):
    judged = verdicts(PSQ_HEADER + piece * count + "\n" + SAMPLES["psq"])
    assert [codes(one) for one in judged] == [["limit"], []]


def test_ten_thousand_nested_variations_are_read():
    judged = verdict("(;GM[4]" + "(;B[aa])(;B[ab](;W[bb])(;W[bc]" * 5000 + ")" * 10_001)
    assert judged.valid
    assert sum(1 for _ in judged.record.lines()) == 10_001


@pytest.mark.parametrize("sample", ["standard", "psq"])
def test_games_before_a_failing_stream_are_given(sample):
    def blocks():
        yield SAMPLES[sample].encode() * 1000
        raise Unreadable("cut short")

    records = read_records(blocks())
    assert all(next(records).moves for _ in range(1000))
    with pytest.raises(Unreadable, match="cut short"):
        next(records)
