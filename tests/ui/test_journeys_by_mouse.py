"""From one place to another in the real program, in a pseudo-terminal, without leaving it."""

import re
import shlex

import pytest

from stonecli.engine.puzzles.puzzle import shipped_puzzles

from support import COMMAND, SAMPLES
from support.play import RED_WINS, play, verified
from support.reviews import WITH_SHALLOW_REVIEWS

pytest.importorskip("termios")

from support.terminal import DOWN, ENTER, RIGHT, UP, Terminal, ctrl

FAR_APART = [f"{column}{row}" for row in (1, 19) for column in "ADGKNQT"]
FAR_APART += [f"{column}{row}" for row in (4, 7, 10, 13, 16) for column in "AT"]


def press(terminal, label, then):
    terminal.click_text(f" {label} ")
    terminal.wait_for(then)


def click_turn(terminal, turn):
    terminal.click_point(*map(str, turn.points))


def test_from_a_first_launch_through_a_lost_game_its_review_and_a_second_try(tmp_path):
    with Terminal(["play"], tmp_path, program=WITH_SHALLOW_REVIEWS) as terminal:
        terminal.wait_for("Get 5 in a row to win")
        assert not re.search(r"\bx[a-f][1-6]", terminal.text)
        press(terminal, "New game", then="Opponent")
        press(terminal, "Dragon Stones", then="capture 5 pairs")
        terminal.click_text("4   5   6")
        terminal.click_text("click to give a name")
        terminal.send("Ana")
        press(terminal, "Start", then="level 4")
        for point in FAR_APART:
            terminal.wait_until(lambda: re.search(r"Ana \(White\) to move|Review", terminal.text))
            if "Review" in terminal.text:
                break
            terminal.click_point(point)
            terminal.wait_until(lambda at=point: re.search(rf"\d {at}\b|Illegal", terminal.text))
        terminal.wait_for("Computer (Black) wins")

        press(terminal, "Review", then="Try it")
        mistake = int(re.search(r"Turn (\d+) of", terminal.text)[1])
        assert re.search(r"Ana \(White\) played \w+\?", terminal.text)
        assert re.search(rf"\b{mistake} \w+\?", terminal.text)
        assert "Review: " in terminal.text
        press(terminal, "Show me", then="in a variation")
        terminal.wait_for("Computer (Black) wins")
        press(terminal, "Try it", then=f"Playing on after turn {mistake - 1}")
        terminal.click_point("B18")
        terminal.wait_for(f"Turn {mistake + 1} of")
        press(terminal, "Close", then="↑ Leave")
        press(terminal, "Close", then="Rematch")
        terminal.pick("My games")
        terminal.wait_for("Level 4 won")
        assert "Ana v Level 4" in terminal.text
        press(terminal, "Close", then="Rematch")
        terminal.click_text("Quit")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)
        assert terminal.output.count(b"\x1b[?1049h") == 1
    games = [verified(path)[0] for path in (tmp_path / "data").glob("*.txt")]
    second_try = next(game for game in games if "B18" in map(str, game.record.turns))
    assert (len(games), second_try.turns) == (2, mistake + 1)


def test_an_annotated_variation_is_saved_and_verifies(tmp_path):
    with Terminal(["replay", SAMPLES / "five-stones-line.txt"], tmp_path) as terminal:
        press(terminal, "Next", then="Turn 1 of 9")
        terminal.click_point("a6", "f6")
        terminal.wait_for("Turn 2 of 2, in a variation")
        press(terminal, "Comment", then="> comment")
        terminal.enter("quite a corner")
        terminal.pick("Mark")
        terminal.wait_for("played a6+f6!")
        terminal.click_point("a6")
        terminal.wait_for("played xa6")
        press(terminal, "Engine", then="Best: ")
        terminal.pick("Picture")
        terminal.enter("idea.svg")
        terminal.wait_for("Drew idea.svg")
        terminal.pick("Save")
        terminal.enter("idea.txt")
        terminal.wait_for("Saved to idea.txt")
        terminal.click_text("Quit")
        assert terminal.wait_for_exit() == 0
    (verdict,) = verified(tmp_path / "idea.txt")
    first, second = verdict.record.moves[1].variations[-1].moves
    assert (str(first.turn).lower(), first.marks, first.comments) == (
        "a6+f6",
        "!",
        ("quite a corner",),
    )
    assert (str(second.turn).lower(), verdict.turns) == ("xa6", 9)
    assert "played xa6" in (tmp_path / "idea.svg").read_text()


def test_a_puzzle_is_failed_solved_and_remembered(tmp_path):
    first = shipped_puzzles("five-stones")[0]
    wrong = next(turn for turn in first.game().legal_turns() if not wins(first, turn))
    with Terminal(["play"], tmp_path) as terminal:
        press(terminal, "Puzzles", then="wins in 1.")
        click_turn(terminal, wrong)
        terminal.wait_for("Not that way")
        press(terminal, "Retry", then="wins in 1.")
        click_turn(terminal, first.solution[0])
        terminal.wait_for("You win")
        press(terminal, "Next puzzle", then="Puzzle 2 of")
        terminal.pick("Dragon Stones")
        terminal.wait_for("Dragon Stones: 0")
        press(terminal, "Solution", then="The solution: ")
        press(terminal, "Close", then="Red to move")
    with Terminal(["puzzle"], tmp_path) as terminal:
        terminal.wait_for("Five Stones: 1 solved")
        assert "Puzzle 2 of" in terminal.text


def wins(puzzle, turn):
    game = puzzle.game()
    game.play(turn)
    return game.outcome


def test_a_position_is_set_up_played_and_saved(tmp_path):
    with Terminal(["play"], tmp_path) as terminal:
        press(terminal, "New game", then="Opponent")
        press(terminal, "Set up", then="Placing Red")
        terminal.click_point("a1", "b1", "c1", "f6", "f6")
        press(terminal, "Colour", then="Placing Blue")
        terminal.click_point("e5")
        terminal.pick("Analyse")
        terminal.wait_for("Best: d1+e1")
        press(terminal, "Close", then="Placing Blue")
        press(terminal, "Play", then="from your position")
        press(terminal, "Start", then="Red to move")
        terminal.click_point("d1", "e1")
        terminal.wait_for("You win with a line.")
    (verdict,) = verified(next((tmp_path / "data").glob("*.txt")))
    assert verdict.record.tag("Position") == "Red: a1 b1 c1; Blue: e5; to move: Red"


def test_a_bare_replay_lists_my_games_to_replay_or_continue(tmp_path):
    play(["--name=Ana", "--name=Ben"], [*RED_WINS.split(), "rematch", "a1+a2"])
    with Terminal(["replay"], tmp_path) as terminal:
        terminal.click_text("Ana won")
        terminal.wait_for("Turn 0 of 7")
        press(terminal, "Close", then="2 games")
        terminal.send(ctrl("g"))
        terminal.wait_for("That game cannot go on")
        terminal.click_text("1  Continue")
        terminal.wait_for("Resumed after turn 1")
        assert "Score: Ben 0, Ana 1" in terminal.text


def test_found_games_open_in_the_picker(tmp_path):
    stones = shlex.join(COMMAND)
    line = f"{stones} find {shlex.quote(str(SAMPLES))} --player Cleo | {stones} replay"
    program = ["-c", f"import os; os.execvp('sh', ['sh', '-c', {line!r}])"]
    with Terminal([], tmp_path, program=program) as terminal:
        terminal.wait_for("Pick a game")
        terminal.send(DOWN + ENTER + RIGHT)
        terminal.wait_for("Turn 1 of")
        terminal.pick("Quit")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)


def test_the_form_works_by_keys_alone(tmp_path):
    with Terminal(["play"], tmp_path, NO_COLOR="1", LC_ALL="C") as terminal:
        terminal.wait_for("F2 Menu")
        terminal.enter("new")
        terminal.send(RIGHT * 2 + UP + "Dragon" + UP + "Ana")
        terminal.wait_for("[Three Question]")
        terminal.send(ctrl("g"))
        terminal.wait_for("Dragon (Black) level 3")
        assert ("Ana (White)" in terminal.text, terminal.output.isascii()) == (True, True)
