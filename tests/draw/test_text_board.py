import re

from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines, cropped_lines
from stonecli.rules.turns import Point

from support import played


def without_colour(lines):
    assert "\x1b" in "".join(lines)
    return [re.sub(r"\x1b\[[\d;]+m", "", line) for line in lines]


def test_a_label_stands_on_an_empty_point_or_after_a_stone():
    scene = Scene.of(played("five-stones", "a1+b1 c1+d1"))
    labels = {Point.named("a1"): "1", Point.named("c1"): "2", Point.named("f1"): "3"}
    lines = board_lines(scene, labels=labels)
    assert lines[-2:] == [" 1  R1 R (B2(B) .  3  1", "    a  b  c  d  e  f"]
    assert without_colour(board_lines(scene, True, labels)) == lines


def test_a_cropped_board_keeps_its_coordinates_and_has_no_stars():
    scene = Scene.of(played("dragon-stones", "J10 K11"))
    corners = Point.named("H10"), Point.named("K11")
    lines = cropped_lines(scene, *corners)
    assert lines == ["11  .  . (X)", "10  .  O  . ", "    H  J  K "]
    assert without_colour(cropped_lines(scene, *corners, colour=True)) == lines


def test_a_marked_point_outside_the_board_is_not_drawn():
    game = played("five-stones", "a1+b1")
    marked = Point.named("b1"), Point.named("z9")
    assert board_lines(Scene.of(game, marked))[-2] == " 1 (R)>R< .  .  .  .  1"
