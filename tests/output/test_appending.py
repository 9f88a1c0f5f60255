"""`stones match --output` adds games only where they can be read again."""

import gzip
import os

import pytest

from support import WIN, run, verdicts, zipped


def match(output, *arguments):
    return run("match", 1, 1, "--games", 2, "--max-turns", 3, "-o", output, *arguments)


@pytest.mark.parametrize(
    "old", [WIN, f"{WIN}\r\n", f"{WIN} ; no line end", f"{WIN}\n" * 1000], ids=range(4)
)
def test_games_are_added_after_any_last_line(tmp_path, old):
    (tmp_path / "games").write_bytes(old.encode())
    assert match(tmp_path / "games").exit_code == 0
    new = (tmp_path / "games").read_bytes()
    assert new.startswith(old.encode())
    assert [game["turns"] for game in verdicts(new) if game["valid"]] == [
        *[9] * old.count(WIN),
        *(3, 3),
    ]


@pytest.mark.parametrize(
    "old",
    [
        gzip.compress(WIN.encode(), mtime=0),
        zipped({"a": WIN}),
        WIN.encode("utf-16"),
        b"(;GM[4]SZ[15];B[hh])",
        b"Piskvorky 15x15, 11:11, 0\n8,8,0\n",
        b'[Event "Tags that would join the next game"]\n',
    ],
    ids=range(6),
)
def test_a_file_that_would_be_spoilt_is_left_alone(tmp_path, old):
    (tmp_path / "games").write_bytes(old)
    result = match(tmp_path / "games")
    assert (result.exit_code, result.stdout, (tmp_path / "games").read_bytes()) == (2, "", old)


def test_no_text_is_written_under_an_archive_s_name(tmp_path):
    assert (match(tmp_path / "games.gz").exit_code, os.listdir(tmp_path)) == (2, [])


def test_a_dash_is_standard_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = match("-")
    assert [game["valid"] for game in verdicts(result.stdout)] == [True, True]
    assert "Elo difference" in result.stderr
    assert (match("-", "--format", "json").exit_code, os.listdir()) == (2, [])
