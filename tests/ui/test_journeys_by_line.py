"""The same journeys in line mode."""

import re

from stonecli.engine.puzzles.puzzle import shipped_puzzles

from support import run
from support.play import play, verified
from support.replay import LOST_TO_A_THREE

LOST = re.findall(r"[A-Z]\d+", LOST_TO_A_THREE)


def test_from_a_first_launch_through_a_lost_game_its_review_and_a_second_try(
    data_folder, wins_in_two
):
    form = ["new", "game Dragon Stones", "level 9", "opponent friend", "name 2 Ben", "start"]
    shown = play([], [*form, *LOST, "review", "show", "try", "J10", "close", "close", "my games"])
    steps = r"> (?:start|review|try)\n|> close\n(?=[^>]*> close)"
    launch, game, review, second_try, back = re.split(steps, shown.stdout)
    assert "Get 5 in a row to win" in launch
    assert '"9" is not 1, 2' in shown.stderr
    assert "White wins with a line.\n[review/rematch]" in game
    assert "Turn 6 of 9: Ben (Black) played A5??" in review
    assert "White wins with a line." in review.partition("in a variation")[2]
    assert "after turn 5" in second_try
    assert "Computer played" in second_try
    assert "in a variation" in back
    assert "Level 3 v Ben, unfinished, 7 turns" in shown.stdout
    assert sorted(verified(path)[0].turns for path in data_folder.glob("*.txt")) == [7, 9]


def test_an_annotated_variation_is_saved_and_verifies(tmp_path):
    typed = f"next\nmove a6\nmove f6\ncomment corners\nmark ?!\nengine\nsave {tmp_path / 'idea'}\n"
    result = run("replay", "--sample", "five-stones-line", stdin=typed)
    assert (result.exit_code, result.stderr, "Best: " in result.stdout) == (0, "", True)
    (move,) = verified(tmp_path / "idea")[0].record.moves[1].variations[-1].moves
    assert (str(move.turn).lower(), move.marks, move.comments) == ("a6+f6", "?!", ("corners",))


def test_a_puzzle_is_solved_from_a_game_which_then_goes_on():
    solution = shipped_puzzles("dragon-stones")[0].solution[0]
    shown = play(["pente"], ["K10", "puzzles", str(solution), "close", "L10"]).stdout
    assert "Solved!\n[next]" in shown
    assert "Black played L10." in shown


def test_a_position_is_typed_analysed_and_saved(tmp_path):
    position = "Red: a1 b1 c1; Blue: e5; to move: Red"
    lines = [
        "new",
        "setup",
        position,
        "analyse",
        f"save {tmp_path / 'p'}",
        "close",
        "play",
        "start",
    ]
    shown = play([], [*lines, "d1+e1"]).stdout
    assert "Best: d1+e1. Red wins at once." in shown
    assert "You win with a line." in shown
    assert verified(tmp_path / "p")[0].record.tag("Position") == position


def test_a_game_of_mine_is_continued_in_its_own_file(data_folder):
    play(["dragon-stones"], ["K10"])
    shown = play([], ["mygames", "nobody", "7", "continue 1", "L10"])
    assert "No game has those words." in shown.stdout
    assert "There is no game 7" in shown.stderr
    (path,) = data_folder.glob("*.txt")
    assert verified(path)[0].turns == 2


def test_a_script_is_told_where_the_notes_that_it_did_not_save_are_kept(data_folder):
    result = run("replay", "--sample", "five-stones-line", stdin="comment mine\nquit\n")
    (kept,) = data_folder.glob("*.txt")
    assert (result.exit_code, str(kept) in result.stderr) == (0, True)
    assert "mine" in verified(kept)[0].record.comments
