"""A board as our SVG draws it, in pieces that the page can put on any point."""

from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.draw.svg_board import SvgBoard, SvgStone
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

_CORNER = Point(0, 0)  # where every piece is drawn


class PageBoard(NamedTuple):
    """`pieces` is the SVG of each by its name, and `places` how far to move one to each point."""

    width: int
    height: int
    pieces: dict[str, str]
    gradients: list[str]
    places: dict[str, tuple[int, int]]


def page_board(rules: Rules) -> PageBoard:
    board, corner, players = SvgBoard(rules), (_CORNER,), range(1, rules.players + 1)
    scenes = {
        "line": Scene(rules, {}, line=corner),
        "taken": Scene(rules, {}, captured=corner),
        "marked": Scene(rules, {}, marked=corner),
    }
    for player in players:
        scenes[f"stone-{player}"] = Scene(rules, {_CORNER: player})
        scenes[f"last-{player}"] = Scene(rules, {_CORNER: player}, last=corner)
    pieces = {name: "".join(board.position(scene, None)) for name, scene in scenes.items()}
    left, bottom = board.centre(_CORNER)
    centres = {rules.spell(point): board.centre(point) for point in rules.points()}
    return PageBoard(
        board.width,
        board.height,
        pieces={"empty": "".join(board.empty()), **pieces},
        gradients=[SvgStone(rules, player, radius=1).gradient() for player in players],
        places={name: (x - left, y - bottom) for name, (x, y) in centres.items()},
    )


def look_of(rules: Rules) -> object:
    """What is equal for any two games that can share a board's drawing."""
    return rules.on_cells, rules.width, rules.height, rules.letters, rules.colours[: rules.players]
