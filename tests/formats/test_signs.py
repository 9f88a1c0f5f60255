"""A text that holds turns is judged or refused, in any layout. Any other is skipped."""

import pytest

import stonecli
from stonecli.formats.registry import open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.problems import NoGames
from stonecli.rules.variants import Options

from support import WIN, json_lines, run
from support.formats import judge_one, problem_codes

LETTER = "Dear all, thank you for coming last week, and for the cake. " * 5 + "\n"


def opened(text):
    return open_games([text.encode()], Options(), None)


@pytest.mark.parametrize(
    "text",
    [
        "K10",
        "0",
        "xc3",
        "Blue: e5",
        "Zoë: K10",
        "* K10",
        "K10 resigns",
        "Title\n1. KK10",
        "Title\n[Game Pente]",
        "Title\n[Game 'Pente']",
        "He began at K10 and she at L9.",
        "黑K10白L9",
        "f7g8h9",
        "Red: Cy\nBlue: Di\nWinner: Di",
        "Result: 0-1",
        "K10 {" + LETTER + "}",
        LETTER + "Cy: K10\nDi: L9\n" + LETTER,
        LETTER + "Green takes e4.\n",
        LETTER + "Cy began at K10.\nDi came back with L9.\nThen N10, of course.\n",
        LETTER + "Move;First;Second\n1;K10;L9\n",
        LETTER + "| 1 | K10 | L9 |\n",
        LETTER + "#1 K10 L9\n",
        LETTER + "• K10\n• L9\n",
        LETTER + "0, R1\n",
        LETTER + "<tr><td>K10</td><td>L9</td><td>N10</td></tr>\n",
        LETTER + '{"moves": ["K10", "L9"]}\n',
        LETTER * 30 + "K10\xa0L9\n",
        "import games\n1. K10 L9\n",
        "import this, please\nCy: K10\nDi: L9\n",
        "K10 L9(weak);\n",
    ],
    ids=lambda text: text[-30:],
)
def test_turns_in_any_layout_reach_the_grammar(text):
    assert isinstance(opened(text), ReadBuffer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        (LETTER, "no move in it"),
        ("# Games\n\n1. Save the file.\n2. See [Cy's page](cy.html).\n", "no move in it"),
        ("Version 2.0, January 2004\n\n1. Definitions.\n\n2.0 Grant\n", "no move in it"),
        ("Changes\nv1 was slow\nv2, v3\n1.0 \n" + LETTER, "no move in it"),
        ("Cy Young, 3k, cy1@b2.org\nDi Old, 5d, 555-0134\n", "no move in it"),
        ("Cy - Di 1-0\nEd - Flo 0-1\n1-0\n0-1\n", "no move in it"),
        ("Monday: 7-9\nFriday: 6-8\n2024-05-03\n2024-05-10\n", "no move in it"),
        ("<h1>Club</h1><h2>News</h2><h3>May</h3>", "no move in it"),
        ("Club\nPrint the sheet on A4.\n", '"A4" on line 2'),
        ("A4 is the size to print on.\n", '"A4" on line 1'),
        (f"Rooms B2 and B3.\n{LETTER}Licence: X11\n", '"B2" on line 1'),
        ("import math\nx1, y1 = 0, 0\nx2, y2 = (3, 4), (4, 5), (5, 6)\n", "program code"),
        ("int main() {\n  int a1, b2;\n}\n", "program code"),
    ],
    ids=range(14),
)
def test_other_text_is_skipped_for_what_it_is(text, cause):
    with pytest.raises(NoGames, match=cause):
        opened(text)


@pytest.mark.parametrize(
    ("text", "word", "line", "cause"),
    [
        ("1. (3,4) (4,4)\n2. (1,1) (1,2)\n", "(3,4)", 1, "two numbers"),
        ("Five Stones\n\nRed: 3-4 4-4\nBlue: 1-2 2-2\n", "3-4", 3, "two numbers"),
        ("1. 10,10 11,10\n", "10,10", 1, "two numbers"),
        ("Cy: 3-4\nDi: 5-5\nCy: 2-2\n", "3-4", 1, "two numbers"),
        ("8,8\n9,7\n", "8,8", 1, "two numbers"),
        ("8 8\r\n9 7\r\n", "8 8", 1, "two numbers"),
        ("Move,X,Y\n1,8,8\n2,9,7\n", "8,8", 2, "two numbers"),
        ("7-7 8-8 7-8 6-6", "7-7", 1, "two numbers"),
        ("[[7,7],[8,8],[7,8]]", "[7,7]", 1, "two numbers"),
        ("Cy began at (8, 8).\nDi went (9, 7),\nso he took (7, 7).", "(8, 8)", 1, "two numbers"),
        ("1. 10K 9L\n", "10K", 1, "row first"),
        ("White: 10K\n", "10K", 1, "row first"),
        ("Club night\n3c+4d\n1a+2a\n", "3c", 2, "row first"),
        ("10K 9L 10N", "10K", 1, "row first"),
        ("1. K 10 L 9\n", "K 10", 1, "two parts"),
        ("Turn 1: c-3 d-4\nTurn 2: a-1 a-2\n", "c-3", 1, "two parts"),
    ],
)
def test_points_spelled_another_way_are_refused_with_the_cause(text, word, line, cause):
    judged = judge_one(text)
    [problem] = judged.problems
    assert (problem_codes(judged), problem.line) == (["syntax"], line)
    assert text.splitlines()[line - 1][problem.column - 1 :].startswith(word)
    assert problem.message.startswith(f'"{word}"')
    assert cause in problem.message


def test_such_a_sheet_fails_its_folder(tmp_path):
    for name, text in {"a": WIN, "b": "(3,4) (4,4)\n(1,1) (1,2)\n", "c": LETTER}.items():
        (tmp_path / name).write_text(text)
    result = run("verify", "--format", "json", tmp_path)
    assert (result.exit_code, [game["valid"] for game in json_lines(result)]) == (1, [True, False])


@pytest.mark.parametrize(
    "sheet",
    [
        "Red: Cy\nBlue: Di\nDi did not turn up",
        "Red: Cy\nDi kam nicht",
        "Cy v Di\nDi did not turn up",
        "cy vs di, postponed",
        "Players: Cy, Di\n" + LETTER,
        "Cy (Red), Di (Blue)\n" + LETTER,
        "Cy - Di\n1-0 (forfeit)",
        "Red,Cy\nBlue,Di\n",
        LETTER + "Cy Lee v Di\n" + LETTER,
        LETTER + "White: Cy\n" + LETTER + "Black: Di\n",
    ],
)
def test_a_file_that_names_players_is_never_skipped(tmp_path, sheet):
    (tmp_path / "a.txt").write_text(sheet)
    (tmp_path / "b.txt").write_text(WIN)
    assert len(json_lines(run("verify", tmp_path, "--format", "json"))) == 2
    assert len(list(stonecli.read_file(tmp_path))) == 2
    converted = run("convert", tmp_path, "--to", "stones")
    assert "a.txt:" in converted.stderr if converted.exit_code else "Cy" in converted.stdout


@pytest.mark.parametrize("command", ["verify --format json", "convert --to stones"])
def test_a_skipped_file_is_named_beside_the_output(tmp_path, command):
    (tmp_path / "a.txt").write_text(LETTER)
    (tmp_path / "b.txt").write_text(WIN)
    assert "a.txt: it is text with no move" in run(*command.split(), tmp_path).stderr
