from stonecli.table.modes.play import Play
from stonecli.table.table import Table

from support import SAMPLES
from support.play import FIRST_WINS, bare_play, enter, enter_words, new_play, notices, turns


def follow(table, *lines):
    for line in lines:
        table.mode.enter(line)
    return table.mode


def test_close_leads_to_my_games_and_to_the_replay_that_a_position_came_from():
    table = Table(game := bare_play())
    enter(game, "a1+a2")
    study = follow(table, "mygames", "replay 1")
    assert follow(table, "setup", "play", "start", "close") is study
    assert len(follow(table, "save", "close").matches) == 2


def test_a_position_is_still_there_after_a_look_at_the_form():
    position = "Red: a1; Blue: b2; to move: Red"
    board = follow(Table(bare_play()), "new", "setup", position, "clear", "close", "setup", "undo")
    assert board.game().position() == position


def test_only_quit_leaves_the_program():
    table = Table(bare_play())
    for word in ("close", "leave", "back"):
        assert notices(follow(table, word))
    table.mode.enter("q")
    assert table.modes == []


def test_a_game_that_is_left_for_another_stops_its_computer():
    table = Table(thinking := bare_play(levels={1: "8"}))
    task = thinking.task
    follow(table, "new", "start")
    assert (task.stop.is_set(), len(table.modes)) == (True, 1)


def test_the_menu_never_piles_up():
    table = Table(bare_play())
    follow(table, *["new", "mygames", "puzzles"] * 7)
    assert len(table.modes) <= 4


def test_a_file_is_opened_from_any_mode_and_a_missing_one_is_named():
    table = Table(bare_play())
    assert "nowhere.txt: unreadable" in notices(follow(table, "open nowhere.txt"))
    assert follow(table, f"open {SAMPLES}").title == "Pick a game"
    assert follow(table, f'open "{SAMPLES / "five-stones-line.txt"}"').progress == "Turn 0 of 9"
    assert isinstance(follow(table, "close", "close"), Play)


def test_looking_back_changes_nothing_and_takes_no_turn():
    game = new_play("dragon-stones")
    enter_words(game, "K10 L10 K7 M10 N10")
    saved = game.series.file.path.read_bytes()
    for line, turn in [
        ("back", 4),
        ("back 2", 2),
        ("next", 3),
        ("start", 0),
        ("", 1),
        ("turn 4", 4),
    ]:
        enter(game, line)
        assert (game.progress, len(game.scene.stones)) == (f"Turn {turn} of 5", turn)
    assert [str(seat.captures.taken) for seat in game.seats()] == ["0", "0"]
    assert "`end` returns" in enter(game, "A1")
    assert game.series.file.path.read_bytes() == saved
    enter(game, "end", "A1")
    assert turns(game) == "K10 L10 K7 M10 N10 A1"


def test_the_computer_moves_on_while_a_person_looks_back():
    game = new_play("dragon-stones", levels={2: "1"})
    game.enter("K10")
    enter(game)
    game.enter("A1")
    game.enter("back 2")
    enter(game)
    assert game.progress == "Turn 1 of 4"


def test_a_finished_match_can_be_looked_through_past_its_words():
    game = new_play("three-question")
    enter_words(game, f"{FIRST_WINS} Why? /back back end")
    assert game.prompt.text == "Player B, answer Player A's question truthfully."
