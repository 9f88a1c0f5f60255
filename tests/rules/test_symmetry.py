from stonecli import Point, Turn
from stonecli.rules.packed import pack_turn, unpack_turn
from stonecli.rules.symmetry import symmetries_of


def images(width, height, turn):
    table = symmetries_of(width, height)
    return [
        str(unpack_turn(table.turn_image(pack_turn(turn), symmetry)))
        for symmetry in range(table.count)
    ]


def test_a_square_has_eight_and_an_oblong_four():
    turn = Turn((Point.named("b1"),), replaces=True)
    assert " ".join(images(6, 6, turn)) == "xB1 xE1 xB6 xE6 xA2 xA5 xF2 xF5"
    assert " ".join(images(7, 5, turn)) == "xB1 xF1 xB5 xF5"
