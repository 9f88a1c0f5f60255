from pathlib import Path

import pytest

from support import CODES, WIN, codes, json_lines, run, verdict, verdicts

RECORDS = Path(__file__).parents[1] / "records"


@pytest.mark.parametrize("code", CODES)
def test_each_problem_code_has_its_record(code):
    result = run("verify", "--require-finished", "--format", "json", RECORDS / f"{code}.txt")
    assert [found for game in json_lines(result) for found in codes(game)] == [code]
    assert result.exit_code == (2 if code == "unreadable" else 1)


def test_play_after_the_end_keeps_the_winner():
    found = verdict(f"{WIN} A9 0-1")
    assert (codes(found), found["problems"][0]["turn"]) == (["after-end"], 10)
    assert (found["winner"], found["how"], found["turns"]) == (1, "line", 9)


@pytest.mark.parametrize("claim", ["0-1", "1/2-1/2", "1-0-0"])
def test_a_claim_that_the_board_contradicts(claim):
    assert codes(verdict(f"{WIN} {claim}")) == ["wrong-result"]


def test_two_claims_that_differ_are_both_named():
    (problem,) = verdict(f'[Result "0-1"]\n{WIN} 1-0')["problems"]
    assert problem["code"] == "wrong-result"
    assert "line 1" in problem["message"]
    assert "line 2" in problem["message"]


def test_a_player_who_is_out_cannot_be_the_claimed_winner():
    assert codes(verdict('[Players "3"]\n1. a1+a2 resign 0-1-0')) == ["wrong-result"]


def test_an_early_stop_is_valid_and_no_reason_is_guessed():
    found = verdict("1. K10 L10 2. K7 0-1")
    assert (found["valid"], found["claimed"], found["winner"]) == (True, "0-1", None)
    text = run("verify", stdin="1. K10 L10 2. K7 0-1").stdout
    assert "claimed, not decided on the board" in text
    assert "resign" not in text


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (WIN, True),
        ("1. K10 0-1", False),
        ('[Termination "time"]\n1. K10', False),
        ('[Termination "time"]\n1. K10 0-1', True),
    ],
)
def test_require_finished(text, valid):
    assert codes(verdict(text, "--require-finished")) == ["unfinished"] * (not valid)


def test_h_and_j_are_neighbours_and_there_is_no_column_i():
    assert verdict("1. H10 A1 2. J10 A3 3. K10 A5 4. G10 A7 5. L10")["winner"] == 1
    (problem,) = verdict("1. K10 I10")["problems"]
    assert problem["code"] == "off-board"
    assert "no column I" in problem["message"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "1. a1+a2 b1+b2 2. c3+d4 c3+e5",
            "turn 4, Blue (player 2): c3 has held a Red stone since turn 3",
        ),
        ("1. K10 L10 2. K7 M10 3. N10 A1 4. L10 L10", "L10 has held a White stone since turn 7"),
        (
            '[Red "Ana"]\n1. a1+a2 b1+b2 2. xa1',
            "Ana (Red): a1 has been Red's own stone since turn 1",
        ),
        ("1. a1+a2 xf6", "f6 is empty"),
        ('[Game "Connect6"]\nK10 A1 A1', "both stones are on A1"),
    ],
)
def test_the_reason_is_given(text, reason):
    assert reason in verdict(text)["problems"][0]["message"]


@pytest.mark.parametrize("moves", ["1. K10 L10 2. K7 3. A1 A2", "1. K10 L10 K7 2. A1", "2. K10"])
def test_a_number_out_of_step_is_one_problem(moves):
    found = verdict(moves)
    assert (codes(found), found["notes"]) == (["move-number"], [])


@pytest.mark.parametrize("moves", ["1. K10 L10 3. K7 A1 3. A2", "1. K10 2. L10 2. K7 4. A1"])
def test_it_is_only_a_note_if_later_numbers_are_back_in_step(moves):
    found = verdict(moves)
    assert (found["valid"], codes(found, "notes")) == (True, ["move-number"])


@pytest.mark.parametrize(
    "moves",
    [
        "1. K10 L10 2. K7 3. A1 A2 A3 4. B1 B2",
        '[Game "Connect6"]\n1. K10 A1 3. A3 L10 4. M10 A5',
    ],
)
def test_numbers_that_hide_a_missing_turn_are_not_back_in_step(moves):
    assert list(map(codes, verdicts(f"{moves}\n" * 3)))[-1][:1] in (["move-number"], ["short-turn"])


def test_a_number_out_of_step_is_cited_when_a_later_move_fails():
    found = verdict("1. c3+d4 a1+a2\n2. b5+b6\n3. xa1 xc3")
    assert "line 3" in found["problems"][0]["message"]


def test_numbers_count_rounds_of_those_still_playing():
    text = '[Players "3"]\n1. resign a1+a2 b1+b2 2. c1+c2 d1+d2 3. e5+e6'
    assert verdict(text)["notes"] == []


def test_the_third_occurrence_is_a_note_or_a_draw():
    moves = "c3+d4 a1+a2 " + "xa1 xc3 xc3 xa1 " * 2 + "xa1 xc3"
    assert [(note["code"], note["turn"]) for note in verdict(moves)["notes"]] == [
        ("repetition", 12)
    ]
    drawn = verdict(moves, "--repetition")
    assert (drawn["how"], drawn["winner"], drawn["notes"]) == ("repetition", None, [])


def test_only_the_main_line_is_judged():
    assert verdict("1. K10 L10 (1... K10 2. Z99) 2. K7")["valid"]
