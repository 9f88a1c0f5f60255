"""Reading Piskvork's psq."""

import pytest

from stonecli.report.diagnostics import diagnostic

from support import codes, json_lines, run
from support.formats import PSQ_HEADER, PSQ_WIN, judge_all, judge_one, problem_codes, spelled


def test_stones_count_from_the_top_left():
    record = judge_one("Piskvorky 20x15, 11:11, 0\n1,1,0\n20,15,412\n9,7\n").record
    assert (record.rules.id, spelled(record)) == ("freestyle", "A15 U1 J9")


@pytest.mark.parametrize(
    ("trailer", "players", "event"),
    [
        ("", (None, None), None),
        ("-1\n", (None, None), None),
        ("A.zip\nB 2.zip\n-1\n", ("A.zip", "B 2.zip"), None),
        ("A\nB\n-1\n2\n", ("A", "B"), None),
        ("A\nB\n-1\n2,Freestyle1\n", ("A", "B"), "Freestyle1"),
        ("A\nB\n-1\n2,2019\n", ("A", "B"), "2019"),
        ("Piskvorky 8.7\nB\n-1\n1,Piskvorky 2019\n", ("Piskvorky 8.7", "B"), "Piskvorky 2019"),
        ("-1\n2,Final\n", (None, None), "Final"),
    ],
)
def test_the_trailer_claims_no_result(trailer, players, event):
    judged = judge_one(PSQ_HEADER + PSQ_WIN + trailer)
    record = judged.record
    assert (judged.valid, judged.turns, judged.winner, record.claimed) == (True, 9, 1, None)
    assert (record.players, record.tag("Event")) == (players, event)


def test_the_header_says_which_seat_moved_first():
    assert judge_one("Piskvorky 15x15, 11:11, 1\n8,8,0\nA\nB\n0\n").record.players == ("B", "A")


def test_a_league_that_names_its_rule():
    game = PSQ_HEADER + PSQ_WIN + "A\nB\n-1\n1,"
    assert judge_one(game + "Standard2").record.rules.id == "gomoku"
    assert judge_one(game + "Standard Bank Cup").record.rules.id == "freestyle"
    assert (
        problem_codes(judge_one(game + "Renju"))
        == problem_codes(judge_one(game + "Caro_1"))
        == ["unknown-game"]
    )
    assert judge_one(game + "Renju", game="freestyle").winner == 1


def test_a_flag_names_the_game():
    record = judge_one(PSQ_HEADER + "8,8,0\n1,1,0\n2,1,0\n3,1,0\n", game="connect6").record
    assert spelled(record) == "H8 A15+B15 C15"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("8,8,5", "occupied"),
        ("16,1,0", "off-board"),
        ("0,0,0", "off-board"),
        ("9,x,0", "syntax"),
        ("x,9,0", "syntax"),
        ("9.7.0", "syntax"),
        ("9.7", "syntax"),
        ("H9\nH10\nH11", "syntax"),
        ("9,", "syntax"),
        ("oops\n9,9,0", "syntax"),
        ("9\n9,9,0", "syntax"),
    ],
)
def test_a_bad_stone_costs_only_its_game(line, code):
    good = PSQ_HEADER + PSQ_WIN
    judged = judge_all(f"{good}{PSQ_HEADER}8,8,0\n{line}\nA\nB\n-1\n{good}")
    assert [problem_codes(one) for one in judged] == [[], [code], []]
    assert (judged[1].turns, judged[1].problems[0].line) == (1, 13)


def test_a_problem_points_at_its_line():
    judged = judge_one(PSQ_HEADER + "8,8,0\n  8,8,12\n")
    assert diagnostic("f", judged, judged.problems[0])[1:3] == [
        "    3 |   8,8,12",
        "      |   ^^^^^^",
    ]


def test_a_game_that_has_lost_its_line_ends():
    assert problem_codes(judge_one((PSQ_HEADER + PSQ_WIN).replace("\n", " "))) == ["syntax"]


def test_a_size_that_no_board_has():
    assert problem_codes(judge_one("Piskvorky 40x40, 11:11, 0\n8,8,0\n")) == ["bad-tag"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"Caro night\n{PSQ_HEADER}8,8,0\n", 1),
        (f"{PSQ_HEADER.strip()} Renju\n8,8,0\n", 1),
        (f"{PSQ_HEADER}8,8,0\nj9\n-1\n", 3),
        (f"{PSQ_HEADER}8,8,0\nAna\nBen\n-1\nBen won\n", 6),
        (f"{PSQ_HEADER}8,8,0\nAna\nBen\n-1\nVinnare: Ben\n", 6),
        (f"{PSQ_HEADER}8,8,0\nAna\nBen\n-1\n1,Gomocup Standard\n", 6),
    ],
)
def test_what_is_not_read_and_could_matter_is_refused(text, line):
    judged = judge_one(text)
    assert judged.turns == 1
    assert [(each.code, each.line) for each in judged.problems] == [("ignored-text", line)]


@pytest.mark.parametrize(
    ("name", "stones", "claimed", "problems"),
    [
        ("0_1_12_1.psq", "8,8,0\n", "1-0", []),
        ("11_3_0_2.PSQ", "8,8,0\n", "0-1", []),
        ("0_1_2_0.psq", "8,8,0\n", "1/2-1/2", []),
        ("0_1_2_1.psq", PSQ_WIN, "1-0", []),
        ("0_1_2_2.psq", PSQ_WIN, "0-1", ["wrong-result"]),
        ("2026_5_3_1.psq", "8,8,0\n", None, []),
        ("club_0_1_2_1.psq", "8,8,0\n", None, []),
        ("0_1_2_1.psq", f"8,8,0\n{PSQ_HEADER}9,9,0\n", None, []),
    ],
)
def test_gomocups_name_for_a_file_gives_its_result(tmp_path, name, stones, claimed, problems):
    (tmp_path / name).write_text(f"{PSQ_HEADER}{stones}A.zip\nB.zip\n-1\n")
    found = json_lines(run("verify", tmp_path, "--format", "json"))[0]
    assert (found["claimed"], codes(found)) == (claimed, problems)
    assert run("convert", tmp_path, "--to", "stones").stdout.split()[-1] == (claimed or "*")


def test_a_game_that_two_engines_repeat_in_another_round_scores_again(tmp_path):
    for name in ("0_0_1_1.psq", "1_0_1_1.psq"):
        (tmp_path / name).write_text(f"{PSQ_HEADER}8,8,0\nA.zip\nB.zip\n-1\n")
    [stats] = json_lines(run("stats", tmp_path, "--standings", "--format", "json"))
    assert stats["standings"][0]["points"] == 2
