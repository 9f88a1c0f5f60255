"""The real program, in a pseudo-terminal, with real mouse escape sequences."""

import shutil
import signal

import pytest

from support.play import FIRST_WINS, SAVED_V1, SECOND_WINS, verified

pytest.importorskip("termios")

from support.terminal import (
    CTRL_C,
    END,
    ENTER,
    ESCAPE,
    HOME,
    LEFT,
    PAGE_DOWN,
    RIGHT,
    TAB,
    TIMEOUT,
    UP,
    F,
    Terminal,
    ctrl,
)

# The program, with a computer that keeps busy over its answer to K10 until it is stopped.
SLOW_START = """
from stonecli.cli import main
from stonecli.engine import player
choose = player.choose_turn
def slowly(game, level, seed, stop):
    while str(game.history[0].turn) == "K10" and not stop.is_set():
        pass
    return choose(game, level, seed, stop)
player.choose_turn = slowly
main()
"""
NAMED = ["--name", "Ana", "--name", "Ben"]


@pytest.fixture
def start(tmp_path):
    terminals = []

    def start(*arguments, wait="F2 Menu", **settings):
        terminals.append(Terminal(["play", *arguments], tmp_path, **settings))
        terminals[-1].wait_for(wait)
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.__exit__()


def wait_for_point(terminal, point, characters):
    terminal.wait_until(lambda: terminal.around(point) == characters, f"{characters} on {point}")


def test_a_whole_game_of_five_stones_by_mouse(start, tmp_path):
    terminal = start(*NAMED, "--save", "game.txt")
    terminal.click_point("a6")
    wait_for_point(terminal, "a6", "{●}")
    terminal.click_point("a6")
    wait_for_point(terminal, "a6", "   ")
    terminal.click(*terminal.place_of("a6"), button=2)
    terminal.click_point("b3", "c3", "a1", "f6", "b3")
    terminal.wait_for("Illegal: b3 has held a Red")
    terminal.click_point("d3", "e3", "c3")
    wait_for_point(terminal, "c3", "(■)")
    terminal.click_point("c3")
    wait_for_point(terminal, "c3", "!●!")
    terminal.click_point("c3")
    terminal.wait_for("loses by stalemate. Play it?")
    terminal.click_text(" No ")
    terminal.click_point("b5", "c5", "f3")
    terminal.wait_for("Ana (Red) wins with a line.")
    assert [terminal.around(f"{column}3") for column in "bcdef"] == ["=●="] * 5
    terminal.click_text("Rematch")
    terminal.wait_for("Ben (Red) to move")
    terminal.click_text("Quit")
    assert terminal.wait_for_exit() == 0
    assert terminal.restored
    game, _ = verified(tmp_path / "game.txt")
    assert (game.winner, game.turns) == (1, 7)


def test_a_whole_game_of_dragon_stones_by_mouse_keys_and_typing(start, tmp_path):
    terminal = start("dragon-stones", "--save", "game.txt")
    assert terminal.around("D4") == "─╋─"
    terminal.send(UP + ENTER + RIGHT + ENTER)
    terminal.enter("k7")
    terminal.click_point("M10", "N10")
    terminal.wait_for("●····")
    assert [terminal.around(point)[1] for point in ("L10", "M10", "N10")] == ["*", "*", "⚪"]
    terminal.send("\x1a")
    wait_for_point(terminal, "M10", " ⚫ ")
    terminal.pick("Redo")
    terminal.enter("rules")
    terminal.wait_for("Esc Done")
    first_page = terminal.text
    terminal.send(PAGE_DOWN)
    terminal.wait_until(lambda: terminal.text != first_page)
    terminal.send(F[1])
    terminal.wait_for("^Y     put it back")
    terminal.send(ESCAPE)
    terminal.wait_for("Players")
    terminal.click_point("A1", "K8", "A19", "K9", "T19", "K6")
    terminal.wait_for("wins with a line")
    terminal.enter("quit")
    assert terminal.wait_for_exit() == 0
    (game,) = verified(tmp_path / "game.txt")
    assert (game.winner, game.captured) == (1, (2, 0))


def test_a_whole_match_killed_between_question_and_answer(start, data_folder):
    terminal = start("three-question", *NAMED)
    terminal.click_point(*FIRST_WINS.split())
    terminal.wait_for("Ana, ask Ben")
    terminal.enter("?为什么 quit")
    terminal.wait_for("Ben, answer")
    terminal.kill()

    terminal = start("--resume", wait="Ben, answer")
    assert "Ana asked: ?为什么 quit" in terminal.text
    terminal.send("\x1b[200~Потому\nчто\x1b[201~" + LEFT * 3 + "— " + ENTER)
    terminal.click_text(" Play ")
    terminal.wait_for("round 2 of 3")
    assert "Score: Ben 0, Ana 1" in terminal.text
    assert "Ben answered: Потому — что" in terminal.text
    terminal.click_point(*SECOND_WINS.split())
    terminal.send(ENTER + F[5])
    terminal.wait_for("round 3 of 3")
    terminal.click_point(*FIRST_WINS.split())
    terminal.enter("Again?")
    terminal.enter("Never.")
    terminal.wait_for("Esc Done")
    assert "Ben answered: Потому — что" in terminal.text
    terminal.send(ENTER)
    terminal.click_text("Quit")
    assert terminal.wait_for_exit() == 0
    assert b"Ana answered: Never." in terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert [each.winner for each in verified(next(data_folder.glob("*.txt")))] == [1, 2, 1]


def test_the_game_and_the_terminal_survive_every_way_out(start, data_folder):
    terminal = start("connect6")
    terminal.click_point("K10")
    terminal.wait_for("played K10")
    assert terminal.kill() == -signal.SIGKILL
    for turn, way in enumerate(["interrupt", "terminate", "close"], 1):
        terminal = start("--resume", wait=f"Resumed after turn {turn}.")
        terminal.click_point(f"A{turn}", f"T{turn}")
        terminal.wait_for(f"played A{turn}+T{turn}")
        if way == "close":
            terminal.hang_up()
            assert terminal.process.wait(TIMEOUT) == 129
            continue
        if way == "interrupt":
            terminal.send(CTRL_C)
            assert terminal.wait_for_exit() == 130
        else:
            assert terminal.kill(signal.SIGTERM) == 143
        assert terminal.restored
        assert "--resume" in terminal.text
    assert verified(next(data_folder.glob("*.txt")))[0].turns == 4


def test_resizing_grows_the_board_and_a_small_window_takes_no_clicks(start):
    terminal = start()
    before = terminal.place_of("c3")
    terminal.resize(30, 10)
    terminal.wait_for("too small")
    terminal.click(5, 5)
    terminal.resize(200, 50)
    terminal.wait_for("Red to move")
    assert terminal.place_of("c3") != before
    assert terminal.place_of("d3")[0] - terminal.place_of("c3")[0] == 15
    terminal.click_point("a1", "f6")
    terminal.wait_for("played a1+f6")


def test_six_players_without_colour_in_ascii(start):
    terminal = start("--players", "6", NO_COLOR="1", LC_ALL="C")
    terminal.click_point(*(f"{column}{row}" for column in "abcdef" for row in (1, 2)))
    terminal.wait_for("played f1+f2")
    assert [terminal.around(f"{column}1")[1] for column in "abcdef"] == list("RBGYPC")
    assert terminal.output.isascii()
    cells = [terminal.cell(x, y) for x in range(80) for y in range(24)]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_a_swap_is_chosen_by_a_click(start, tmp_path):
    shutil.copy(SAVED_V1 / "swap-mid-opening.txt", tmp_path / "g")
    terminal = start("--resume", "g")
    terminal.click_point("A1")
    terminal.wait_for("Ana, choose your colour")
    terminal.click_text("F6 Black")
    terminal.wait_for("Ana (Black) to move")


def test_a_failing_save_is_shown_while_play_goes_on(start, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    terminal = start("dragon-stones")
    terminal.click_point("K10", "K11")
    terminal.wait_for("played K11")
    assert "NOT SAVED" in terminal.text
    terminal.enter("save rescued.txt")
    terminal.wait_for("Saved to rescued.txt")
    assert "NOT SAVED" not in terminal.text
    assert verified(tmp_path / "rescued.txt")[0].turns == 2


def test_the_screen_answers_while_the_computer_thinks(start):
    terminal = start("dragon-stones", "--computer", "2", program=["-c", SLOW_START])
    terminal.click_point("K10")
    terminal.wait_for("is thinking")
    terminal.click_point("A1")
    terminal.wait_for("It is the computer's turn.")
    terminal.send("\x1a")
    terminal.wait_for("Took back K10")
    terminal.click_point("D4")
    terminal.wait_for("Computer played")
    assert terminal.around("K10")[1] != "⚪"
    terminal.send("\x0e")
    terminal.wait_for("Hint:")
    terminal.send("\x14")
    terminal.wait_for("Threats:")
    assert "Hint:" in terminal.text
    assert "<>" in "".join(line[:42] for line in terminal.lines[:19])


def test_threats_are_marked_on_a_key(start):
    terminal = start("dragon-stones")
    terminal.click_point(*FIRST_WINS.split()[:7])
    terminal.send("\x14")
    wait_for_point(terminal, "J10", "─w!")
    terminal.send("\x14")
    wait_for_point(terminal, "J10", "─┼─")


def test_plain_on_a_terminal_asks_before_a_stalemate(start):
    terminal = start("--plain", wait="Red to move")
    for line in ("c3+d4", "a1+a2", "xa1", "xa1", "xa1"):
        terminal.enter(line)
    terminal.wait_for("Play it? [yes/no]")
    terminal.enter("y")
    terminal.wait_for("rematch]\n>")  # Ctrl-D is lost if it comes before line editing does
    terminal.send("\x04")
    assert terminal.wait_for_exit() == 0
    assert b"\x1b[?1049h" not in terminal.output


def test_a_long_notice_leaves_the_buttons_where_they_are(start):
    terminal = start("dragon-stones")
    buttons = terminal.lines[-1]
    terminal.enter("I10")
    terminal.wait_for("neighbours")
    assert terminal.lines[-1] == buttons
    terminal.send("K1")
    terminal.wait_for("> K1")


def test_the_suggestion_fits_the_stones_that_are_due(start):
    terminal = start("connect6")
    assert "Type a point" in terminal.text
    for point, suggestion in (("K10", "Type two points"), ("A1", "Type the second point")):
        terminal.click_point(point)
        terminal.wait_for(suggestion)


def test_a_page_scrolls_to_its_end_and_opens_again_at_its_top(start):
    terminal = start(*NAMED, NO_COLOR="1")
    assert "Ana (Red)" in terminal.lines[1]
    terminal.send("rules" + ENTER + END)
    terminal.wait_for("In the diagrams")
    terminal.send(ESCAPE + "rules" + ENTER)
    terminal.wait_for("Jeffrey A. Mills")


def test_typing_on_a_page_closes_it_and_loses_no_letter(start):
    terminal = start("three-question")
    terminal.enter("transcript")
    terminal.wait_for("No round has ended yet.")
    terminal.enter("q10")
    terminal.wait_for("played Q10")


def test_a_double_click_on_resign_resigns_nobody(start):
    terminal = start("--players", "3")
    terminal.click_text("F2 Menu", double=True)
    terminal.click_text("Resign", double=True)
    terminal.click_text(" Yes ")
    terminal.wait_for("Blue to move")
    assert ("Red out" in terminal.text, "Blue out" in terminal.text) == (True, False)


def test_a_double_click_presses_a_button_once_unless_it_steps(start):
    terminal = start("three-question", *NAMED)
    terminal.click_point(*FIRST_WINS.split())
    terminal.wait_for("Ana, ask Ben")
    terminal.send("half a quest")
    terminal.click_text("Spoken ", double=True)
    terminal.enter("Never.")
    terminal.wait_for("Ben answered: Never.")
    terminal.click_text("Undo", double=True)
    terminal.wait_for("Ana, ask Ben")


def test_a_game_is_looked_back_through_by_keys_mouse_and_wheel(start):
    terminal = start("dragon-stones")
    terminal.click_point("K10", "L10", "K7", "M10", "N10")
    terminal.click_text("← Back", double=True)
    terminal.wait_for("Turn 3 of 5: you are looking back")
    terminal.click_point("A1")
    terminal.wait_for("`end` returns")
    terminal.wheel(*terminal.place_of("A1"), down=True)
    wait_for_point(terminal, "M10", " ⚫ ")
    terminal.send(HOME + RIGHT)
    terminal.wait_for("Turn 1 of 5")
    terminal.click_text("5 N10*")
    terminal.wait_for("Black to move")


def test_someone_who_quit_finds_their_choices_and_can_continue(start):
    terminal = start("dragon-stones", "--name", "Ana", "--computer", "1", "--level", "2")
    terminal.wait_for("Computer played")
    terminal.click_point("A1")
    terminal.wait_for("Turn 3 of 3")
    terminal.send(ctrl("d"))
    assert terminal.wait_for_exit() == 0
    terminal = start(wait="Ana (White) to move")
    assert ("Dragon Stones" in terminal.lines[0], "level 2" in terminal.text) == (True, True)
    terminal.click_text("^G Continue")
    terminal.wait_for("Resumed after turn 3")
    terminal = start("five-stones")
    terminal.click_text("F6 Computer")
    terminal.wait_for("(Blue) level 2")


def test_enter_continues_a_row_that_says_so(start):
    terminal = start()
    assert "Continue" not in terminal.text
    terminal.click_point("a1", "a2")
    terminal.send(F[4])
    terminal.wait_for("1  Continue")
    terminal.send(ENTER)
    terminal.wait_for("Resumed after turn 1")


def test_quit_leaves_a_match_as_it_stands_and_stop_ends_it(start):
    terminal = start("three-question", *NAMED)
    terminal.click_point(*FIRST_WINS.split())
    terminal.send(ENTER)
    terminal.wait_for("play round 2 or stop")
    terminal.enter("quit")
    assert terminal.wait_for_exit() == 0
    terminal = start("--resume")
    terminal.click_text("F6 Stop")
    terminal.wait_for("Ben chose to stop.")


@pytest.mark.parametrize("way", ["", "puzzles", "new", "mygames", "open game.txt", "new\rsetup"])
def test_tab_and_the_question_mark_and_q_mean_the_same_everywhere(start, tmp_path, way):
    (tmp_path / "game.txt").write_text("1. c3+d4")
    terminal = start()
    terminal.enter(way)
    terminal.send("hel" + TAB)
    terminal.wait_for("> help  show this list")
    terminal.enter(ctrl("u") + "?")
    terminal.wait_for("Commands")
    terminal.send("q")
    terminal.wait_for("> q  leave the program")
    terminal.send(ENTER)
    assert terminal.wait_for_exit() == 0


def test_a_double_click_on_a_second_stone_is_not_the_opponents_turn(start):
    terminal = start()
    terminal.click_point("a6")
    for _ in range(2):
        terminal.click(*terminal.place_of("b6"))
    terminal.click_point("c1")
    wait_for_point(terminal, "c1", "{■}")


def test_half_a_question_outlasts_a_look_elsewhere(start):
    terminal = start("three-question", *NAMED)
    terminal.click_point(*FIRST_WINS.split())
    terminal.send(f"Why{ctrl('s')}")
    terminal.wait_for("Finish this line")
    terminal.send(F[4])
    terminal.click_text("Esc Close")
    terminal.enter(" so?")
    terminal.wait_for("Ana asked: Why so?")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_frames_that_send_only_their_changes_leave_what_a_whole_one_would(start, size):
    def cells():
        return [[terminal.cell(x, y)[:3] for x in range(size[0])] for y in range(size[1])]

    terminal = start("pente", "--name", "山田太郎", size=size)
    steps = [
        "K10\rL10\rK7\rM10\rN10\r",
        ctrl("t"),
        F[2],
        "name 1 Al\r",
        F[1],
        "back 3\r",
        F[3],
        F[4],
    ]
    steps += ["close\rclose\rend\r", "name 2 名x名\r", ctrl("z") * 2, F[2]]
    for keys in steps:
        terminal.send(keys)
        terminal.wait_for_frame()
        terminal.wait_for_silence(0.1)
    terminal.wait_until(
        lambda: "(Black) to move" in terminal.text and "put it back" in terminal.text
    )
    patched = cells()
    terminal.resize(30, 10)
    terminal.wait_for("too small")
    terminal.resize(*size)
    terminal.wait_for("╭ Menu")
    assert cells() == patched
