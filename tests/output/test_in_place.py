import gzip
import os

import pytest

from stonecli.output.writers import RecordStream

from support import PICTURE, WIN, run, zipped

MESSY = '[Game "Five Stones"]\n[Red "Zoë"]\nc3 d4, a1 a2 {why?}, xa1\n'
TIDY = run("convert", "--to", "stones", stdin=MESSY).stdout_bytes


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "club").mkdir()
    (folder / "z.txt").write_bytes(MESSY.encode())
    return folder


def tidy(*arguments):
    return run("convert", "--to", "stones", "--in-place", *arguments)


def test_a_folder_is_tidied_once(club):
    (club / "notes.txt").write_text("Bring biscuits.")
    (club / "photo.png").write_bytes(PICTURE)
    first = tidy("club")
    assert (first.exit_code, first.stdout) == (0, f"{os.path.join('club', 'z.txt')}: tidied\n")
    assert "notes.txt: skipped" in first.stderr
    assert (club / "z.txt").read_bytes() == TIDY
    assert b"{why?}" in TIDY
    os.utime(club / "z.txt", (1000, 1000))
    assert tidy("club").stderr.endswith("3 files: 1 already tidy, 2 skipped.\n")
    assert (club / "z.txt").stat().st_mtime == 1000
    assert (club / "notes.txt").read_text() == "Bring biscuits."


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (f'{MESSY}\n[Event "x"]\n1. K10 @@ L9\n'.encode(), "syntax"),
        (b"1. K10 L9 3. N10 M9\n", "move-number"),
        (b'[Game "Pente"]\n1. K10 L9x\n', "capture-mark"),
        (MESSY.encode("cp1252"), "--encoding"),
        ('[Red "Dvořák"]\n1. c3+d4 {CA[cp1250]}\n'.encode("cp1250"), "--encoding"),
        (b"(;GM[4]SZ[15];B[hh])", "another format"),
        (
            run("convert", "--to", "pente-org", stdin=f'[Game "Pente"]\n{WIN}').stdout_bytes,
            "format",
        ),
        (zipped({"a.txt": MESSY}), "archive"),
        (gzip.compress(MESSY.encode()), "archive"),
    ],
    ids=range(9),
)
def test_a_file_that_would_lose_something_is_named_and_the_rest_go_on(club, content, reason):
    (club / "a.txt").write_bytes(content)
    result = tidy("club")
    assert result.exit_code == 1
    assert reason in result.stderr.partition("a.txt: left alone: ")[2]
    assert {path.name: path.read_bytes() for path in club.iterdir()} == {
        "a.txt": content,
        "z.txt": TIDY,
    }


def test_a_flag_does_not_overwrite_a_tag(club):
    (club / "z.txt").write_text(f'[Game "Pente"]\n{WIN}')
    assert "overridden-tag" in tidy("club", "--game", "gomoku").stderr


def test_an_encoding_is_only_for_files_that_are_not_unicode(club):
    (club / "old.txt").write_bytes(MESSY.replace("Zoë", "Зоя").encode("cp1251"))
    (club / "wide.txt").write_bytes(MESSY.encode("utf-16"))
    for _ in range(2):
        assert tidy("club", "--encoding", "cp1251").exit_code == 0
    assert (club / "old.txt").read_bytes() == TIDY.replace("Zoë".encode(), "Зоя".encode())
    assert (club / "z.txt").read_bytes() == (club / "wide.txt").read_bytes() == TIDY


def test_links_and_read_only_files_are_left_alone(club, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    for name in ("a.txt", "b.txt"):
        (outside / name).write_bytes(MESSY.encode())
    (club / "soft.txt").symlink_to(outside / "a.txt")
    (club / "folder").symlink_to(outside)
    (club / "hard.txt").hardlink_to(outside / "b.txt")
    (club / "z.txt").chmod(0o444)
    assert tidy("club").stderr.endswith("5 files: 5 left alone.\n")
    assert {path.read_bytes() for path in tmp_path.rglob("*.txt")} == {MESSY.encode()}


def test_a_file_that_changes_meanwhile_keeps_the_change(club, monkeypatch):
    write = RecordStream.write

    def edited_meanwhile(*arguments):
        os.utime(club / "z.txt", (1000, 1000))
        return write(*arguments)

    monkeypatch.setattr(RecordStream, "write", edited_meanwhile)
    assert "left alone: another program" in tidy("club").stderr
    assert (club / "z.txt").read_bytes() == MESSY.encode()


@pytest.mark.parametrize("path", ["missing", "empty", "notes.txt"])
def test_a_path_with_no_game_fails_and_the_rest_go_on(club, tmp_path, path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("Bring biscuits.")
    assert tidy(path, "club").exit_code == 2
    assert (club / "z.txt").read_bytes() == TIDY


@pytest.mark.parametrize("more", [["-"], ["--check"], ["-o", "x"], ["-o", "-"], ["--to", "sgf"]])
def test_wrong_usage_changes_nothing(club, more):
    assert tidy("club", *more).exit_code == 2
    assert (club / "z.txt").read_bytes() == MESSY.encode()
