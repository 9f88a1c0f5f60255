import csv
import io
import random

import pytest

from stonecli.collection.duplicates import DuplicateTable

from support import WIN, run
from support.naive_collection import lines_of_json


def game(first, second, moves=WIN):
    return f'[Player1 "{first}"]\n[Player2 "{second}"]\n\n{moves}\n\n'


def rows_of(result):
    return list(csv.reader(io.StringIO(result.stdout)))


def test_the_summary():
    games = game("A", "B") + game("B", "A", "K10 L9 0-1") + game("A", "B", "K10 K10") + WIN
    assert run("stats", stdin=games).stdout.splitlines() == [
        "4 games: 3 valid, 1 invalid.",
        "Left out as invalid: 1 occupied (`stones verify` explains).",
        "1 duplicate: 1 exact, 0 rotated or mirrored (--duplicates lists them).",
        "",
        "For the first player  Games  Won  Lost  Drawn  No result  Score",
        "Dragon Stones             3    2     1      0          0  66.7%",
        "",
        "How they ended                     Games  Share",
        "line                                   2  66.7%",
        "claimed, not decided on the board      1  33.3%",
        "",
        "Turns  Games",
        "    2      1  " + "#" * 20,
        *(f"    {turns}      0" for turns in range(3, 9)),
        "    9      2  " + "#" * 40,
        "Shortest 2, median 9, mean 6.7, longest 9.",
    ]


def test_one_very_long_game_shares_the_last_bar():
    endless = '[Stalemate "off"]\nc3+d4 a1+a2' + " xa1" * 3000
    bars = run("stats", stdin=f"{WIN}\n" * 200 + endless).stdout.splitlines()[-3:-1]
    assert [bar.split()[:2] for bar in bars] == [["9", "200"], ["10-3002", "1"]]


@pytest.mark.parametrize("view", [[], ["--standings"], ["--duplicates"]])
@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_invalid_games_are_never_left_out_silently(view, form):
    result = run("stats", *view, "--format", form, stdin=game("A", "B", f"{WIN} 0-1"))
    assert result.exit_code == 0
    assert "wrong-result" in result.output


def test_spellings_of_a_name_are_one_player():
    games = game("Zoë Li", "?") + game(" zoe\u0308  LI", "Ben") + game("Ben", "Zoë Li")
    [stats] = lines_of_json("stats", "--standings", stdin=games)
    rows = [(row["player"], row["wins"], row["losses"]) for row in stats["standings"]]
    assert rows == [("Zoë Li", 2, 1), ("Ben", 1, 1)]
    assert stats["unnamed_seats"] == 1


def test_many_players():
    games = "".join(game(f"p{number}", "Ben", "K10 1-0") for number in range(500))
    [stats] = lines_of_json("stats", "--standings", stdin=games)
    rows = [(row["rank"], row["wins"], row["losses"]) for row in stats["standings"]]
    assert rows == [(1, 1, 0)] * 500 + [(501, 0, 500)]


def test_standings_line_up_and_share_ranks():
    games = game("石田", "Ben") + game("Ana\x1b[2J", "Ben") + game("Ben", "Cy", "K10 1/2-1/2")
    assert run("stats", "--standings", stdin=games).stdout.splitlines()[-5:] == [
        "   Player      Points  Games  Won  Lost  Drawn  No result   Score  As first  As second",
        r"1  Ana\x1b[2J       1      1    1     0      0          0  100.0%     1-0-0      0-0-0",
        "1  石田             1      1    1     0      0          0  100.0%     1-0-0      0-0-0",
        "3  Cy             0.5      1    0     0      1          0   50.0%     0-0-0      0-0-1",
        "3  Ben            0.5      3    0     2      1          0   16.7%     0-0-1      0-2-0",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", '=A("x",1);=2'])
def test_a_name_stays_text_in_a_spreadsheet(name):
    result = run("stats", "--standings", "--format", "csv", stdin=game(name, "Rao, D;=1"))
    heading, winner, loser = rows_of(result)
    assert len(heading) == len(winner) == len(loser)
    assert (winner[1], loser[1]) == (f"'{name}", "Rao, D;=1")


def test_duplicates_are_listed_with_both_places(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("1. K10 L9 N10\n1. K10 L9 N11\n")
    (tmp_path / "=b.txt").write_text("\n1. K10 L9 N11\n\n1. K10 J11 K13\n")
    assert run("stats", "a.txt", "=b.txt", "--duplicates").stdout.splitlines()[:2] == [
        "=b.txt:2: game 1 repeats a.txt:2, game 2",
        "=b.txt:4: game 2 repeats a.txt:1, game 1, rotated or mirrored",
    ]
    assert rows_of(run("stats", "a.txt", "=b.txt", "--duplicates", "--format", "csv")) == [
        ["file", "index", "line", "first_file", "first_index", "first_line", "turned"],
        ["'=b.txt", "1", "2", "a.txt", "2", "2", "false"],
        ["'=b.txt", "2", "4", "a.txt", "1", "1", "true"],
    ]


@pytest.mark.parametrize(
    ("size", "first", "second", "turned"),
    [("9", "A2 C1", "B1 A3", 1), ("9x7", "A2 C1", "B1 A3", 0), ("9x7", "A2 C1", "J6 G7", 1)],
)
def test_an_oblong_cannot_be_turned_a_quarter(size, first, second, turned):
    flags = "--game", "dragon-stones", "--size", size
    [stats] = lines_of_json("stats", *flags, stdin=f"{first} *\n{second} *\n")
    assert stats["duplicates"] == {"exact": 0, "turned": turned}


def test_a_transposition_or_another_game_is_no_duplicate():
    games = '1. K10 A1 K13\n1. K13 A1 K10\n[Game "Gomoku"]\n1. K10 A1 K13\n'
    assert "No duplicates." in run("stats", stdin=games).stdout


def test_the_table_of_duplicates_keeps_every_game_as_it_grows():
    chance, table = random.Random(1), DuplicateTable(True)
    keys = [chance.getrandbits(64) for _ in range(5000)]
    assert all(table.add(key, 0) for key in keys)
    for index, key in enumerate(keys):
        assert (table.add(key, 3), table.original, table.is_turned) == (False, index, True)
    assert (table.distinct, table.exact_repeats, table.turned_repeats) == (5000, 0, 5000)


def test_the_summary_as_csv():
    rows = rows_of(run("stats", "--format", "csv", "--tournament", stdin=WIN))
    assert rows[0] == ["table", "name", "value"]
    values = {(table, name): value for table, name, value in rows}
    assert values["rule_sets", "Dragon Stones"] == values["endings", "line"] == "1"
    assert (values["lengths", "9"], values["first_player", "score"]) == ("1", "1.0")


def test_an_unreadable_path_is_told_and_the_others_are_counted(tmp_path):
    (tmp_path / "game.txt").write_text(WIN)
    (tmp_path / "notes.txt").write_text("Bring biscuits.")
    result = run("stats", tmp_path / "missing.txt", tmp_path)
    assert result.exit_code == 2
    assert result.stdout.startswith("1 game: 1 valid")
    assert "missing.txt: unreadable" in result.stderr
    assert "Skipped 1 file" in result.stderr


def test_csv_holds_one_table():
    assert run("stats", "--standings", "--duplicates", "--format", "csv", stdin=WIN).exit_code == 2
