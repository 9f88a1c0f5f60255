import pytest

import stonecli
from stonecli.table.modes.set_up import SetUp

from support.play import at_table, enter, notes


def edited(game, *lines):
    enter(board := at_table(SetUp(stonecli.new_game(game))), *lines)
    return board


def test_stones_are_placed_recoloured_and_removed():
    board = edited("five-stones", "a1 a2 a3", "BLUE a2, f6+f5", "f5", "turn")
    assert board.game().position() == "Red: a1 a3; Blue: a2 f6; to move: Blue"


@pytest.mark.parametrize(
    ("game", "counts"), [("pente", [2, 4, 6, 8, 0]), ("keryo", [*range(2, 15), 0])]
)
def test_captures_go_through_every_count_that_a_game_can_have(game, counts):
    board, seen = edited(game, "black"), []
    for _ in counts:
        board.enter("capture")
        seen.append(board.game().captured[1])
    assert seen == counts


def test_a_typed_position_is_kept_whole_until_it_is_changed():
    text = "Red: c3; Blue: a1; to move: Blue; last replaced: c3 -"
    board = edited("five-stones", text)
    assert board.game().position() == text
    board.enter("c3")
    assert board.game().position() == "Red: ; Blue: a1; to move: Blue"


def test_a_decided_position_says_so_and_cannot_be_played():
    board = edited("five-stones", "a1 b1 c1 d1 e1")
    assert notes(board).startswith("The position is already decided: Red has won with a line.")
    assert "already decided" in enter(board, "play")


@pytest.mark.parametrize(
    "line", ["a1 g9", "a1 green", "claer", "capture", "Red: z9; to move: Red", "Red: a1", "resign"]
)
def test_a_line_with_a_mistake_changes_nothing(line):
    board = edited("five-stones", "c3")
    assert enter(board, line)
    assert board.game().position() == "Red: c3; Blue: ; to move: Red"
