"""SGF's setup stones as a start position, and the formats that cannot hold one."""

import random

import pytest
from sgfmill import sgf, sgf_moves

import stonecli

from support import codes, record, run, verdict
from support.positions import SEATINGS, cut_game

WITHOUT_REPLACING = [options for options in SEATINGS if options.game != "five-stones"]


def converted(text, target):
    result = run("convert", "--to", target, stdin=text)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize(
    ("nodes", "position"),
    [
        ("AB[hh][ih]AW[aa];W[ii]", "Black: H8 J8; White: A15; to move: White"),
        ("AB[hh][ih];B[ii]", "Black: H8 J8; White: ; to move: Black"),
        ("W[ii]AB[hh]", "Black: H8; White: ; to move: White"),
        ("AB[hh]", "Black: H8; White: ; to move: White"),
        ("AB[hh]AW[aa]", "Black: H8; White: A15; to move: Black"),
        ("AB[hh]PL[B]", "Black: H8; White: ; to move: Black"),
        (";AB[aa:bb];AE[ab]AW[bb]PL[W]", "Black: A15 B15; White: B14; to move: White"),
        ("AB[aa];SZ[9]RU[Standard];W[bb]", "Black: A9; White: ; to move: White"),
        ("PL[W];W[hh]", None),
        ("AB[];B[hh]", None),
    ],
)
def test_setup_before_the_first_move(nodes, position):
    read = record(f"(;GM[4]{nodes})")
    judged = stonecli.judge(read)
    assert (judged.problems, judged.notes, read.tag("Position")) == ([], [], position)


def test_black_keeps_the_first_seat_when_white_is_to_move():
    found = verdict("(;GM[4]PB[Ana]PW[Ben]AB[hh];W[aa];B[resign])", "--board")
    assert (found["players"], found["stones"]) == (["Ana", "Ben"], [["H8"], ["A15"]])
    assert found["claimed"] == "0-1"


@pytest.mark.parametrize(
    ("nodes", "said", "column"),
    [
        ("AB[aa:ea]RU[Standard]", "Black has won with a line", 8),
        ("AB[hh]AW[hh]", "H8 in two ways", 14),
        ("AB[ss]", "off the 15x15 board", 8),
        ("AB[hh][oops!]", "is not a point", 8),
        ("AB[tt]", "is not a point", 8),
        ("AB[hh]PL[X]", "must be B or W", 14),
        ('AB[hh]TAGS[Position "captured: 1"]', "a word for each player", 14),
    ],
)
def test_a_bad_setup(nodes, said, column):
    [problem] = verdict(f"(;GM[4]{nodes};W[ii])")["problems"]
    assert (problem["code"], problem["column"]) == ("bad-tag", column)
    assert said in problem["message"]


def test_the_other_parts_of_a_position_need_setup_stones():
    found = verdict('(;GM[101]TAGS[Position "captured: 2 0"];B[K10])')
    assert (codes(found), codes(found, "notes"), found["captured"]) == (
        ["ignored-text"],
        [],
        [0, 0],
    )


def test_rectangles_cannot_make_a_small_record_slow():
    assert codes(verdict(f"(;GM[4]AE{'[aa:oo]' * 1000})")) == ["limit"]


def test_a_branch_beside_the_setup_is_not_played_from_it():
    text = "(;GM[4](;AB[hh];W[aa](;B[bb])(;B[cc]))(;B[hh]))"
    result = run("convert", "--to", "stones", stdin=text)
    assert result.stdout.endswith("1... A15\n2. B14 (2. C13) *\n")
    assert "not kept: variations from a pass, a setup" in result.stderr


@pytest.mark.parametrize("options", WITHOUT_REPLACING, ids=lambda options: options.game)
def test_the_rest_of_a_game_goes_through_sgf_with_no_loss(options):
    for seed in range(8):
        _, rest = cut_game(options, random.Random(seed))
        text = converted(stonecli.write(rest), "sgf")
        assert "DBNM" not in text  # PenteDB would import the moves without the stones
        for copy in (record(text), record(converted(text, "stones"))):
            assert copy.start_position == rest.start_position
            assert stonecli.judge(copy).game.history == rest.history


def test_sgfmill_reads_what_is_written():
    text = '[Game "Freestyle"]\n[Position "Black: A1 C2; White: B5; to move: White"]\n1... D1 2. E1'
    game = sgf.Sgf_game.from_string(converted(text, "sgf"))
    board, moves = sgf_moves.get_setup_and_moves(game)
    assert sorted(board.list_occupied_points()) == [("b", (0, 0)), ("b", (1, 2)), ("w", (4, 1))]
    assert (game.get_root().get("PL"), moves) == ("w", [("w", (0, 3)), ("b", (0, 4))])


def test_what_sgfmill_writes_is_read():
    game = sgf.Sgf_game(13)
    root = game.get_root()
    root.set("GM", 4)
    root.set_setup_stones({(0, 0), (1, 2)}, {(4, 1)})
    root.set("PL", "b")
    assert record(game.serialise()).tag("Position") == "Black: A1 C2; White: B5; to move: Black"


@pytest.mark.parametrize("target", ["psq", "pente-org"])
def test_formats_with_only_moves_refuse(target):
    text = '[Game "Gomoku"]\n[Position "White: A1; to move: Black"]\n1... K10'
    result = run("convert", "--to", target, stdin=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cannot hold a game that starts from a position" in result.stderr
