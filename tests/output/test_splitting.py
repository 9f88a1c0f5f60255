"""A folder or a zip as --output: a game a file."""

import os
import zipfile
from pathlib import Path

import pytest

from support import SAMPLES, WIN, run, verdicts, zipped

GAME = f'[Game "Pente"]\n\n{WIN}\n'
each_command = pytest.mark.parametrize(
    "command", [["convert", "--to", "stones"], ["find"]], ids=["convert", "find"]
)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club.txt").write_text(GAME * 2)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@each_command
def test_a_folder_and_a_zip_get_the_same_files_each_time(command):
    states = []
    for _ in range(2):
        for output in ("out/", "out.zip"):
            assert run(*command, "club.txt", "-o", output).exit_code == 0
        states.append((contents("out"), Path("out.zip").read_bytes()))
    assert states[0] == states[1]
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == ["club-0001.txt", "club-0002.txt"]
        assert {name: archive.read(name) for name in archive.namelist()} == contents("out")
    assert [len(verdicts(text)) for text in contents("out").values()] == [1, 1]


@each_command
def test_names_are_safe_and_unique(command):
    members = ["../../up.txt", "a/Game", "b/game", "c\x1b: *.txt", "???", "é" * 300]
    Path("in.zip").write_bytes(zipped(dict.fromkeys(members, GAME)))
    run(*command, "in.zip", "-o", "out/")
    stems = ["Game-0001", "c-0001", "game-0001_2", "game-0001_3", "up-0001", "é" * 40 + "-0001"]
    assert sorted(os.listdir("out")) == [f"{stem}.txt" for stem in stems]


@each_command
def test_no_file_in_the_folder_is_replaced(command):
    Path("club-0001.txt").write_text("1. c3+d4\n")
    before = contents(".")
    assert run(*command, ".", "-o", ".").exit_code == 0
    assert before.items() < contents(".").items()
    assert contents(".").keys() - before == {
        "club-0001-0001.txt",
        "club-0001_2.txt",
        "club-0002.txt",
    }


@each_command
def test_a_zip_that_is_read_is_not_replaced(command):
    Path("in.zip").write_bytes(old := zipped({"a": GAME, "notes": "Bring tea."}))
    assert run(*command, ".", "-o", "in.zip").exit_code == 2
    assert Path("in.zip").read_bytes() == old


@each_command
def test_a_match_stays_whole(command):
    run(*command, SAMPLES / "three-question.txt", "-o", "out/")
    assert (os.listdir("out"), run("verify", "out").exit_code) == (["three-question-0001.txt"], 0)


@pytest.mark.parametrize("output", ["out/", "out.zip"])
def test_nothing_is_made_for_no_games(output):
    assert run("find", "club.txt", "--invalid", "-o", output).exit_code == 1
    assert run("find", "club.txt", "--count", "-o", output).exit_code == 2
    assert os.listdir() == ["club.txt"]


def test_a_format_gives_its_ending():
    assert run("convert", "--to", "sgf", "-o", "out/", stdin=GAME).stderr == ""
    assert os.listdir("out") == ["game-0001.sgf"]


def test_names_do_not_depend_on_jobs():
    Path("club.txt").write_text(f'[Event "{"x" * 900}"]\n{GAME}' * 2000)
    run("find", "club.txt", "--jobs", 8, "-o", "out.zip")
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == [f"club-{number:04}.txt" for number in range(1, 2001)]
