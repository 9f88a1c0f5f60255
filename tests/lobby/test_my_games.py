import os
import shutil
from datetime import datetime

from stonecli.lobby.my_games import my_games

from support.play import RED_WINS, SAVED_V1, play


def rows():
    return [(each.players, each.result, each.can_continue) for each in my_games().games]


def test_the_games_are_listed_newest_first_with_who_level_and_result(data_folder, tmp_path):
    play(["--name=Ana", "--name=Ben"], [*RED_WINS.split(), "rematch", "a1+a2"])
    long_ago = datetime(2020, 3, 9, 12).timestamp()
    os.utime(next(data_folder.glob("*.txt")), (long_ago, long_ago))
    play(["--level=2", "--save", tmp_path / "elsewhere"], ["resign"])
    (data_folder / "stray.txt").write_bytes(b"\0\1\2")
    assert rows() == [
        ("You v Level 2", "Level 2 won", False),
        ("Ben v Ana", "unfinished", True),
        ("Ana v Ben", "Ana won", False),
    ]
    assert [entry.played_at for entry in my_games().games][-1] == "Mar 09, 2020"


def test_every_save_of_the_first_release_can_be_continued(data_folder):
    shutil.copytree(SAVED_V1, data_folder)
    assert sum(can_continue for _, _, can_continue in rows()) == len(os.listdir(SAVED_V1))
