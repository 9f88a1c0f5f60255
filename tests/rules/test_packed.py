import pytest

from stonecli import Point, Turn
from stonecli.rules import codes
from stonecli.rules.packed import pack_turn, unpack_turn

from support import played

CORNER = Point(codes.MAX_SIDE - 1, codes.MAX_SIDE - 1)


@pytest.mark.parametrize(
    "turn",
    [Turn((CORNER,)), Turn((CORNER, Point(0, 0))), Turn((CORNER,), replaces=True), Turn(())],
    ids=str,
)
def test_a_turn_unpacks_to_itself(turn):
    assert unpack_turn(pack_turn(turn)) == turn


def test_a_single_stone_is_its_own_cell():
    assert pack_turn(Turn((CORNER,))) == CORNER.cell


@pytest.mark.parametrize("game", ["five-stones", "pente", "connect6"])
@pytest.mark.parametrize(
    "turn", [Turn((Point(0, 0), Point(1, 1), Point(2, 2))), Turn((), replaces=True)], ids=repr
)
def test_a_turn_that_no_game_has_is_refused(game, turn):
    assert played(game, "").check(turn).code == "wrong-turn"
