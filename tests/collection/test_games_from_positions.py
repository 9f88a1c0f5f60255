"""`stats` and `find` on records that start from a position."""

import pytest

from support import json_lines, run, verdicts


def game(position, moves=""):
    return f'[Player1 "Ana"]\n[Player2 "Ben"]\n[Position "{position}"]\n{moves}\n\n'


def stats(text, *flags):
    [figures] = json_lines(run("stats", "--format", "json", *flags, stdin=text))
    return figures


FIRST = game("Red: a1 b1; Blue: c2; to move: Blue", "1... c3+c4 0-1")


@pytest.mark.parametrize(
    ("second", "exact", "turned"),
    [
        (game("Blue: c2; Red: b1 a1; to move: Blue", "1... c4+c3"), 1, 0),
        (game("Red: f1 e1; Blue: d2; to move: Blue", "1... d3+d4"), 0, 1),
        (game("Red: f1 e1; Blue: d2; to move: Blue", "1... c3+c4"), 0, 0),
        (game("Red: a1 b1; Blue: c2; to move: Red", "1. c3+c4"), 0, 0),
        (game("Red: a1; Blue: c2; to move: Blue", "1... c3+c4"), 0, 0),
        (game("Red: a1 b1; Blue: c2; to move: Blue; last replaced: a1 -", "1... c3+c4"), 0, 0),
        ('[Game "Five Stones"]\n1. c3+c4', 0, 0),
    ],
)
def test_a_duplicate_has_the_same_start(second, exact, turned):
    figures = stats(FIRST + second)
    assert (figures["valid"], figures["duplicates"]) == (2, {"exact": exact, "turned": turned})


def test_the_turns_choose_among_the_images_of_a_symmetrical_start():
    start = "White: K10; to move: Black"
    text = game(start, "1... L9") + game(start, "1... J11") + game(start, "1... K9")
    assert stats(text + game(start) * 2)["duplicates"] == {"exact": 1, "turned": 1}


def test_a_game_from_a_position_has_no_first_player():
    text = FIRST + '[Player1 "Ana"]\n[Player2 "Ben"]\n1. c3+d4 1-0\n'
    figures = stats(text, "--standings")
    assert (figures["first_player"]["games"], figures["from_position"]) == (1, 1)
    ana = figures["standings"][0]
    assert (ana["games"], ana["as_first"]["games"], ana["as_second"]["games"]) == (2, 1, 0)
    shown = run("stats", stdin=FIRST).stdout
    assert "Left out of the first player's figures: 1 game from a position." in shown
    assert "For the first player" not in shown


@pytest.mark.parametrize(
    ("turns", "found"), [("", 1), ("K10", 2), ("K10 L9", 2), ("K10 L9 N10", 1), ("K10 K9", 0)]
)
def test_find_follows_a_game_from_its_position(turns, found):
    text = game("White: K10; to move: Black", "1... J11") + '[Event "?"]\n1. K10 L9 2. N10\n'
    tables = json_lines(run("find", "--position", turns, "--next", "--format", "json", stdin=text))
    assert sum(table["games"] for table in tables) == found


def test_a_half_played_turn_is_another_position():
    start = "White: K10; Black: A1 A2; to move: White"
    text = "".join(f'[Game "Connect6"]\n{game(start + more)}' for more in ("", "; stones left: 1"))
    assert run("find", "--position", "K10 A1 A2", "--count", stdin=text).stdout == "1\n"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (FIRST * 2, []),
        ("Position: Red: c3; to move: Blue\n\nPosition: Red: d4; to move: Blue\n1... xd4", []),
        (game("White: I9; to move: Black", "1... J9"), ["--columns", "with-i"]),
        ("(;GM[4]AB[hh];W[aa])", []),
    ],
)
def test_what_find_writes_has_the_same_stones(text, flags):
    written = run("find", *flags, stdin=text).stdout
    stones = [found["stones"] for found in verdicts(text, "--board", *flags)]
    assert [found["stones"] for found in verdicts(written, "--board")] == stones
    assert all(any(own) for own in stones)
