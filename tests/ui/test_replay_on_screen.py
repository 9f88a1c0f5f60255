import signal
import string
import zipfile

import pytest

from stonecli.batch.driver import judged_games
from stonecli.rules.variants import GAMES, Options

from support import SAMPLES

pytest.importorskip("termios")

from support.terminal import (
    CTRL_C,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    HOME,
    LEFT,
    RIGHT,
    UP,
    F,
    Terminal,
    ctrl,
)


def replay(folder, *arguments, **settings):
    return Terminal(["replay", *arguments], folder, **settings)


def saved(folder, text):
    (folder / "game.txt").write_text(text, encoding="utf-8")
    return "game.txt"


def test_keys_and_mouse_move_through_a_game(tmp_path):
    with replay(tmp_path, SAMPLES / "dragon-stones-captures.txt", NO_COLOR="1") as terminal:
        terminal.wait_for("Turn 0 of 29")
        for keys, turn in ((RIGHT * 3, 3), (LEFT, 2), (END, 29), (HOME, 0), (f"17{ENTER}", 17)):
            terminal.send(keys)
            terminal.wait_for(f"Turn {turn} of 29")
        terminal.click_text("G8*")
        terminal.wait_for("The first pair")
        assert (terminal.around("G8"), terminal.around("H9")[1]) == ("(O)", "*")
        terminal.click_point("K11")
        terminal.wait_for("Turn 3 of 29")
        terminal.wheel(*terminal.place_of("A1"), down=True)
        terminal.wait_for("Turn 4 of 29")
        terminal.pick("Last turn")
        terminal.wait_for("Ana (White) wins by captures.")
        terminal.enter("30")
        terminal.wait_for("There is no turn 30")
        terminal.click_text("Quit")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


def test_autoplay_runs_to_the_end_at_the_chosen_speed(tmp_path):
    with replay(tmp_path, "--sample", "five-stones-line", "--speed", "8") as terminal:
        terminal.pick("Speed")
        terminal.wait_for("16 turns a second")
        terminal.click_text("Auto")
        terminal.wait_for("Ana (Red) wins with a line.")


def test_a_key_stops_autoplay(tmp_path):
    hours_long = '[Stalemate "off"]\n1. a1+a2 b1+b2' + " xb1 xb1" * 500
    with replay(tmp_path, saved(tmp_path, hours_long), "--speed", "0.1", NO_COLOR="1") as terminal:
        terminal.click_text("Auto")
        terminal.wait_for("[F5 Auto]")
        terminal.send(HOME)
        terminal.wait_for(" F5 Auto ")


def test_an_invalid_record_says_so_from_its_start(tmp_path):
    with replay(tmp_path, saved(tmp_path, "1. K10 L10 2. K10")) as terminal:
        terminal.wait_for("This record has a fault")
        terminal.send(RIGHT)
        terminal.wait_for("White played K10")
        assert "invalid" in terminal.lines[0]


def test_variations_are_entered_and_left(tmp_path):
    record = '[Game "Pente"]\n1. K10 L10 (1... A1 {corner} 2. A2) (1... T1 {far corner}) 2. M10'
    with replay(tmp_path, saved(tmp_path, record), "--turn", 2, NO_COLOR="1") as terminal:
        terminal.click_text("A1 instead of")
        terminal.wait_for("Turn 2 of 3, in a variation")
        assert terminal.around("A1") == "(X)"
        terminal.send(DOWN)
        terminal.wait_for("far corner")
        terminal.click_text("↑ Leave")
        terminal.wait_for("played L10")
        assert "in a variation" not in terminal.text


def test_a_match_shows_its_questions_round_by_round(tmp_path):
    with replay(tmp_path, "--sample", "three-question", "--index", 1) as terminal:
        terminal.wait_for("round 1")
        terminal.send(END)
        terminal.wait_for("Ana asked: Who finished")
        assert "Ben answered: I did" in terminal.text
        terminal.click_text("→ Next")
        terminal.wait_for("round 2")


def test_a_fault_is_shown_and_a_long_comment_can_be_read(tmp_path):
    record = f'[Game "Pente"]\n1. K10 L10 {{{"word " * 600}\x1b[2J the last}} 2. K10'
    with replay(tmp_path, saved(tmp_path, record), "--turn", 3, NO_COLOR="1") as terminal:
        terminal.wait_for("Invalid (occupied): turn 3")
        assert terminal.around("K10")[:2] == ">O"
        terminal.pick("Info")
        terminal.wait_for("Esc Done")
        terminal.send(END)
        terminal.wait_for(r"\x1b[2J the last")
        terminal.enter("?")
        terminal.wait_for("Commands")


def test_a_game_is_found_in_a_large_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        for number in range(1, 1501):
            name = "山田" if number == 1400 else f"p{number}"
            archive.writestr(f"{number}.txt", f'[Game "Pente"]\n[Player1 "{name}"]\n1. K10 L10')
    with replay(tmp_path, "club.zip", "missing.txt", size=(200, 50)) as terminal:
        terminal.wait_for("Pick a game")
        terminal.send("山田")
        terminal.wait_for('1 of 1,500 games of Pente with "山田", and 1 file that cannot be read')
        terminal.click_text("1400.txt")
        terminal.wait_for("game 1400")
        terminal.enter("game 1401")
        terminal.wait_for("p1401")
        typed = string.ascii_lowercase + "N/?[]+-=q 7"
        terminal.send(f"games{ENTER}{typed}")
        terminal.wait_for(f"> {typed}")
        terminal.enter("\x1575")
        terminal.wait_for("game 75 ")
        terminal.enter("q")
        assert terminal.wait_for_exit() == 2
        assert "missing.txt: unreadable" in terminal.text


def test_every_game_of_the_family_is_shown(tmp_path):
    turns = {"five-stones": "c3+d4 a1+a2", "connect6": "H8 A1+A2"}
    record = "".join(f'[Game "{game}"]\n1. {turns.get(game, "H8 A2")} *\n' for game in GAMES)
    with replay(tmp_path, saved(tmp_path, record), "--ascii") as terminal:
        terminal.wait_for("15 games")
        for number, rules in enumerate(GAMES.values(), 1):
            terminal.send(("" if number == 1 else "game") + ENTER + END)
            terminal.wait_for(f"{rules.title}, game {number}")
            terminal.wait_for("Turn 2 of 2")
            assert {"B", "X", "O"} & set(terminal.around("A2"))
        assert terminal.output.isascii()


def test_a_game_is_played_on_from_here(tmp_path):
    with replay(tmp_path, "--sample", "five-stones-line", "--turn", 8, "--ascii") as terminal:
        terminal.pick("Play on")
        terminal.wait_for("Playing on")
        terminal.click_point("e5")
        terminal.wait_for("Rematch")
        terminal.enter("quit")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert terminal.output.isascii()
    (judged,) = judged_games([str(tmp_path / "data")], Options())
    assert (judged.verdict.valid, judged.verdict.turns, judged.verdict.winner) == (True, 9, 1)


def test_a_small_window_is_explained_until_it_grows(tmp_path):
    with replay(tmp_path, "--sample", size=(40, 10)) as terminal:
        terminal.wait_for("too small")
        terminal.resize(80, 24)
        terminal.click_text("Five pairs")
        terminal.wait_for("Turn 0 of 29")
        terminal.resize(60, 15)
        terminal.wait_for("too small")
        terminal.resize(200, 50)
        terminal.wait_for("Turn 0 of 29")


@pytest.mark.parametrize(("how", "status"), [(ctrl("d"), 0), (CTRL_C, 130), (signal.SIGTERM, 143)])
def test_the_terminal_is_restored(tmp_path, how, status):
    with replay(tmp_path, "--sample") as terminal:
        terminal.wait_for("Pick a game")
        (terminal.send if isinstance(how, str) else terminal.kill)(how)
        assert terminal.wait_for_exit() == status
        assert terminal.restored


def test_plain_asks_a_line_at_a_time(tmp_path):
    with replay(tmp_path, "--sample", "five-stones-line", "--plain") as terminal:
        terminal.wait_for("\n>")
        terminal.enter("")
        terminal.wait_for("Turn 1 of 9")
        # Ctrl-D is lost if it comes before line editing does.
        terminal.wait_until(lambda: terminal.text.rstrip().endswith("\n>"), "the next prompt")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"Turn 2" not in terminal.output


def test_the_real_collection_can_be_browsed(tmp_path, shared):
    with replay(tmp_path, shared / "records" / "pente-org" / "34.zip") as terminal:
        terminal.wait_for("1,607 games")
        terminal.send(END + ENTER + END)
        terminal.wait_for("game 1607")


def test_a_typed_turn_is_played_and_is_no_row_of_shortcuts(tmp_path):
    with replay(tmp_path, "--sample", "five-stones-line", "--turn", 5) as terminal:
        terminal.enter("a6+f6")
        terminal.wait_for("Turn 6 of 6, in a variation: Ben (Blue) played a6+f6")
        terminal.enter("p9")
        terminal.wait_for("p9 is off")
        terminal.pick("Promote")
        terminal.wait_for("Turn 6 of 6: Ben")


def test_notes_on_two_games_of_a_zip_outlast_the_terminal(tmp_path):
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        for number in (1, 2):
            archive.writestr(f"{number}.txt", f'[Game "Pente"]\n1. K10 A{number}')
    before = (tmp_path / "club.zip").read_bytes()
    with replay(tmp_path, "club.zip") as terminal:
        for number in (1, 2):
            terminal.click_text(f"{number}.txt")
            terminal.click_text("^K Comment")
            terminal.enter(f"note {number}")
            terminal.wait_for(f"│ note {number}")
            terminal.send(ESCAPE)
        terminal.kill()
    for number in (1, 2):
        with replay(tmp_path, "club.zip", "--index", number) as terminal:
            terminal.wait_for(f"│ note {number}")
    assert (tmp_path / "club.zip").read_bytes() == before


def test_the_list_sorts_by_a_click_and_opens_a_file(tmp_path):
    saved(tmp_path, "1. c3+d4")
    with replay(tmp_path, "--sample") as terminal:
        terminal.click_text("Turns", double=True)
        terminal.wait_for("Turns▾")
        column = terminal.lines[1].index("Turns")
        counts = [int(line[column : column + 5]) for line in terminal.lines[2:12]]
        assert counts == sorted(counts, reverse=True)
        terminal.click_text("^O Open")
        terminal.send("ga\t" + ENTER)
        terminal.wait_for("Turn 0 of 1")
        terminal.send(F[2] + DOWN + UP + ENTER)
        terminal.wait_for("Best: ")
