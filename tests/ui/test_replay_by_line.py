import re
import subprocess
import sys

import pytest

import stonecli

from support import SAMPLES, run, run_process

LINE = SAMPLES / "five-stones-line.txt"


def replay(*arguments, typed=""):
    return run("replay", *arguments, stdin=typed)


def turns_shown(result):
    return [int(turn) for turn in re.findall(r"(?m)^Turn (\d+)", result.stdout)]


def test_without_commands_the_whole_game_is_printed():
    result = replay(LINE)
    assert (result.exit_code, result.stderr, turns_shown(result)) == (0, "", list(range(10)))
    assert " 5 =R==R==R==R==R= .  5" in result.stdout
    assert result.stdout.endswith("Row 5 is complete.\nAna (Red) wins with a line.\n")
    assert replay("-", typed=LINE.read_text()).stdout == result.stdout
    assert replay(typed=LINE.read_text()).stdout == result.stdout
    assert replay(LINE, "--all", typed="quit\n").stdout == result.stdout
    assert replay("--sample", "five-stones-line").stdout == result.stdout


def test_one_position_has_the_last_move_and_captures():
    result = replay(SAMPLES / "dragon-stones-captures.txt", "--turn", 9)
    assert turns_shown(result) == [9]
    assert "Ana (White) played G8, capturing H9 and J10" in result.stdout
    assert (result.stdout.count(" * "), result.stdout.count("(O)")) == (3, 2)  # with the legend's
    assert "Ana (White): 1 of 5 pairs   X Ben (Black): 0 of 5 pairs" in result.stdout


def test_commands_move_about():
    typed = "\ufeff\r\nNEXT 3\nb\n7\nturn 2\nend\nback 100\n8\nall\nstart\nq\nnext\n"
    assert turns_shown(replay(LINE, typed=typed)) == [0, 1, 4, 3, 7, 2, 9, 0, 8, 9, 0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (b"back", "This is the start"),
        (b"10", "There is no turn 10: it ends after 9 turns"),
        (b"turn", "needs a number"),
        (b"next -1", "needs a number"),
        (b"9" * 5000, "needs a number"),
        (b"v", "has no variation"),
        (b"game 2", "the input holds 1 game"),
        (b"dance", "is not a turn or a command"),
        (b"\xff\x1b[2J", "is not a turn"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_wrong_command_is_explained_and_the_next_obeyed(typed, reason):
    result = replay(LINE, typed=typed + b"\nn\n")
    assert reason in result.stderr
    assert "\x1b" not in result.stderr
    assert turns_shown(result) == [0, 1]


def test_variations_and_the_list_of_turns():
    typed = "4\nvariation\n\nleave\nmoves\n"
    out = replay(SAMPLES / "five-stones-variations.txt", typed=typed).stdout
    assert "Variation 1: a3+f3? instead of xd3" in out
    assert "Turn 5 of 5, in a variation: Ana (Red) played xa3" in out
    assert "  3 b3+e3        4 [xd3 (...)]\n" in out


def test_a_match_is_printed_with_its_questions():
    result = replay(SAMPLES / "three-question.txt")
    assert re.findall(r"(?m)^(\w+) (asked|answered|chose to play on)", result.stdout) == [
        *[("Ana", "asked"), ("Ben", "answered"), ("Ben", "chose to play on")] * 2,
        *[("Ben", "asked"), ("Ana", "answered")],
    ]
    assert result.stderr == ""


def test_games_are_picked_by_their_place_in_the_whole_input():
    assert "--index N" in replay(SAMPLES).stderr
    assert "Five pairs" in replay(LINE, SAMPLES, "--index", 2).stdout
    out = replay(SAMPLES, typed="games cleo 0-0-1\ngame 4\n").stdout
    assert len(re.findall(r"(?m)^ +\d+  Five Stones, Ana v Ben v Cleo", out)) == 1
    assert "Knowing when to stop" in out


def test_an_invalid_record_is_replayed_up_to_its_fault():
    result = replay(typed='[Game "Pente"]\n1. K10 L10 2. K10 A1')
    assert (result.exit_code, turns_shown(result)) == (1, [0, 1, 2])
    assert ">O<" in result.stdout
    assert "-:2:15: occupied: turn 3" in result.stdout


def test_flags_choose_the_rules():
    unknown = replay(typed="1. c3 d4 2. a1 a2")
    assert (unknown.exit_code, "ambiguous-game" in unknown.stderr) == (1, True)
    assert turns_shown(replay("--game", "five-stones", typed="1. c3 d4 2. a1 a2")) == [0, 1, 2]


def test_control_characters_never_reach_the_terminal():
    tags = "".join(
        f'[{tag} "\x1b]0;x\x07"]\n' for tag in ("Player1", "Event", "Question", "Answer")
    )
    record = f'[Match "Three Question"]\n[Round "1"]\n{tags}1. K10 {{\x1b[2J}} 1-0'
    out = replay(typed=record).stdout
    assert r"asked: \x1b]0;x\x07" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: unreadable"),
        ([LINE, "--index", 2], "there is no game 2"),
        ([LINE, "--turn", 10], "there is no turn 10"),
        ([LINE, "--numbers"], "add --output"),
        ([LINE, "--speed", "nan"], "0.1 to 50"),
        ([LINE, "--sample"], "not both"),
        (["--sample", "zzz"], "five-stones-line"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, message):
    result = replay(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_game_is_played_on_from_a_variation_through_one_pipe(data_folder):
    typed = "end\nplay\n4\nv\nplay\nxf3\n"
    result = run_process("replay", "--sample", "variations", input=typed, text=True, timeout=120)
    assert "The game is over here" in result.stderr
    (saved,) = data_folder.glob("*.txt")
    (record,) = stonecli.read(saved.read_text())
    assert " ".join(map(str, record.turns)) == "c3+d3 c4+d4 b3+e3 a3+f3 xf3"
    assert (record.players, record.claimed) == (("Ana", "Ben"), "1-0")


def test_a_printout_loads_neither_the_grammar_nor_the_screen():
    code = (
        "import sys; from stonecli.cli import stones;"
        "stones(['replay', '--all'], standalone_mode=False);"
        "print([m for m in sys.modules if m.startswith(('pyparsing', 'prompt_toolkit'))])"
    )
    record = b'[Game "Pente"]\n\n1. K10 L10 *\n'
    done = subprocess.run(
        [sys.executable, "-c", code], input=record, capture_output=True, timeout=120
    )
    assert b"Turn 2 of 2" in done.stdout
    assert done.stdout.decode().splitlines()[-1] == "[]"
