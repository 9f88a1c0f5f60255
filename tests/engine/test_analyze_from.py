"""`stones analyze` on a position, given by --from or by a record's tag."""

import pytest

from support import json_lines, record, run, verdict

FOUR = "Red: a1 b1 c1 d1; Blue: e1; to move: Red"


def analysed(*arguments, stdin=None):
    [found] = json_lines(run("analyze", "--time", 0.2, "--format", "json", *arguments, stdin=stdin))
    return found


@pytest.mark.parametrize(
    ("position", "flags", "game", "best"),
    [
        (FOUR, [], "five-stones", "xe1"),
        (f"{FOUR}; Green: f6", [], "five-stones", "xe1"),
        ("White: A1; Black: B1 C1; to move: White; captured: 8 0", [], "dragon-stones", "D1"),
        (
            "Black: E9 F9 G9 H9; White: D9; to move: Black",
            ["--game", "gomoku", "--size", 9],
            "gomoku",
            "J9",
        ),
        (
            "Black: A1 B1 C1 D1 E1; to move: Black; stones left: 1",
            ["--game", "connect6"],
            "connect6",
            "F1",
        ),
    ],
)
def test_a_win_in_one(position, flags, game, best):
    found = analysed("--from", position, *flags)
    assert (found["game"], found["best"], found["win_in"], found["turn"]) == (game, best, 1, 0)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Red: c3"], "Invalid value for --from: a position names one colour to move"),
        ([""], "one colour to move"),
        ([FOUR, "--game", "pente"], "no part of a position in Pente"),
        ([FOUR, "game.txt"], "takes no PATH"),
        ([FOUR, "--review"], "takes no PATH"),
        ([FOUR, "--turn", 0], "takes no PATH"),
    ],
)
def test_usage_errors(arguments, said):
    result = run("analyze", "--from", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True)


def test_turn_0_of_a_record_is_its_position():
    found = analysed("--turn", 0, stdin=f'[Position "{FOUR}"]\n1. xe1')
    assert (found["to_move"], found["best"]) == (1, "xe1")


def test_a_review_is_written_with_its_position():
    text = '[Position "Red: e1 a3 b3 c3; Blue: a1 b1 c1 d1; to move: Blue"]\n1... a6+f4 2. d3+e3'
    written = run("analyze", "--time", 0.1, "--output", "-", stdin=text).stdout
    assert "1... a6+f4? {Review: missed a forced win: xe1" in " ".join(written.split())
    assert record(written).start_position == record(text).start_position
    assert (verdict(written)["valid"], verdict(written)["notes"]) == (True, [])


@pytest.mark.parametrize("moves", ["", "1... A5"])
def test_a_review_of_a_half_played_turn(moves):
    position = "Black: A1 B1 C1 D1 E1; to move: Black; stones left: 1"
    found = analysed("--review", stdin=f'[Game "Connect6"]\n[Position "{position}"]\n{moves}')
    assert [mistake["line"] for mistake in found["review"]] == ([["F1"]] if moves else [])
