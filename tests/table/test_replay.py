import random
import re

import pytest

import stonecli
from stonecli.rules.turns import Point
from stonecli.table.modes.study import Study
from stonecli.table.record_tree import RecordTree

from support import SAMPLES
from support.play import at_table, enter, notes, turns
from support.replay import PENTE, games_in, replay_of


def test_variations_are_entered_and_left(tmp_path):
    mode = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... A1 2. A2 (2. B2 B3) A3) (1... T1) 2. M10")
    enter(mode, "2")
    assert notes(mode) == "Variation 1: A1 instead of L10 Variation 2: T1 instead of L10"
    enter(mode, "variation", "next", "variation", "end")
    assert (turns(mode), mode.progress) == ("K10 A1 B2 B3", "Turn 4 of 4, variation 2 deep")
    enter(mode, "leave")
    assert turns(mode) == "K10 A1 A2"
    for way in (["leave", "variation 2"], ["leave", "variation", "variation"]):
        enter(mode, *way)
        assert turns(mode) == "K10 T1"
    enter(mode, "back", "end")
    assert (turns(mode), mode.progress) == ("K10 L10 M10", "Turn 3 of 3")


def test_an_illegal_variation_says_so_and_spoils_nothing(tmp_path):
    mode = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... K10) (1... A1 2. A1) 2. M10")
    assert "K10 has held a White stone" in enter(mode, "2", "variation")
    enter(mode, "variation 2")
    assert "The next turn, A1, is illegal." in notes(mode)
    enter(mode, "back", "end")
    assert (turns(mode), mode.tree.faults) == ("K10 L10 M10", [])


def test_a_fault_ends_the_line_but_its_correction_can_be_entered(tmp_path):
    mode = replay_of(tmp_path, f"{PENTE}1. K10 L10 2. K10 (2. A1 A2) A3 3. A4")
    enter(mode, "5")
    assert (turns(mode), mode.scene.marked) == ("K10 L10", (Point.named("K10"),))
    assert mode.tree.ending == ""
    enter(mode, "variation")
    assert turns(mode) == "K10 L10 A1"


def test_half_of_an_illegal_connect6_turn_is_not_shown(tmp_path):
    mode = replay_of(tmp_path, '[Game "Connect6"]\n1. K10 L10+L11 2. M10+L10')
    enter(mode, "end")
    assert turns(mode) == "K10 L10+L11"


@pytest.mark.parametrize("line", ["back", "variation", "leave", "2", "game 0", "game 2", "game"])
def test_a_refusal_changes_nothing(tmp_path, line):
    mode = replay_of(tmp_path, f"{PENTE}1. K10")
    assert enter(mode, line)
    assert (mode.number, mode.tree.turn) == (1, 0)


def test_any_walk_keeps_the_board_true(tmp_path):
    mode = replay_of(tmp_path, (SAMPLES / "five-stones-variations.txt").read_text())
    chance, seen = random.Random(1), set()
    for _ in range(600):
        steps = ["next", "variation", "back", "leave", str(chance.randrange(11))]
        enter(mode, *chance.choices(steps, [4, 2, 1, 1, 1]))
        fresh = stonecli.Game(mode.rules)
        for node in mode.line[1 : mode.tree.turn + 1]:
            fresh.play(node.step)
        assert (mode.tree.game.stones(), mode.tree.game.outcome) == (fresh.stones(), fresh.outcome)
        seen.add(mode.progress.partition(", ")[2])
    assert seen == {"", "in a variation", "variation 2 deep"}


def test_a_tree_gives_back_the_record_that_it_was_made_of():
    texts = [path.read_text() for path in SAMPLES.glob("*.txt")]
    texts.append(PENTE + "{a} 1. K10! {b} ({c} 1. A1 A1) {d} L10 2. K10 A3 (2... A4) * {e}")
    texts.append(f"{PENTE}1. K10 (1. K9 L9 (1... L8 2. M8)) *")
    for record in (each for text in texts for each in stonecli.read(text)):
        written = stonecli.write(record)
        assert stonecli.write(RecordTree(stonecli.judge(record)).record()) == written
        assert stonecli.write(record) == written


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
    mode = replay_of(tmp_path, f"{PENTE}{tags}\n1. K10")
    assert notes(mode) == ""
    enter(mode, "end")
    assert notes(mode) == ending


def test_a_round_leads_only_to_the_next_of_its_match(tmp_path):
    match = (SAMPLES / "three-question.txt").read_text()
    mode = replay_of(tmp_path, f"{match}\n{match}")
    for number in (2, 3):
        enter(mode, "end", "next")
        assert (mode.number, mode.tree.turn) == (number, 0)
    assert enter(mode, "end", "next") == "This is the last turn."


@pytest.mark.parametrize("unnumbered", ["1", "2", "123"])
@pytest.mark.parametrize("order", ["123", "213", "321"])
def test_rounds_that_lack_a_number_open_in_any_order(tmp_path, unnumbered, order):
    match = (SAMPLES / "three-question.txt").read_text()
    (tmp_path / "game.txt").write_text(re.sub(rf'\[Round "[{unnumbered}]"]\n', "", match))
    mode = at_table(Study(games_in(tmp_path), int(order[0])))
    for number in order:
        enter(mode, f"game {number}", "end")
        assert mode.tree.turn == {"1": 17, "2": 20, "3": 7}[number]


def test_the_next_game_passes_over_one_that_cannot_be_shown(tmp_path):
    mode = replay_of(tmp_path, f'{PENTE}1. K10 *\n[Game "Chequers"]\n1. K10 *\n{PENTE}1. A1 *')
    assert enter(mode, "game 2").startswith("Game 2 cannot be shown")
    enter(mode, "game")
    assert mode.number == 3


def test_autoplay_stops_at_the_end_and_starts_again_from_the_start(tmp_path):
    mode = replay_of(tmp_path, f"{PENTE}1. K10 L10")
    mode.full_screen, mode.speed = True, 3
    enter(mode, "all")
    assert (mode.tree.turn, mode.pause) == (2, None)
    mode.enter("all")
    pauses = []
    for _ in range(4):
        mode.enter("speed")
        pauses.append(mode.pause)
    assert (mode.tree.turn, pauses) == (0, [1 / 4, 1 / 8, 1 / 16, 4])
    mode.on_typing("comment ")
    assert mode.pause is None
