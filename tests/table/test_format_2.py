"""What users stored in format version 2 opens whole. The samples are never edited."""

import shutil
from pathlib import Path

import pytest

from support import json_lines, run
from support.play import SAVED_V2, play, verified


@pytest.mark.parametrize(
    ("name", "prompt", "line", "count"),
    [
        ("position", "Ben (Blue) to move", "f1+f2", 3),
        ("lettered", "Ben (1500) (Black) to move", "I9", 2),
        ("connect6-position", "Black", "B1+B2", 2),
    ],
)
def test_saves_resume(tmp_path, name, prompt, line, count):
    path = Path(shutil.copy(SAVED_V2 / f"{name}.txt", tmp_path))
    [before] = verified(path)
    assert prompt in play(["--resume", path], [line]).stdout.split("\n> ")[0]
    [after] = verified(path)
    assert (after.turns, after.record.turns[:-1]) == (count, before.record.turns)
    assert {tag[:2] for tag in before.record.tags} <= {tag[:2] for tag in after.record.tags}


def test_finished_and_tidied_games_keep_their_verdicts():
    files = [SAVED_V2 / "resigned.txt", SAVED_V2 / "tidied-sheets.txt"]
    games = json_lines(run("verify", "--format", "json", *files))
    fields = ("game", "turns", "winner", "claimed", "termination", "problems", "notes")
    assert [tuple(game[field] for field in fields) for game in games] == [
        ("five-stones", 2, None, "0-1", "resignation", [], []),
        ("five-stones", 4, None, "1-0", "resignation", [], []),
        ("gomoku", 4, None, "1/2-1/2", "agreement", [], []),
        ("dragon-stones", 5, None, None, None, [], []),
        ("five-stones", 5, 2, None, None, [], []),
    ]
    assert [game["players"] for game in games[1:3]] == [["Ann (1500)", "Bob"], ["Cy", "Di"]]


def test_a_file_of_puzzles_is_played():
    result = run("puzzle", "--source", SAVED_V2 / "puzzles.txt", stdin="e1+e3\n3\n")
    assert "Solved!" in result.stdout
    assert "White wins in 2" in result.stdout


def test_a_solved_puzzle_stays_solved(data_folder):
    assert "uzzle 1 of" in run("puzzle", stdin="").stdout
    data_folder.mkdir(exist_ok=True)
    shutil.copy(SAVED_V2 / "solved-puzzles", data_folder / ".solved-puzzles")
    assert "uzzle 2 of" in run("puzzle", stdin="").stdout


def test_gomoku_that_was_tidied_with_white_first_keeps_its_seats():
    [game] = json_lines(run("verify", "--format", "json", SAVED_V2 / "white-first.txt"))
    assert (game["valid"], game["winner"], game["players"]) == (True, 1, ["Ann", "Bob"])
