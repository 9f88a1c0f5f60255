import errno
import os
import shutil
import threading
from pathlib import Path

import pytest

from support import run
from support.play import (
    RED_WINS,
    SAVED_V1,
    enter,
    enter_words,
    new_play,
    opened,
    play,
    reopened,
    turns,
    verified,
)


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize(
    ("name", "prompt", "line", "count"),
    [
        ("five-stones", "Ana (Red) to move", "f1+f2", 5),
        ("three-players", "Cy (Green) to move", "f1+f2", 6),
        ("dragon-stones", "Ben (Black) to move", "A1", 6),
        ("swap-mid-opening", "Ben, place a White stone (1 to go", "A1", 5),
        ("swap-exchanged", "Ben (White) to move", "A1", 5),
        ("computer", "Ana (Black) to move", "A1", 5),
        ("three-question", "Ana, answer Ben's question", "Never.", 3),
    ],
)
def test_files_of_the_first_release_resume(tmp_path, name, prompt, line, count):
    path = Path(shutil.copy(SAVED_V1 / f"{name}.txt", tmp_path))
    before = [tag[:2] for verdict in verified(path) for tag in verdict.record.tags]
    result = play(["--resume", path], [line])
    assert prompt in result.stdout.split("\n> ")[0]
    after = verified(path)
    assert after[-1].turns == count
    assert set(before) <= {tag[:2] for verdict in after for tag in verdict.record.tags}
    assert path.read_bytes() != (SAVED_V1 / f"{name}.txt").read_bytes()


def test_looking_at_the_board_leaves_no_file(data_folder):
    play([], ["help"])
    assert not data_folder.exists()


def test_two_new_games_at_once_get_a_file_each():
    one, other = new_play(), new_play()
    enter(one, "a1+a2")
    enter(other, "b1+b2")
    assert (turns(reopened(one)), turns(reopened(other))) == ("a1+a2", "b1+b2")


def test_one_game_resumed_twice_loses_neither_continuation():
    one = new_play()
    enter(one, "a1+a2")
    other = reopened(one)
    enter(one, "b1+b2")
    assert "changed elsewhere" in enter(other, "c1+c2")
    assert (turns(reopened(one)), turns(reopened(other))) == ("a1+a2 b1+b2", "a1+a2 c1+c2")


def test_no_kind_of_save_replaces_another_file(tmp_path):
    path = tmp_path / "precious.txt"
    path.write_text("1. c3+d4\n")
    result = play(["--save", path], ["a1+a2"])
    assert result.exit_code == 2
    assert "already exists" in result.stderr
    assert "already exists" in enter(new_play(), f"save {path}")
    assert path.read_text() == "1. c3+d4\n"


def test_save_moves_the_game_and_a_failed_one_does_not(tmp_path, data_folder):
    mode = new_play()
    assert "Not saved" in enter(mode, "a1+a2", f"save {tmp_path}/no/folder")
    assert (mode.series.file.path.parent, mode.series.file.error) == (data_folder, None)
    enter(mode, f"save {tmp_path}/kept", "b1+b2")
    assert verified(tmp_path / "kept")[0].turns == 2
    assert not list(data_folder.glob("*.txt"))


def test_resume_finds_the_latest_unfinished_game_wherever_it_is(tmp_path, data_folder):
    play(["dragon-stones"], ["K10"])
    os.utime(next(data_folder.glob("*.txt")), (1, 1))
    play(["--save", tmp_path / "named"], ["a1+a2", "b1+b2"])
    play([], RED_WINS.split())
    (data_folder / "stray.txt").write_bytes(b"\0\1\2\3")
    play(["--resume"], ["c1+c2"])
    assert verified(tmp_path / "named")[0].turns == 3
    for arguments in (["dragon-stones", "--resume"], ["--resume", "dragon-stones"]):
        assert "Resumed after turn 1." in play(arguments).stdout


def test_a_full_disk_is_told_once_and_play_goes_on(full_disk, monkeypatch):
    mode, fsync = new_play(), os.fsync
    enter(mode, "a1+a2")
    full_disk()
    assert "No space left on device" in enter(mode, "b1+b2")
    assert "No space" not in enter(mode, "c1+c2")
    assert turns(reopened(mode)) == "a1+a2"
    assert len(list(mode.series.file.path.parent.iterdir())) == 1
    monkeypatch.setattr(os, "fsync", fsync)
    assert "Saved again" in enter(mode, "d1+d2")
    assert verified(mode.series.file.path)[0].turns == 4


def test_a_game_that_cannot_be_saved_is_printed_at_the_end(full_disk):
    full_disk()
    result = play([], ["a1+a2", "b1+b2"])
    assert "1. a1+a2 b1+b2" in result.stderr
    assert result.exit_code == 2


@pytest.mark.parametrize(
    "text", ["1. c3+d4 {bold} a1+a2\n", "1. c3+d4 a1+a2 (b1+b2)\n", "Club\n\n1. c3+d4 a1+a2\n"]
)
def test_an_annotated_record_is_continued_in_a_copy(tmp_path, text):
    (tmp_path / "g").write_text(text)
    mode = opened(tmp_path / "g")
    enter(mode, "f1+f2")
    assert (tmp_path / "g").read_text() == text
    assert verified(mode.series.file.path)[0].turns == 3


def test_a_record_saved_by_notepad_keeps_its_tags(tmp_path):
    text = '[Event "Café"]\r\n[Red "Ana"]\r\n\r\n1. C3,D4 A1+A2\r\n'
    (tmp_path / "g").write_bytes(text.encode("utf-16"))
    play(["--resume", tmp_path / "g"], ["xa1"])
    (verdict,) = verified(tmp_path / "g")
    assert (verdict.record.tag("Event"), verdict.record.players[0]) == ("Café", "Ana")
    assert verdict.turns == 3


def test_half_a_connect6_turn_resumes_as_a_first_stone(tmp_path):
    (tmp_path / "g").write_text('[Game "Connect6"]\n1. K10 A1\n')
    mode = opened(tmp_path / "g")
    assert "take back A1" in mode.prompt.text
    enter_words(mode, "A2")
    assert turns(mode) == "K10 A1+A2"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "No such file"),
        ("", "empty"),
        ("1. K10 K10", "line 1: occupied"),
        ('[Computer2 "11"]\n1. K10', "Computer2"),
        ('[Seed "x"]\n1. K10', "Seed"),
        ('[Game "D-Pente"]\n[Swap "keep"]\n1. K10', "Swap"),
        ('[Game "D-Pente"]\n[Swap "more"]\n1. K10 A1 2. A2 A3', "Swap"),
    ],
)
def test_what_cannot_be_resumed_says_why(tmp_path, text, reason):
    if text is not None:
        (tmp_path / "g").write_text(text)
    result = play(["--resume", tmp_path / "g"])
    assert result.exit_code == 2
    assert reason in result.stderr


def test_a_record_named_as_the_game_points_to_resume():
    result = play([SAVED_V1 / "five-stones.txt"])
    assert result.exit_code == 2
    assert "--resume FILE" in result.stderr


def test_play_on_starts_a_game_of_its_own(data_folder, tmp_path):
    text = '[Game "D-Pente"][Player1 "Ana"][Player2 "Ben"]\n1. A1 B2 2. C4 D7 3. K10'
    (tmp_path / "g").write_text(text)
    result = run("replay", tmp_path / "g", stdin="end\nplay\nK11\n")
    assert "Playing on after turn 5" in result.stdout
    (verdict,) = verified(next(data_folder.glob("*.txt")))
    assert (verdict.turns, verdict.record.players) == (6, ("Ana", "Ben"))
    assert (tmp_path / "g").read_text() == text


def test_two_tables_that_move_at_once_lose_neither_turn(monkeypatch):
    one = new_play()
    enter(one, "a1+a2")
    other, fsync = reopened(one), os.fsync
    second = threading.Thread(target=enter, args=(other, "c1+c2"))

    def let_the_other_move(descriptor):
        """The first table has found the file unchanged, and is about to replace it."""
        monkeypatch.setattr(os, "fsync", fsync)
        second.start()
        second.join(0.5)

    monkeypatch.setattr(os, "fsync", let_the_other_move)
    enter(one, "b1+b2")
    second.join(60)
    assert (turns(reopened(one)), turns(reopened(other))) == ("a1+a2 b1+b2", "a1+a2 c1+c2")


@pytest.mark.parametrize(
    ("content", "mode"),
    [
        (
            f"{{{'a long comment ' * 20}}}\n1. a1+a2\n{{Иванов}}\n\n1. c3+d4\n".encode("cp1251"),
            0o644,
        ),
        ("1. a1+a2 {X} *\n\n1. c3+d4\n".encode("utf-16").replace(b"X\0", b"\0\xdc"), 0o644),
        (b"1. c3+d4\n", 0o444),
    ],
)
def test_a_file_that_must_not_be_written_back_is_continued_in_a_copy(tmp_path, content, mode):
    (tmp_path / "g").write_bytes(content)
    (tmp_path / "g").chmod(mode)
    result = play(["--resume", tmp_path / "g"], ["f1+f2"])
    assert (result.exit_code, (tmp_path / "g").read_bytes()) == (0, content)
    assert "in a copy" in result.output
