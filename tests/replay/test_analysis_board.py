import random
from contextlib import suppress

import pytest

import stonecli
from stonecli.engine import review
from stonecli.replay import commands, wording
from stonecli.terminal.notices import ActionRefused

from support import SAMPLES, run
from support.play import run_computer, verified
from support.replay import LOST_TO_A_THREE, PENTE, replay_of


def enter(board, *lines):
    for line in lines:
        commands.enter(board, line)
        run_computer(board)


def click(board, names):
    for name in names.split():
        board.click(stonecli.Point.named(name))


def moves_text(board):
    return " ".join(stonecli.write(board.cursor.record).rpartition("]\n")[2].split())


def test_a_click_follows_the_game_or_a_variation_and_otherwise_makes_one(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10 (1... A1) 2. M10")
    click(board, "K10 A1")
    assert (board.cursor.depth, board.unsaved) == (1, set())
    click(board, "A2 A3")
    enter(board, "back")
    click(board, "B3")
    enter(board, "start", "next")
    click(board, "T1")
    assert moves_text(board) == "1. K10 L10 (1... A1 2. A2 A3 (2... B3)) (1... T1) 2. M10 *"
    assert board.unsaved == {1}


def test_a_turn_after_the_last_leaves_the_game_as_it_was_played(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10 1-0")
    for point in ("A1", "B1"):
        enter(board, "start", "end", f"move {point}")
    assert moves_text(board) == "1. K10 L10 (1... L10 2. A1 (2. B1)) 1-0"
    enter(board, "start", "end")
    (variation,) = board.cursor.variations
    assert wording.variation_label(board.cursor, variation) == "L10, then A1"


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
    assert (board.cursor.turn, board.cursor.depth) == (1, 0)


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
    assert (second.marks, second.variations, board.unsaved) == ("??", (), set())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move K10", "has held a White stone"),
        ("move resign", "a result and not a turn"),
        ("move", "not a turn"),
        ("mark ???", "a mark is one of"),
        ("comment", "empty"),
        ("uncomment", "no comment"),
        ("delete", "main line"),
        ("show", "no line to show"),
        ("picture a.jpg", ".svg, .png or .gif"),
        ("K11", "move K11"),
        ("undelete", "no variation"),
        ("save notes.SGF", "not as .SGF"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, line, reason):
    board = replay_of(tmp_path, f"{PENTE}1. K10 L10")
    enter(board, "next")
    with pytest.raises(ActionRefused, match=reason):
        enter(board, line)
    assert (moves_text(board), board.unsaved) == ("1. K10 L10 *", set())


@pytest.mark.parametrize("sample", ["five-stones-variations", "five-stones-three-players"])
def test_whatever_is_tried_the_game_is_kept_and_the_save_verifies(tmp_path, sample):
    board = replay_of(tmp_path, (SAMPLES / f"{sample}.txt").read_text())
    chance, turns = random.Random(sample), board.cursor.record.turns
    words = ["next", "back", "back 3", "end", "leave", "variation", "delete", "mark", "comment x"]
    for _ in range(400):
        with suppress(ActionRefused):
            if chance.random() < 0.6:
                board.click(chance.choice(board.game.rules.points()))
            else:
                enter(board, chance.choice(words))
    enter(board, f"save {tmp_path / 'tried.txt'}")
    (verdict,) = verified(tmp_path / "tried.txt")
    assert (verdict.record.turns, verdict.record) == (turns, board.cursor.record)
    assert sum(1 for _ in verdict.record.lines()) > 5


def test_a_deleted_variation_can_be_put_back(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 (1. A1 {{mine}}) L10")
    enter(board, "next", "variation", "delete", "end", "undelete")
    assert moves_text(board) == "1. K10 (1. A1 {mine}) 1... L10 *"


def test_a_second_try_at_a_hopeless_turn_starts_a_turn_sooner(tmp_path, wins_in_two, monkeypatch):
    shallow = review.analyse
    monkeypatch.setattr(review, "analyse", lambda *a, **k: shallow(*a, **k)._replace(refuted=True))
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "review")
    assert "probably lost already" in board.cursor.comments[0]
    assert (board.cursor.turn, len(board.game_to_play_on(before_mistake=True).history)) == (6, 3)


def test_notes_stay_while_other_games_are_opened(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10 *\n" * 30)
    enter(board, "game 25", "end", "comment kept", "game 26", "game 25", "end")
    assert (board.cursor.comments, board.unsaved) == (["kept"], {25})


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
    with pytest.raises(ActionRefused, match="no longer holds"):
        enter(board, "comment mine", f"save {tmp_path / 'game.txt'}")
    assert (tmp_path / "game.txt").read_text() == theirs


@pytest.mark.parametrize("name", ["game.txt", "other.txt", "other.svg"])
def test_no_save_replaces_what_it_could_not_write_back(tmp_path, name):
    sgf = "(;GM[4]SZ[15];B[hh];W[aa])"
    board = replay_of(tmp_path, sgf)
    (tmp_path / name).write_text(sgf)
    with pytest.raises(ActionRefused, match="left alone"):
        enter(board, "end", "comment mine", f"save {tmp_path / name}")
    assert ((tmp_path / name).read_text(), board.unsaved) == (sgf, {1})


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
    assert (board.cursor.depth, board.cursor.turn) == (1, 3)


def test_the_engine_follows_the_cursor_and_a_stale_answer_is_dropped(tmp_path):
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "7")
    board.toggle_engine()
    stale = board.engine_task
    board.forward()
    assert stale.stop.is_set()
    board.finish_task(stale, stale.run())
    assert board.opinion is None
    run_computer(board)
    assert board.opinion.text == "Best: O10. White wins at once."
    board.forward()
    assert (board.opinion, board.engine_task) == (None, None)


def test_a_review_opens_at_the_turn_that_lost_with_its_proof_and_a_defence(tmp_path, wins_in_two):
    board = replay_of(tmp_path, LOST_TO_A_THREE)
    enter(board, "review")
    cursor = board.cursor
    assert (cursor.turn, cursor.move.marks) == (6, "??")
    proof, defence = (wording.variation_label(cursor, each) for each in cursor.variations)
    assert (proof.startswith("A5, then "), defence.endswith(" instead of A5")) == (True, True)
    enter(board, "show", "end")
    assert board.game.outcome.winner == 1
    assert len(board.game_to_play_on(before_mistake=True).history) == 5
    assert board.unsaved == set()


def test_the_next_mistake_is_the_records_own_or_else_a_reviews(tmp_path, wins_in_two):
    marked = replay_of(tmp_path, f"{PENTE}1. K10 L10? 2. A1! A2??")
    visited = []
    for _ in range(3):
        marked.next_mistake()
        visited.append(marked.cursor.turn)
    assert (visited, marked.engine_task) == ([2, 4, 2], None)

    unmarked = replay_of(tmp_path, LOST_TO_A_THREE)
    unmarked.next_mistake()
    review = unmarked.engine_task
    unmarked.forward()
    assert unmarked.engine_task is review
    assert unmarked.cancel()
    assert review.stop.is_set()
    enter(unmarked, "mistake")
    assert unmarked.cursor.turn == 6


def test_the_computer_keeps_its_seat_when_a_game_is_played_on(tmp_path, data_folder):
    for tags in ('[Computer2 "1"]', '[Player2 "Computer"]'):
        (tmp_path / "g").write_text(f"{PENTE}{tags}\n1. K10 L10 2. A1")
        shown = run("replay", tmp_path / "g", stdin="end\nplay\nclose\nback\n").stdout
        assert " played " in shown.partition("Playing on after turn 3")[2].partition("> close")[0]
        assert "Turn 2 of 3" in shown.partition("> close")[2]
