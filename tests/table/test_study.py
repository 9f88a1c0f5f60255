import os
import random

import pytest

import stonecli
from stonecli.engine import review

from support import SAMPLES, run
from support.play import click, enter, notes, run_computer, turns, verified
from support.replay import LOST_TO_A_THREE, PENTE, replay_of


def moves_text(board):
    return " ".join(stonecli.write(board.tree.record()).rpartition("]\n")[2].split())


def test_a_click_follows_the_game_or_a_variation_and_otherwise_makes_one(tmp_path, data_folder):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... A1) 2. M10")
    click(board, "K10 A1")
    assert (board.progress, data_folder.exists()) == ("Turn 2 of 2, in a variation", False)
    click(board, "A2 A3")
    enter(board, "back")
    click(board, "B3")
    enter(board, "start", "next")
    click(board, "T1")
    assert moves_text(board) == "1. K10 L10 (1... A1 2. A2 A3 (2... B3)) (1... T1) 2. M10 *"


def test_a_turn_after_the_last_leaves_the_game_as_it_was_played(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10 1-0")
    for point in ("A1", "B1"):
        enter(board, "start", "end", f"move {point}")
    assert moves_text(board) == "1. K10 L10 (1... L10 2. A1 (2. B1)) 1-0"
    enter(board, "start", "end")
    assert "Variation 1: L10, then A1" in notes(board)


def test_the_turns_tried_in_a_bare_position_are_its_game(tmp_path):
    board = replay_of(tmp_path, '[Position "Red: a1 b1 c1; Blue: f6; to move: Red"]')
    click(board, "d1 e1")
    enter(board, f"save {tmp_path / 'won.txt'}")
    (verdict,) = verified(tmp_path / "won.txt")
    assert (verdict.turns, verdict.winner) == (1, 1)


def test_five_stones_clicks_place_replace_or_go_to_ones_own_stone(tmp_path):
    board = replay_of(tmp_path, "1. c3+d4 a1+a2 2. b1+b2 e1+e2 3. f1+f2")
    enter(board, "4")
    click(board, "f6 f6 f5 f4 c3")
    assert moves_text(board).endswith("3. f1+f2 (3. f5+f4 xc3) *")
    click(board, "d4")
    assert board.progress == "Turn 1 of 5"


def test_comments_and_marks_are_added_and_removed(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10")
    enter(
        board, "comment a } start", "n", "comment one", "comment two", "uncomment", "mark", "mark"
    )
    enter(board, "move A1?! {a corner}", "move A2", "delete", "mark ??")
    enter(board, f"save {tmp_path / 'notes.txt'}")
    (verdict,) = verified(tmp_path / "notes.txt")
    first, second = verdict.record.moves
    assert (verdict.record.comments, first.marks, first.comments) == (["a } start"], "!!", ("one",))
    assert (second.marks, second.variations) == ("??", ())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move K10", "has held a White stone"),
        ("move resign", "a result and not a turn"),
        ("move", "not a turn"),
        ("mark ???", "a mark is one of"),
        ("comment", "empty"),
        ("uncomment", "no comment"),
        ("delete", "a turn that you added"),
        ("show", "no line to show"),
        ("picture a.jpg", ".svg, .png or .gif"),
        ("promote", "main line"),
        ("undo", "no change"),
        ("undelete", "no variation"),
        ("save notes.SGF", "not as .SGF"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, data_folder, line, reason):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10")
    enter(board, "next")
    assert reason.lower() in enter(board, line).lower()
    assert (moves_text(board), data_folder.exists()) == ("1. K10 L10 *", False)


@pytest.mark.parametrize("sample", ["five-stones-variations", "five-stones-three-players"])
def test_whatever_is_tried_the_game_is_kept_and_the_save_verifies(tmp_path, sample):
    board = replay_of(tmp_path, (SAMPLES / f"{sample}.txt").read_text())
    chance, played = random.Random(sample), board.tree.source.turns
    words = ["next", "back", "back 3", "end", "leave", "variation", "delete", "mark", "comment x"]
    for _ in range(400):
        if chance.random() < 0.6:
            board.click(chance.choice(board.rules.points()))
        else:
            enter(board, chance.choice([*words, "undo", "undelete"]))
    enter(board, f"save {tmp_path / 'tried.txt'}")
    (verdict,) = verified(tmp_path / "tried.txt")
    assert (verdict.record.turns, verdict.record) == (played, board.tree.record())
    assert sum(1 for _ in verdict.record.lines()) > 5


@pytest.mark.parametrize("seed", range(4))
def test_every_change_can_be_undone_and_what_is_kept_verifies(tmp_path, data_folder, seed):
    board = replay_of(tmp_path, (SAMPLES / "five-stones-variations.txt").read_text())
    chance, before = random.Random(seed), board.tree.record()
    words = ["next", "back", "end", "leave", "variation", "delete", "mark", "promote", "undelete"]
    for _ in range(200):
        if chance.random() < 0.4:
            board.click(chance.choice(board.rules.points()))
        else:
            enter(board, chance.choice(words))
    (kept,) = verified(*data_folder.glob("*.txt"))
    assert kept.record == board.tree.record() != before
    while "no change" not in enter(board, "undo"):
        pass
    assert board.tree.record() == before


def test_a_promoted_line_is_the_game_and_has_not_the_old_lines_result(tmp_path):
    text = f'{PENTE}[Result "1-0"]\n1. K10 L10 (1... {{or}} A1 2. A2 (2. B2)) 2. M10 1-0'
    board = replay_of(tmp_path, text)
    enter(board, "2", "variation", "next", "variation", "promote", f"save {tmp_path / 'new'}")
    assert moves_text(board) == (
        "1. K10 A1 {or} (1... L10 2. M10 {The game as played ended 1-0.}) 2. B2 (2. A2) *"
    )
    assert (board.progress, verified(tmp_path / "new")[0].result) == ("Turn 3 of 3", None)
    assert "a turn that you added" in enter(board, "2", "variation", "delete")
    enter(board, "promote", "end")
    assert "White wins, says the record." in notes(board)


def test_any_turn_on_a_set_up_board_can_be_deleted_even_after_coming_back(tmp_path):
    board = replay_of(tmp_path, '[Position "Red: a1; Blue: f6; to move: Red"]')
    enter(board, "b1+c1", "e5+e6", "a2+a3")
    board = replay_of(tmp_path)
    enter(board, "end", "delete")
    assert turns(board) == "b1+c1 e5+e6"
    enter(board, "1", "delete", "d3+d4")
    assert moves_text(board) == "1. d3+d4 *"


def test_a_deleted_variation_can_be_put_back(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 (1. A1 {{mine}}) L10")
    enter(board, "next", "variation", "delete", "end", "undelete")
    assert moves_text(board) == "1. K10 (1. A1 {mine}) 1... L10 *"


def test_a_second_try_at_a_hopeless_turn_starts_a_turn_sooner(tmp_path, wins_in_two, monkeypatch):
    shallow = review.analyse
    monkeypatch.setattr(review, "analyse", lambda *a, **k: shallow(*a, **k)._replace(refuted=True))
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "review")
    assert "probably lost already" in notes(board)
    assert (board.tree.turn, len(board.game_to_try().history)) == (6, 3)


def test_notes_on_each_game_are_kept_at_once_and_come_back(tmp_path, data_folder):
    text = "".join(f"{PENTE}1. K10 A{row} *\n" for row in range(1, 20))
    board = replay_of(tmp_path, text)
    enter(board, "game 18", "end", "comment one", "game 3", "comment two", "game 18", "end")
    assert board.tree.comments == ["one"]
    assert (len([*data_folder.glob("*.txt")]), (tmp_path / "game.txt").read_text()) == (2, text)
    again = replay_of(tmp_path)
    assert "earlier notes" in enter(again, "game 18")
    enter(again, "end", "comment three")
    assert (again.tree.comments, len([*data_folder.glob("*.txt")])) == (["one", "three"], 2)
    assert "one" not in run("replay", tmp_path / "game.txt", "--index", 18).stdout.split()


@pytest.mark.parametrize("moves", ["1. K10 K10", "1. K10 L10 2. M1O M10", "1. K10 L10* 2. M10"])
def test_notes_on_an_invalid_record_are_kept_and_hide_no_fault(tmp_path, data_folder, moves):
    enter(replay_of(tmp_path, PENTE + moves), "next", "comment mine")
    kept = next(data_folder.glob("*.txt"))
    assert "{mine}" in kept.read_text()
    assert "invalid" in kept.read_text() or run("verify", kept).exit_code == 1
    enter(again := replay_of(tmp_path), "next")
    assert (again.tree.verdict.valid, again.tree.comments[0], again.tree.root.comments) == (
        False,
        "mine",
        (),
    )


def test_a_mended_game_and_a_demoted_result_both_come_back(tmp_path):
    enter(replay_of(tmp_path, f"{PENTE}1. K10 L10 2. K10 A2 1-0"), "end", "A1", "promote")
    enter(again := replay_of(tmp_path), "end")
    assert (turns(again), again.tree.verdict.valid) == ("K10 L10 A1", True)
    enter(replay_of(tmp_path, f"{PENTE}1. K10 L10 2. M10 1-0"), "end", "A1", "promote")
    enter(again := replay_of(tmp_path), "3", "variation", "promote")
    assert moves_text(again) == "1. K10 L10 2. M10 (2. M10 A1) 1-0"


def test_notes_outlast_a_script_a_save_to_nowhere_and_a_later_save(tmp_path):
    enter(replay_of(tmp_path, f"{PENTE}1. K10"), "comment mine", f"save {os.devnull}")
    run("replay", tmp_path / "game.txt", stdin="comment a script's\n")
    enter(replay_of(tmp_path), f"save {tmp_path / 'copy.txt'}")
    assert replay_of(tmp_path).tree.comments == ["mine"]


def test_a_review_is_undone_like_any_change_and_a_comment_keeps_a_first_stone(
    tmp_path, wins_in_two
):
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "T19", "delete", "review", "undo", "undo")
    assert ("(1. T19)" in moves_text(board), "?" in moves_text(board)) == (True, False)
    board = replay_of(tmp_path, "1. c3+d4")
    enter(board, "a6", "comment hm", "f6")
    assert turns(board) == "a6+f6"


def test_a_file_that_was_named_changes_only_on_save(tmp_path, data_folder):
    board = replay_of(tmp_path, f"{PENTE}1. K10")
    for path in (tmp_path / "copy.txt", tmp_path / "game.txt"):
        enter(board, f"save {path}")
        assert not [*data_folder.glob("*.txt")]
        saved = path.read_text()
        enter(board, f"comment after {path.name}")
        assert (path.read_text(), len([*data_folder.glob("*.txt")])) == (saved, 1)
    assert replay_of(tmp_path).tree.comments == ["after copy.txt", "after game.txt"]


def test_saving_into_the_games_own_file_keeps_its_other_games(tmp_path):
    board = replay_of(tmp_path, "".join(f"{PENTE}1. K10 A{row} *\n\n" for row in (1, 2, 3)))
    enter(board, "game 2", "end", "comment one", f"save {tmp_path / 'game.txt'}")
    enter(board, "comment two", "save", "game 3", "end", "mark !", f"save {tmp_path / 'game.txt'}")
    enter(board, "game 2", "save")
    last_moves = [verdict.record.moves[-1] for verdict in verified(tmp_path / "game.txt")]
    assert [(str(move.turn), move.marks, move.comments) for move in last_moves] == [
        ("A1", "", ()),
        ("A2", "", ("one", "two")),
        ("A3", "!", ()),
    ]


def test_a_comment_that_another_program_has_added_meanwhile_is_not_overwritten(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 *\n")
    (tmp_path / "game.txt").write_text(theirs := f"{PENTE}1. K10 {{theirs}} *\n")
    assert "no longer holds" in enter(board, "comment mine", f"save {tmp_path / 'game.txt'}")
    assert (tmp_path / "game.txt").read_text() == theirs


@pytest.mark.parametrize("name", ["game.txt", "other.txt", "other.svg"])
def test_no_save_replaces_what_it_could_not_write_back(tmp_path, name):
    sgf = "(;GM[4]SZ[15];B[hh];W[aa])"
    board = replay_of(tmp_path, sgf)
    (tmp_path / name).write_text(sgf)
    assert "left alone" in enter(board, "end", "comment mine", f"save {tmp_path / name}")
    assert (tmp_path / name).read_text() == sgf


def test_a_round_is_saved_with_its_match(tmp_path, data_folder):
    board = replay_of(tmp_path, (SAMPLES / "three-question.txt").read_text())
    enter(board, "game 2", "comment the turning point", "save")
    rounds = verified(next(data_folder.glob("*.txt")))
    assert [each.record.comments[-1:] == ["the turning point"] for each in rounds] == [0, 1, 0]


def test_a_variation_is_drawn_as_an_animation_and_the_cursor_stays(tmp_path):
    image = pytest.importorskip("PIL.Image")
    board = replay_of(tmp_path, "1. c3+d4 a1+a2 (1... b1+b2 2. xb1)")
    enter(board, "end", "variation", "end", f"picture {tmp_path / 'line.gif'}")
    assert image.open(tmp_path / "line.gif").n_frames == 4
    assert board.progress == "Turn 3 of 3, in a variation"


def test_the_engine_follows_the_cursor_and_a_stale_answer_is_dropped(tmp_path):
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "7")
    board.full_screen = True
    board.enter("engine")
    stale = board.task
    board.forward()
    assert stale.stop.is_set()
    board.finish_task(stale, stale.run())
    assert board.opinion is None
    run_computer(board)
    assert board.opinion.text == "Best: O10. White wins at once."
    board.forward()
    assert (board.opinion, board.task) == (None, None)


def test_a_review_opens_at_the_turn_that_lost_with_its_proof_and_a_defence(tmp_path, wins_in_two):
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "review")
    tree = board.tree
    assert (tree.turn, tree.node.marks) == (6, "??")
    proof, defence = map(tree.variation_label, tree.variations)
    assert (proof.startswith("A5, then "), defence.endswith(" instead of A5")) == (True, True)
    enter(board, "show")
    assert (tree.game.outcome.winner, len(board.game_to_try().history)) == (1, 5)


def test_the_next_mistake_is_the_records_own_or_else_a_reviews(tmp_path, wins_in_two):
    marked = replay_of(tmp_path, f"{PENTE}1. K10 L10? 2. A1! A2??")
    visited = []
    for _ in range(3):
        marked.next_mistake()
        visited.append(marked.tree.turn)
    assert (visited, marked.task) == ([2, 4, 2], None)

    unmarked = replay_of(tmp_path, LOST_TO_A_THREE)
    unmarked.next_mistake()
    review = unmarked.task
    unmarked.forward()
    assert unmarked.task is review
    assert unmarked.cancel()
    assert review.stop.is_set()
    enter(unmarked, "mistake")
    assert unmarked.tree.turn == 6


def test_the_computer_keeps_its_seat_when_a_game_is_played_on(tmp_path, data_folder):
    for tags in ('[Computer2 "1"]', '[Player2 "Computer"]'):
        (tmp_path / "g").write_text(f"{PENTE}{tags}\n1. K10 L10 2. A1")
        shown = run("replay", tmp_path / "g", stdin="end\nplay\nclose\nback\n").stdout
        assert " played " in shown.partition("Playing on after turn 3")[2].partition("> close")[0]
        assert "Turn 2 of 3" in shown.partition("> close")[2]
