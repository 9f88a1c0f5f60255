import os
import shutil
from datetime import datetime

import pytest

from stonecli.batch.driver import judged_games
from stonecli.rules.variants import Options
from stonecli.table.game_list import GameList
from stonecli.table.modes.picker import Picker
from stonecli.table.table import Table

from support import SAMPLES
from support.play import RED_WINS, SAVED_V1, at_table, enter, play
from support.replay import PENTE, games_in, replay_of


def entries(games):
    games.has(10**9)
    return [games.entry(number) for number in range(1, len(games) + 1)]


def test_a_compressed_game_comes_back_whole(tmp_path):
    annotated = f"{PENTE}1. K10! {{first}} L10 (1... A1) 2. K10 *\n"
    deep = f"{PENTE}1. K10 {'(1. K9 ' * 1500}{')' * 1500} *\n"
    games = games_in(tmp_path, annotated * 30 + deep)
    assert games.has(31)
    first, compressed = games.game(1).verdict, games.game(30).verdict
    assert (compressed.record, compressed.turns, compressed.fault) == (first.record, 2, first.fault)
    assert compressed.problems[0].line == 60
    assert sum(1 for _ in games.game(31).verdict.record.lines()) == 1501


def test_a_search_gives_up_only_once_every_game_is_read(tmp_path):
    picker = Picker(games_in(tmp_path, f"{PENTE}1. K10 *\n" * 3))
    picker.search("nobody")
    assert (picker.matches, picker.why_empty) == ([], "Still looking...")
    picker.tick()
    assert (picker.matches, picker.why_empty) == ([], "No game has those words.")


@pytest.mark.parametrize("source", ["samples", "real"])
def test_the_fast_path_lists_each_game_as_the_referee_would(request, source):
    real = source == "real" and request.getfixturevalue("shared") / "records/pente-org/34.zip"
    paths = [str(real or SAMPLES)]
    listed = entries(GameList.under(paths, Options()))
    assert listed == entries(GameList.of(judged_games(paths, Options())))
    assert any(entry.ratings for entry in listed) == bool(real)


def test_the_list_has_ratings_and_sorts_by_any_column_either_way(tmp_path):
    games = [("bo", 1500, "K10 A1 A2 0-1"), ("Al", 900, "K10 1-0"), ("Cy", 2000, "K10 A1 *")]
    tags = '[Player 1 Name "{}"][Player 1 Rating "{}"][Player 2 Rating "?"]\n1. {}\n'
    picker = at_table(
        Picker(games_in(tmp_path, "".join(PENTE + tags.format(*each) for each in games)))
    )
    assert "bo v ? 1500 -" in picker.lines()[0]
    orders = {"players": [2, 1, 3], "ratings": [2, 1, 3], "turns": [2, 3, 1], "result": [3, 1, 2]}
    for column, order in {**orders, "number": [1, 2, 3]}.items():
        for expected in (order, order[::-1]):
            enter(picker, f"sort {column}")
            assert picker.matches == expected
    assert "columns are" in enter(picker, "sort date")


def my_games():
    return [(each.players, each.result, each.can_continue) for each in entries(GameList.mine())]


def test_my_games_are_newest_first_with_who_level_and_result(data_folder, tmp_path):
    play(["--name=Ana", "--name=Ben"], [*RED_WINS.split(), "rematch", "a1+a2"])
    long_ago = datetime(2020, 3, 9, 12).timestamp()
    os.utime(next(data_folder.glob("*.txt")), (long_ago, long_ago))
    play(["--level=2", "--save", tmp_path / "elsewhere"], ["resign"])
    (data_folder / "stray.txt").write_bytes(b"\0\1\2")
    assert my_games() == [
        ("You v Level 2", "Level 2 won", False),
        ("Ben v Ana", "unfinished", True),
        ("Ana v Ben", "Ana won", False),
    ]
    assert Picker(GameList.mine()).lines()[-1].endswith("2020-03-09 12:00")


def test_every_save_of_the_first_release_can_be_continued(data_folder):
    shutil.copytree(SAVED_V1, data_folder)
    assert sum(can_continue for _, _, can_continue in my_games()) == len(os.listdir(SAVED_V1))


def test_notes_are_listed_but_are_no_game_to_continue(tmp_path, data_folder):
    enter(replay_of(tmp_path, f"{PENTE}1. K10"), "comment one")
    assert "no unfinished game" in play(["--resume"]).stderr
    table = Table(Picker(GameList.mine()))
    assert "Pente notes" in table.mode.lines()[0]
    enter(table.mode, "1")
    enter(table.mode, "comment two")
    assert "{one} {two}" in next(data_folder.glob("*.txt")).read_text()
    assert len(my_games()) == 1


def test_dates_sort_as_dates_and_the_next_game_is_the_next_in_the_list(tmp_path):
    games = [("Ana", "02/18/2014"), ("Ben", "01/11/2013"), ("Ana", "12/30/2012"), ("Ana", "?")]
    text = "".join(
        f'{PENTE}[Player 1 Name "{name}"][Date "{day}"]\n1. K10 *\n' for name, day in games
    )
    table = Table(Picker(games_in(tmp_path, text)))
    enter(table.mode, "ana", "sort date", "sort date", "replay")
    assert table.mode.number == 1
    for line, number in [("game", 3), ("game", 4), ("game", 4), ("previous", 3)]:
        enter(table.mode, line)
        assert table.mode.number == number
