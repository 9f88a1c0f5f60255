import random
import subprocess
import sys

import pytest

from stonecli.play.prompts import prompt_of
from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES

from support.tables import (
    FIRST_WINS,
    RED_WINS,
    asked,
    click,
    moves,
    new_table,
    reopened,
    say,
    turns,
    verified,
)


def test_first_stone_is_pending_and_a_second_click_takes_it_back():
    table = new_table()
    click(table, "c3")
    assert (table.pending, turns(table)) == (Point.named("c3"), "")
    assert click(table, "c3") == "Took back c3."
    click(table, "a1 a2")
    assert (table.pending, turns(table)) == (None, "a1+a2")


def test_click_on_an_opponents_stone_replaces_it():
    table = new_table()
    click(table, "a1 a2 a2")
    assert turns(table) == "a1+a2 xa2"


def test_illegal_clicks_change_nothing_and_say_why():
    table = new_table()
    assert "a1 has held a Red stone since turn 1" in click(table, "a1 a2 b1 b2 a1")
    assert "take back c1 first" in click(table, "c1 b1")
    assert (table.pending, turns(table)) == (Point.named("c1"), "a1+a2 b1+b2")


def test_clicks_and_typing_mix_within_a_turn():
    table = new_table()
    click(table, "c3")
    say(table, "D4", "a1")
    click(table, "a2 f6")
    say(table, "e1 e2")
    assert (table.pending, turns(table)) == (None, "c3+d4 a1+a2 e1+e2")


@pytest.mark.parametrize(
    ("game", "played"),
    [("five-stones", RED_WINS), ("connect6", "K10 A1+A3 L10+M10 A5+A7 N10+O10 A9+A11 P10")],
)
def test_a_winning_first_stone_ends_the_game(game, played):
    table = new_table(game)
    moves(table, played)
    (verdict,) = verified(table.file.path)
    assert (verdict.winner, verdict.how, verdict.record.claimed) == (1, "line", "1-0")
    assert say(table, "b1") == "The game is over."
    assert turns(table) == played


def test_connect6_turns_have_two_stones_after_the_first():
    table = new_table("connect6", opening="centre")
    assert "centre" in click(table, "A1")
    click(table, "K10 A1 A1 B1")
    assert "K10 has held" in click(table, "K10")
    click(table, "B2")
    assert turns(table) == "K10 B1+B2"
    say(table, "undo")
    assert turns(table) == "K10"


def test_a_stalemating_turn_needs_confirming():
    table = new_table()
    click(table, "c3 d4 a1 a2 a1 a1 a1")
    assert "loses by stalemate" in asked(table)
    say(table, "no")
    click(table, "a1 f6 f6 a1")
    assert table.sitting.game.outcome is None
    click(table, "a1")
    assert verified(table.file.path)[0].how == "stalemate"


def test_a_repeat_needs_no_confirming_with_the_rule_off():
    table = new_table(stalemate=False)
    click(table, "c3 d4 a1 a2 a1 a1 a1")
    assert turns(table).endswith("xa1 xa1 xa1")


def test_undo_and_redo_bring_back_captures_and_a_new_turn_ends_redo():
    table = new_table("dragon-stones")
    assert "capturing" in moves(table, "K10 L10 K7 M10 N10")
    say(table, "undo")
    assert table.sitting.game.captured == (0, 0)
    assert verified(table.file.path)[0].turns == 4
    say(table, "redo")
    assert table.sitting.game.captured == (2, 0)
    assert say(table, "undo", "A1", "redo") == "There is nothing to redo."
    assert say(new_table(), "undo") == "There is nothing to undo."


def test_resigning_is_recorded_and_can_be_undone():
    table = new_table(names=["Ana", "Ben"])
    say(table, "c3+d4", "resign")
    record = verified(table.file.path)[0].record
    assert (record.claimed, record.termination) == ("1-0", "resignation")
    assert asked(table) == "Ana (Red) wins by resignation."
    say(table, "undo")
    assert verified(table.file.path)[0].record.claimed is None


def test_among_three_a_resigner_drops_out_and_all_left_must_agree_to_a_draw():
    table = new_table(names=["Ana", "Ben", "Cy", "Di"], players=4)
    say(table, "a1+a2", "resign", "draw")
    assert asked(table) == "Cy offers a draw. Ana, agreed?"
    assert say(table, "yes", "no") == "Di (Yellow) declines the draw."
    say(table, "draw", "yes", "yes")
    record = verified(table.file.path)[0].record
    assert (record.claimed, record.termination) == ("1/2-1/2", "agreement")


def test_playing_on_withdraws_an_offer():
    table = new_table("dragon-stones")
    say(table, "draw", "K10")
    assert (table.offer, turns(table)) == (None, "K10")


def test_a_rematch_moves_the_seats_and_keeps_the_game_before():
    table = new_table("dragon-stones", ["Ana", "Ben"])
    assert "not over" in say(table, "rematch")
    moves(table, f"{FIRST_WINS} rematch K10")
    table = reopened(table)
    say(table, "K11")
    first, second = verified(table.file.path)
    assert (first.record.players, first.winner) == (("Ana", "Ben"), 1)
    assert (second.record.players, second.turns) == (("Ben", "Ana"), 2)


def test_players_can_be_named_during_play():
    table = new_table()
    say(table, "name blue Zoë \x1b[2J", "name 1 Ana")
    assert verified(table.file.path)[0].record.players == ("Ana", "Zoë \\x1b[2J")
    assert "same name" in say(table, "name 2 ANA")
    assert "not a seat" in say(table, "name 3 Cy")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("unod", "did you mean `undo`"),
        ("I10", "no column I"),
        ("undo 2", "takes nothing"),
        ("10K", "such as K10"),
    ],
)
def test_mistyped_lines_are_explained(line, reason):
    assert reason in say(new_table("dragon-stones"), line)


@pytest.mark.parametrize("game", [*GAMES, "three-question"])
def test_whatever_is_done_the_file_verifies_and_resumes_to_the_same_place(game):
    chance = random.Random(game)
    table = new_table(game, ["Ana", "Ben"], size=(9, 9), opening="centre")
    points = [str(point) for point in table.sitting.rules.points()]
    table.save()
    for _ in range(60):
        roll, prompt = chance.random(), prompt_of(table)
        if roll < 0.2:
            say(table, chance.choice(["/undo", "/undo", "/redo", "/redo", "/resign", "/draw"]))
        elif prompt.replies or prompt.free_text:
            say(table, chance.choice(prompt.replies or ["", "Why?"]))
        else:
            click(table, chance.choice(points) if table.sitting.steps else "E5")
        again = reopened(table)
        assert again.text == table.text
        assert (again.sitting.stage, again.sitting.actor) == (
            table.sitting.stage,
            table.sitting.actor,
        )
    assert verified(table.file.path)


def test_line_mode_loads_neither_the_screen_nor_the_search(tmp_path):
    code = (
        "import sys; from stonecli.cli import stones; stones(['play'], standalone_mode=False);"
        "print([m for m in sys.modules if m.startswith(('prompt_toolkit', 'stonecli.engine.'))])"
    )
    done = subprocess.run([sys.executable, "-c", code], input=b"c3+d4\n", capture_output=True)
    assert done.stdout.decode().splitlines()[-1] == "['stonecli.engine.levels']"
