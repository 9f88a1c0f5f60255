import random
import re
import subprocess
import sys

import pytest

from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES
from stonecli.table.wording import how_to_type

from support.play import (
    FIRST_WINS,
    RED_WINS,
    click,
    enter,
    enter_words,
    new_play,
    opened,
    play,
    reopened,
    turns,
    verified,
)


def test_a_first_stone_waits_and_a_second_click_takes_it_back():
    mode = new_play()
    click(mode, "c3")
    assert (mode.first_stone, turns(mode)) == (Point.named("c3"), "")
    assert click(mode, "c3") == "Took back c3."
    click(mode, "a1 a2")
    assert (mode.first_stone, turns(mode)) == (None, "a1+a2")


def test_click_on_an_opponents_stone_replaces_it():
    mode = new_play()
    click(mode, "a1 a2 a2")
    assert turns(mode) == "a1+a2 xa2"


def test_illegal_clicks_change_nothing_and_say_why():
    mode = new_play()
    assert "a1 has held a Red stone since turn 1" in click(mode, "a1 a2 b1 b2 a1")
    assert "take back c1 first" in click(mode, "c1 b1")
    assert (mode.first_stone, turns(mode)) == (Point.named("c1"), "a1+a2 b1+b2")


def test_clicks_and_typing_mix_within_a_turn():
    mode = new_play()
    click(mode, "c3")
    enter(mode, "D4", "a1")
    click(mode, "a2 f6")
    enter(mode, "e1 e2")
    assert (mode.first_stone, turns(mode)) == (None, "c3+d4 a1+a2 e1+e2")


@pytest.mark.parametrize(
    ("game", "played"),
    [("five-stones", RED_WINS), ("connect6", "K10 A1+A3 L10+M10 A5+A7 N10+O10 A9+A11 P10")],
)
def test_a_winning_first_stone_ends_the_game(game, played):
    mode = new_play(game)
    enter_words(mode, played)
    (verdict,) = verified(mode.series.file.path)
    assert (verdict.winner, verdict.how, verdict.record.claimed) == (1, "line", "1-0")
    assert enter(mode, "b1") == "The game is over."
    assert turns(mode) == played


def test_connect6_turns_have_two_stones_after_the_first():
    mode = new_play("connect6", opening="centre")
    assert "centre" in click(mode, "A1")
    click(mode, "K10 A1 A1 B1")
    assert "K10 has held" in click(mode, "K10")
    click(mode, "B2")
    assert turns(mode) == "K10 B1+B2"
    enter(mode, "undo")
    assert turns(mode) == "K10"


def test_a_stalemating_turn_needs_confirming():
    mode = new_play()
    click(mode, "c3 d4 a1 a2 a1 a1 a1")
    assert "loses by stalemate" in mode.prompt.text
    enter(mode, "no")
    click(mode, "a1 f6 f6 a1")
    assert mode.session.game.outcome is None
    click(mode, "a1")
    assert verified(mode.series.file.path)[0].how == "stalemate"


def test_a_repeat_needs_no_confirming_with_the_rule_off():
    mode = new_play(stalemate=False)
    click(mode, "c3 d4 a1 a2 a1 a1 a1")
    assert turns(mode).endswith("xa1 xa1 xa1")


def test_undo_and_redo_bring_back_captures_and_a_new_turn_ends_redo():
    mode = new_play("dragon-stones")
    enter_words(mode, "K10 L10 K7 M10 N10")
    assert "capturing" in mode.caption
    enter(mode, "undo")
    assert mode.session.game.captured == (0, 0)
    assert verified(mode.series.file.path)[0].turns == 4
    enter(mode, "redo")
    assert mode.session.game.captured == (2, 0)
    assert enter(mode, "undo", "A1", "redo") == "There is nothing to redo."
    assert enter(new_play(), "undo") == "There is nothing to undo."


def test_resigning_is_recorded_and_can_be_undone():
    mode = new_play(names=["Ana", "Ben"])
    enter(mode, "c3+d4", "resign")
    record = verified(mode.series.file.path)[0].record
    assert (record.claimed, record.termination) == ("1-0", "resignation")
    assert mode.prompt.text == "Ana (Red) wins by resignation."
    enter(mode, "undo")
    assert verified(mode.series.file.path)[0].record.claimed is None


def test_among_three_a_resigner_drops_out_and_all_left_must_agree_to_a_draw():
    mode = new_play(names=["Ana", "Ben", "Cy", "Di"], players=4)
    enter(mode, "a1+a2", "resign", "draw")
    assert mode.prompt.text == "Cy offers a draw. Ana, agreed?"
    assert enter(mode, "yes", "no") == "Di (Yellow) declines the draw."
    enter(mode, "draw", "yes", "yes")
    record = verified(mode.series.file.path)[0].record
    assert (record.claimed, record.termination) == ("1/2-1/2", "agreement")


def test_playing_on_withdraws_an_offer():
    mode = new_play("dragon-stones")
    enter(mode, "draw", "K10")
    assert (mode.asking, turns(mode)) == (None, "K10")


def test_a_rematch_moves_the_seats_and_keeps_the_game_before():
    mode = new_play("dragon-stones", ["Ana", "Ben"])
    assert "not over" in enter(mode, "rematch")
    enter_words(mode, f"{FIRST_WINS} rematch K10")
    mode = reopened(mode)
    enter(mode, "K11")
    first, second = verified(mode.series.file.path)
    assert (first.record.players, first.winner) == (("Ana", "Ben"), 1)
    assert (second.record.players, second.turns) == (("Ben", "Ana"), 2)


def test_players_can_be_named_during_play():
    mode = new_play()
    enter(mode, "name blue Zoë \x1b[2J", "name 1 Ana")
    assert verified(mode.series.file.path)[0].record.players == ("Ana", "Zoë \\x1b[2J")
    assert "same name" in enter(mode, "name 2 ANA")
    assert "not a seat" in enter(mode, "name 3 Cy")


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
    assert reason in enter(new_play("dragon-stones"), line)


@pytest.mark.parametrize("game", [*GAMES, "three-question"])
def test_whatever_is_done_the_file_verifies_and_resumes_to_the_same_place(game):
    chance = random.Random(game)
    mode = new_play(game, ["Ana", "Ben"], size=(9, 9), opening="centre")
    points = [str(point) for point in mode.session.rules.points()]
    enter(mode, "save")
    for _ in range(60):
        roll, prompt = chance.random(), mode.prompt
        if roll < 0.2:
            enter(mode, chance.choice(["/undo", "/undo", "/redo", "/redo", "/resign", "/draw"]))
        elif prompt.choices or prompt.offers:
            replies = ["", "Why?"] if prompt.takes_text else prompt.choices or ["rematch"]
            enter(mode, chance.choice(replies))
        else:
            click(mode, chance.choice(points) if mode.session.turn else "E5")
        again = reopened(mode)
        assert again.series.text == mode.series.text
        assert again.session.phase is mode.session.phase
        assert again.session.to_act == mode.session.to_act
    assert verified(mode.series.file.path)


def test_line_mode_loads_neither_the_screen_nor_the_search():
    code = (
        "import sys; from stonecli.cli import stones; stones(['play'], standalone_mode=False);"
        "print([m for m in sys.modules if m.startswith(('prompt_toolkit', 'stonecli.engine.'))])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=b"c3+d4\n", capture_output=True, timeout=120
    )
    light = [f"stonecli.engine.{name}" for name in ("levels", "puzzles", "puzzles.puzzle")]
    assert done.stdout.decode().splitlines()[-1] == str(light)


def test_resigning_asks_first_and_a_second_click_is_no_answer():
    mode = new_play(names=["Ana", "Ben", "Cy"], players=3)
    for _ in range(2):
        mode.enter("/resign")
    assert (mode.prompt.text, turns(mode)) == ("Ana (Red), do you really resign?", "")
    enter(mode, "no", "a1+a2")
    mode.enter("/resign")
    assert enter(mode, "yes", "yes").startswith('"yes" is not a turn')
    assert mode.tree.game.dropped == (2,)


def test_rematches_keep_a_score_even_across_a_resume():
    mode = new_play("dragon-stones")
    enter_words(mode, FIRST_WINS)
    assert mode.series.wins == []
    enter_words(mode, f"rematch K10 resign rematch {FIRST_WINS} rematch")
    enter(mode, "name white Ben", "name black Ana")
    for each in (mode, reopened(mode)):
        assert each.subtitle == "Score: Ben 1, Ana 2"


def test_other_peoples_games_in_the_file_are_not_in_the_score(tmp_path):
    (tmp_path / "g").write_text('[White "Cy"][Black "Di"] 1. K10 1-0\n\n[White "Ana"] 1. K10 *')
    assert opened(tmp_path / "g").series.wins == []


def test_comments_and_marks_are_saved_with_their_turns():
    mode = new_play()
    enter(mode, "c3+d4! {my idea}", "a1 {one}", "a2 ; two", "{three}", "# a script's", "undo")
    enter(mode, "redo", "c3+f6 {illegal}")
    again = reopened(mode)
    enter(again, "xa1")
    assert again.series.file.path == mode.series.file.path
    moves = verified(mode.series.file.path)[0].record.moves
    assert [(move.marks, move.comments) for move in moves] == [
        ("!", ("my idea",)),
        ("", ("one", "two", "three")),
        ("", ()),
    ]


def test_saving_under_a_pictures_name_draws_the_picture(tmp_path):
    mode = new_play()
    assert "Drew" in enter(mode, "c3+d4", f"save {tmp_path / 'pic.SVG'}")
    enter(mode, "a1+a2")
    assert "Turn 1: Red played c3+d4" in (tmp_path / "pic.SVG").read_text()
    assert verified(mode.series.file.path)[0].turns == 2
    assert "will hold text" in play(["--save", tmp_path / "pic.png"]).stdout


@pytest.mark.parametrize("game", GAMES)
def test_the_suggested_turns_are_legal(game):
    chance, mode = random.Random(game), new_play(game, size=(6, 6))
    board = mode.tree.game
    while not board.outcome and len(board.history) < 40:
        suggested = re.findall(r"x?[a-zA-Z][0-9](?:\+[a-zA-Z][0-9])?", how_to_type(board))
        assert suggested
        if not (len(board.history) == 2 and board.rules.closed_to_third_stone()):
            assert [turn for turn in suggested if board.check(turn)] == []
        board.play(chance.choice(list(board.legal_turns())))


def test_a_game_from_a_position_is_saved_resumed_and_rematched_from_it(tmp_path):
    position = "White: A1 B1 C1 D1; Black: K10; to move: Black"
    shown = play(["d-pente", "--from", position, "--save", tmp_path / "g"], ["K11"]).stdout
    assert "(Black) to move." in shown
    play(["--resume", tmp_path / "g"], ["E1", "rematch", "E1"])
    first, second = verified(tmp_path / "g")
    assert (first.winner, first.turns, second.turns) == (1, 2, 1)
    assert second.record.tag("Position") == position
    refused = play(["--from", "Red: a1 b1 c1 d1 e1; to move: Blue"])
    assert (refused.exit_code, "already decided" in refused.stderr) == (2, True)
