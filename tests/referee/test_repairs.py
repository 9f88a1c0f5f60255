import random

import pytest

import stonecli
from stonecli.referee.repairs import repair_hint
from stonecli.rules.variants import GAMES

from support import random_game, record, run

AS_CLAIMED = ", the whole game is legal and ends as claimed"
LEGAL = ", the whole game is legal"
CAPTURE = "1. K10 L10 2. A1 M10 3. {} A3 4. L10 A5 5. M10 A7 6. O10 1-0"
FIVE = "1. b3+c3 a1+f6 2. d3+e3 {} 3. xc3 b5+c5 4. f3 1-0"


def hint(text, game=None):
    verdict = stonecli.judge(record(text, game))
    return repair_hint(verdict, verdict.problems[0])


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("1. K10 A1 2. L10 A3 3. M10 A5 4. M10 A7 5. O10 1-0", "with N10 for M10 at turn 7"),
        ("1. K10 A1 2. M10 A3 3. M10 A5 4. N10 A7 5. J10 1-0", "with L10 for M10 at turn 5"),
        ("1. K10 A1 2. M10 A3 3. N10 A5 4. N10 A7 5. J10 1-0", None),
        ("1. L10 A1 2. N10 A3 3. L10 A5 4. M10 A7 5. O10 1-0", "with K10 for L10 at turn 5"),
        (CAPTURE.format("N11"), "with N10 for N11 at turn 5"),
        (FIVE.format("c3"), "with xc3 for c3 at turn 4"),
        (FIVE.format("xc4"), "with xc3 for xc4 at turn 4"),
        (FIVE.format("xc3").replace("d3+e3", "c3+e3"), "with d3+e3 for c3+e3 at turn 3"),
        (CAPTURE.format("N10 N10"), "without turn 6"),
        (CAPTURE.format("N10 A3 3. N10"), "without the round that starts at turn 7"),
        ("1. K10 L9 2. M8 M8", "without turn 4"),
        (CAPTURE.format(""), "with N10 put in before turn 5"),
        (FIVE.format(""), "with xc3 put in before turn 4"),
    ],
)
def test_a_slip_gets_its_repair(text, change):
    found = hint(text)
    assert f"{change} (line 1)" in found if change else found is None


def test_the_hint_says_what_the_change_achieves():
    assert hint(CAPTURE.format("N11")).endswith(AS_CLAIMED)
    assert hint(CAPTURE.format("N11").removesuffix("1-0")).endswith("decided by its last turn")
    assert hint("1. K10 L9 2. M8 M8 0-1").endswith(LEGAL)


def test_a_stone_that_decided_nothing_has_its_choices_listed():
    assert hint("1. K10 A1 2. L10 K10 3. M10 A5 4. N10 A7 5. O10 1-0") == (
        f"with J9, J10, J11, K9, K11, L9 or L11 for K10 at turn 4 (line 1){AS_CLAIMED}"
    )


def test_a_missing_turn_that_did_little_is_not_named():
    found = hint("1. K10 L10\n2. M10\n3. N10 A3\n4. L10 A5\n5. M10 A7\n6. O10 1-0")
    assert found == f"with a missing turn put in before turn 3 (line 2){AS_CLAIMED}"


def test_every_turn_may_be_numbered():
    found = hint("1. K10 2. L10 3. A1 4. M10 6. A3 7. L10 8. A5 9. M10 10. A7 11. O10 1-0")
    assert found.startswith("with N10 put in before turn 5")


def test_the_turn_collided_with_is_tried_however_long_ago():
    idle = " ".join(f"{column}{row}" for row in (1, 4, 7, 13, 16) for column in "ABCDEFGHJKLMNOPQ")
    found = hint(f"L10 T19 {idle} L10 T17 J10 T15 M10 T13 N10 1-0", "dragon-stones")
    assert "with K10 for L10 at turn 1 " in found


@pytest.mark.parametrize(
    "text",
    [
        "1. K10 L9 2. K10",  # nearly anything fits
        "1. K10 L9 2. K10 0-1",
        "1. K10 K10 2. L9 L9 3. M8",  # no one change does
        CAPTURE.format("N10 N10").replace("1-0", "0-1").replace("4. ", ""),
        CAPTURE.format("N11").replace("O10", "O10 ?!x"),
        CAPTURE.format("N10").replace("1-0", "0-1"),  # no turn is illegal
        "c3+d4 a1+a2 c3 " + "xa1 xc3 xc3 xa1 " * 250,
    ],
    ids=range(7),
)
def test_no_hint_unless_it_is_worth_having(text):
    assert hint(text) is None


@pytest.mark.parametrize("format_name", ["text", "junit", "github"])
def test_the_reports_show_it_and_the_game_stays_invalid(format_name):
    result = run("verify", "--format", format_name, stdin=CAPTURE.format("N11"))
    assert result.exit_code == 1
    assert "hint: with N10 for N11" in result.stdout


@pytest.mark.parametrize("name", GAMES)
def test_a_doubled_turn_is_found_in_every_game(name):
    rules, chance = stonecli.new_game(name).rules, random.Random(name)
    turns = [played.turn for played in random_game(rules, chance).history]
    at = chance.choice([at for at, turn in enumerate(turns) if not turn.replaces])
    text = " ".join(map(rules.spell, turns[: at + 1] + turns[at:]))
    assert hint(text, name).startswith(f"without turn {at + 2} ")
