"""Records that start from a position."""

import random

import pytest

import stonecli
from stonecli.notation.record import Move, Record
from stonecli.notation.writer import write_record
from stonecli.referee.judge import judge
from stonecli.rules.position_text import read_position
from stonecli.rules.variants import FIVE_STONES

from support import codes, record, run, verdict, verdicts
from support.positions import SEATINGS, cut_game

BLUE = "Red: c3 d4; Blue: a1; to move: Blue"
BLACK = "White: K10; to move: Black"
THREE = "Red: c3; Blue: a1; Green: f6; to move: Blue"
HALF = "White: K10; Black: L10; to move: Black; stones left: 1"


def tagged(position, moves="", game=None):
    return (f'[Game "{game}"]\n' if game else "") + f'[Position "{position}"]\n{moves}\n'


@pytest.mark.parametrize("options", SEATINGS, ids=lambda it: f"{it.game}-{it.players}-{it.columns}")
def test_the_rest_of_a_game_reads_back_and_ends_as_the_whole_game_did(options):
    for seed in range(12):
        whole, rest = cut_game(options, random.Random(seed))
        text = stonecli.write(rest)
        read = record(text)
        judged = judge(read)
        assert (judged.problems, judged.notes) == ([], []), text
        assert read.start_position == rest.start_position
        assert judged.game.history == rest.history
        assert (judged.game.position(), judged.game.outcome) == (whole.position(), whole.outcome)
        assert write_record(read) == text


def test_a_record_built_by_hand_is_judged_and_written_from_its_position():
    setup = read_position("Red: c3 d4; to move: Blue", FIVE_STONES)
    built = Record(moves=[Move(FIVE_STONES.turn_named("xc3"))])
    built.rules, built.start_position = FIVE_STONES, setup
    assert judge(built).game.position().startswith("Red: d4; Blue: c3; to move: Red")
    assert stonecli.read(write_record(built))[0].start_position == setup
    assert write_record(built).endswith('to move: Blue"]\n\n1... xc3 *\n')
    built.start_position = setup._replace(to_move=3)
    assert [problem.code for problem in judge(built).problems] == ["bad-tag"]


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ("third", "is no part of a position"),
        ("Red: c3", "one colour to move"),
        ("Red: c3; Blue: c3; to move: Red", "more than one stone on c3"),
        ("Red: g7; to move: Red", "off the 6x6 board"),
        ("Red: a1 b1 c1 d1 e1; to move: Blue", "already decided"),
        ("White: K10; to move: White", "no part of a position in Five Stones"),
    ],
)
def test_a_bad_position_is_the_only_problem_and_has_a_place(position, said):
    [problem] = verdict(tagged(position, "1. c3+c3", "Five Stones"))["problems"]
    assert (problem["code"], problem["line"], problem["column"]) == ("bad-tag", 2, 1)
    assert said in problem["message"]


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (tagged(BLUE), 0),
        (tagged("?", "1. K10"), 1),
        (tagged(BLUE, "1... xc3 2. b1+b2 e1+e2 3. xa1"), 4),
        (tagged(BLUE, "1. xc3 2. b1+b2 e1+e2 3. xa1"), 4),
        (tagged(BLUE, "1. xc3 b1+b2 2. e1+e2 xa1"), 4),
        (tagged(BLUE, "1. ... xc3\n2. b1+b2 e1+e2"), 3),
        (tagged(BLUE, "1. - xc3\n2. b1+b2 e1+e2"), 3),
        (tagged(BLUE, "Turn,Red,Blue\n1,,xc3\n2,b1+b2,e1+e2"), 3),
        (tagged(BLUE, "Blue: xc3\nRed: b1 b2\nBlue: e1 e2"), 3),
        (tagged(BLUE, "1... xc3 (1... xd4 2. xd4) 2. b1+b2"), 2),
        (tagged(BLACK, "Black: L10\nWhite: M10"), 2),
        (tagged(BLACK, "1... L10 2. K11", "G-Pente"), 2),
        (tagged("to move: White", '[Rated "Y"]\n1. A1 K10 2. K11', "Pente"), 3),
        (tagged("White: I9; to move: Black", '[Columns "with-i"]\n1... J9', "Gomoku"), 1),
        (tagged(BLACK, "1... A1 A2 2. B1 B2 C1 C2", "Connect6"), 3),
        (tagged(HALF, "1... A1 (1... A2 2. A1+A3) 2. B1 B2 C1 C2", "Connect6"), 3),
        (tagged(HALF, "A1 B1 B2 C1 C2", "Connect6"), 3),
        (tagged(THREE, "1... b1+b2 e1+e2 2. xa1"), 3),
        (tagged(f"{THREE}; out: Green", "Blue: b1+b2\nRed: xa1\nBlue: xc3"), 3),
        (f"Position: {BLUE}", 0),
        (f"Five Stones\nRed: Ana\nBlue: Ben\n**Starting position:** {BLUE}.\n\n1... xc3", 1),
        (f"Puzzle\nPosition: {BLACK}\nL10 M10", 2),
    ],
)
def test_records_that_are_valid_with_no_note(text, turns):
    found = verdict(text)
    assert (found["problems"], found["notes"], found["turns"]) == ([], [], turns)
    read = record(text)
    assert record(write_record(read)) == read


@pytest.mark.parametrize(
    ("text", "code", "said", "turns"),
    [
        (tagged(BLUE, "1... c3+b2"), "occupied", "turn 1, Blue (player 2): c3 has held", 0),
        (tagged(BLUE, "Red: b1+b2"), "wrong-turn", "the position has Blue to move", 0),
        (tagged(BLACK, "White: A1\nBlack: A2"), "wrong-turn", "the position has Black to move", 0),
        (tagged(HALF, "1... A1+A2", "Connect6"), "short-turn", "one stone left", 0),
        (tagged(HALF, "1... K10", "Connect6"), "occupied", "since the start", 0),
        (f"Position: {BLUE}; to move: Red\n1. b1+b2", "bad-tag", "twice", 0),
        ("Position: Red c3, Blue a1\n1. b1+b2", "bad-tag", "no part of a position", 0),
    ],
)
def test_problems(text, code, said, turns):
    found = verdict(text)
    assert (codes(found), found["turns"]) == ([code], turns)
    assert said in found["problems"][0]["message"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (tagged(BLUE, "1... xc3 b1+b2 2. e1+e2"), "move-number"),
        (tagged(BLUE, "1... xc3 (1... c3+b1)"), "variation"),
        (f'[Positon "{BLUE}"]\n1. c3+d4', "bad-tag"),
    ],
)
def test_doubts(text, code):
    found = verdict(text)
    assert codes(found) + codes(found, "notes") == [code]


def test_the_colours_show_the_game_and_its_players():
    found = [verdict(tagged(position)) for position in (BLUE, BLACK, THREE)]
    shown = [(game["game"], len(game["players"])) for game in found]
    assert shown == [("five-stones", 2), ("dragon-stones", 2), ("five-stones", 3)]


def test_names_as_labels_take_their_seats_from_the_player_to_move():
    assert record(tagged(BLUE, "Ben: xc3\nAna: b1+b2")).players == ("Ana", "Ben")


def test_labels_do_not_reseat_the_colours():
    read = record(tagged(f"{BLACK}; captured: 4 2", "Black: L10\nWhite: M10"))
    assert (read.rules.colours, read.start_position.to_move) == (("White", "Black"), 2)


@pytest.mark.parametrize(("moves", "claimed"), [("1... xc3", "0-1"), ("1... xc3 2. xa1", "1-0")])
def test_the_player_to_move_resigns(moves, claimed):
    assert verdict(tagged(BLUE, f"{moves} resigns"))["claimed"] == claimed


def test_each_position_field_starts_a_game_with_its_own_names():
    sheets = [
        f"Red: Ana\nBlue: Ben\nPosition: {BLUE}\n1... xc3",
        f"Position: {BLUE}\nRed: Cy",
        f"Red: Di\nPosition: {BLUE}\n1... xd4 0-1",
        f"Position: {BLACK}\n1... L10",
    ]
    found = [
        (game["valid"], game["turns"], game["players"][0]) for game in verdicts("\n\n".join(sheets))
    ]
    assert found == [(True, 1, "Ana"), (True, 0, "Cy"), (True, 1, "Di"), (True, 1, None)]


def test_a_place_in_the_standings_is_a_title():
    assert record("Position: 3rd\n1. K10").start_position is None


def test_verify_shows_the_stones_that_were_set_up():
    text = tagged(BLUE, "1... xc3")
    assert verdict(text, "--board")["stones"] == [["d4"], ["a1", "c3"]]
    shown = run("verify", "--board", stdin=text).stdout
    assert "no result after 1 turn from a position" in shown
    assert " 1  B  .  .  .  .  .  1" in shown


def test_a_repair_is_tried_from_the_position():
    position = "White: K10 L10 M10; Black: A1; to move: Black"
    text = tagged(position, "1... J10 2. M10 A3 3. O10 1-0")
    assert "hint: with N10 for M10 at turn 2" in run("verify", stdin=text).stdout
