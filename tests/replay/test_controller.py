import random
from contextlib import suppress

import pytest

from stonecli.replay import wording
from stonecli.rules.game import Game
from stonecli.rules.turns import Point
from stonecli.terminal.notices import ActionRefused

from support import SAMPLES
from support.replay import PENTE, replay_of


def played(controller):
    return " ".join(str(done.turn) for done in controller.cursor.game.history)


def test_variations_are_entered_and_left(tmp_path):
    controller = replay_of(
        tmp_path, f"{PENTE}1. K10 L10 (1... A1 2. A2 (2. B2 B3) A3) (1... T1) 2. M10"
    )
    controller.go_to(2)
    labels = [
        wording.variation_label(controller.cursor, variation)
        for variation in controller.cursor.variations
    ]
    assert labels == ["A1 instead of L10", "T1 instead of L10"]
    controller.enter_variation()
    controller.forward()
    controller.enter_variation()
    controller.end()
    assert (played(controller), controller.cursor.depth) == ("K10 A1 B2 B3", 2)
    controller.leave_variation()
    assert played(controller) == "K10 A1 A2"
    controller.leave_variation()
    controller.enter_variation(2)
    assert played(controller) == "K10 T1"
    controller.back()
    controller.end()
    assert (played(controller), controller.cursor.depth) == ("K10 L10 M10", 0)


def test_going_back_leaves_every_variation_that_starts_there(tmp_path):
    controller = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... A1 (1... B1))")
    controller.end()
    controller.enter_variation()
    controller.enter_variation()
    controller.back()
    assert (played(controller), controller.cursor.depth) == ("K10", 0)


def test_an_illegal_variation_shows_its_fault_and_spoils_nothing(tmp_path):
    controller = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... K10) 2. M10")
    controller.go_to(2)
    controller.enter_variation()
    assert [problem.code for problem in wording.faults(controller.cursor)] == ["occupied"]
    controller.back()
    controller.end()
    assert (played(controller), wording.faults(controller.cursor)) == ("K10 L10 M10", [])


def test_a_fault_ends_the_line_but_its_correction_can_be_entered(tmp_path):
    controller = replay_of(tmp_path, f"{PENTE}1. K10 L10 2. K10 (2. A1 A2) A3 3. A4")
    controller.go_to(5)
    assert (played(controller), controller.cursor.scene.marked) == (
        "K10 L10",
        (Point.named("K10"),),
    )
    assert wording.ending(controller.cursor) == ""
    controller.enter_variation()
    assert played(controller) == "K10 L10 A1"


def test_half_of_an_illegal_connect6_turn_is_not_shown(tmp_path):
    controller = replay_of(tmp_path, '[Game "Connect6"]\n1. K10 L10+L11 2. M10+L10')
    controller.end()
    assert played(controller) == "K10 L10+L11"


def test_a_refusal_changes_nothing(tmp_path):
    controller = replay_of(tmp_path, f"{PENTE}1. K10")
    for request in (
        controller.back,
        controller.enter_variation,
        controller.leave_variation,
        lambda: controller.go_to(2),
    ):
        with pytest.raises(ActionRefused):
            request()
    for number in (0, 2):
        with pytest.raises(ActionRefused, match=f"no game {number}"):
            controller.open(number)
    assert (controller.number, controller.cursor.turn) == (1, 0)


def test_any_walk_keeps_the_board_true(tmp_path):
    controller = replay_of(tmp_path, (SAMPLES / "five-stones-variations.txt").read_text())
    chance, depths = random.Random(1), set()
    weights = {
        controller.forward: 4,
        controller.enter_variation: 2,
        controller.back: 1,
        controller.leave_variation: 1,
        lambda: controller.go_to(chance.randrange(11)): 1,
    }
    for _ in range(600):
        (step,) = chance.choices(list(weights), weights.values())
        with suppress(ActionRefused):
            step()
        cursor, fresh = controller.cursor, Game(controller.cursor.rules)
        for move in cursor.moves[: cursor.turn]:
            fresh.play(move.turn)
        assert (cursor.game.stones(), cursor.game.outcome) == (fresh.stones(), fresh.outcome)
        depths.add(cursor.depth)
    assert depths == {0, 1, 2}


@pytest.mark.parametrize(
    ("tags", "ending"),
    [
        ("", "The record ends here, with no result."),
        ('[Result "0-1"]', "Black wins, says the record."),
        ('[Result "0-1"][Termination "time"][Player2 "de Wit"]', "de Wit (Black) wins on time."),
        ('[Result "draw"][Termination "agreement"]', "It is a draw by agreement."),
    ],
)
def test_an_ending_says_only_what_the_record_does(tmp_path, tags, ending):
    controller = replay_of(tmp_path, f"{PENTE}{tags}\n1. K10")
    assert wording.ending(controller.cursor) == ""
    controller.end()
    assert wording.ending(controller.cursor) == ending


def test_a_round_leads_only_to_the_next_of_its_match(tmp_path):
    match = (SAMPLES / "three-question.txt").read_text()
    controller = replay_of(tmp_path, f"{match}\n{match}")
    for number in (2, 3):
        controller.end()
        controller.forward()
        assert (controller.number, controller.cursor.turn) == (number, 0)
    controller.end()
    assert not controller.can_go_forward
