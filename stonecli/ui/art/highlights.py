"""The ways in which a point of the board can be highlighted."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.ui.theme import Theme, stone_style

if TYPE_CHECKING:  # a game between people never loads the engine
    from stonecli.engine.threats import Threat


class Highlight(NamedTuple):
    """How a highlighted point looks. The characters say it all, and the colours repeat it.

    A small black or white stone that fills its point has only the colour.
    """

    cell_colour: str  # the point's background on a board of cells
    crossing_colour: str  # and on a board of lines
    frame: str = ""  # two characters, for the left and the right of the point
    symbol: str = ""  # one or two, shown on the point while it is empty, in place of the frame
    always_framed: bool = False
    ink: str = ""  # of the characters, where not the board's usual
    ghost: bool = False  # on an empty crossing the colour has the shape of a stone, if it can


LAST_MOVE = Highlight("#626262", "#0087ff", frame="()")
CAPTURED = Highlight("#870000", "#d7875f", symbol="*", ghost=True)
WINNING_LINE = Highlight("#d7af00", "#00af00", frame="==")
FAULT = Highlight("#870000", "#ff0000", frame="><")
FIRST_STONE = Highlight("#8a8a8a", "#00d7d7", frame="{}")
STALEMATE = Highlight("#870000", "#ff0000", frame="!!")
HINT = Highlight("#005f00", "#5fd75f", frame="<>", ghost=True)
CURSOR = Highlight("#5f5f87", "#d700ff", frame="[]", always_framed=True)
HOVER = Highlight("#4e4e4e", "#ffd787", ghost=True)

# By the engine's name for each kind. Both black and white can be read on these colours.
_THREATS = {
    "win": Highlight("#5f0000", "#d70000", symbol="!"),
    "open four": Highlight("#875f00", "#d75f00", symbol="+"),
    "capture": Highlight("#005f87", "#878700", symbol="*"),
}
_SEVERAL_PLAYERS = "&"


def highlights_of(scene: Scene) -> dict[Point, Highlight]:
    """The highlights that a scene asks for. Where a point has two, the later one here shows."""
    return (
        dict.fromkeys(scene.last, LAST_MOVE)
        | dict.fromkeys(scene.captured, CAPTURED)
        | dict.fromkeys(scene.line, WINNING_LINE)
        | dict.fromkeys(scene.marked, FAULT)
    )


def threat_highlights(rules: Rules, threats: Iterable["Threat"]) -> dict[Point, Highlight]:
    """Marks each point with its gravest threat: whose it is, and then its kind, as in `w!`.

    The threats must come gravest first.
    """
    gravest: dict[Point, Threat] = {}
    shown = {}
    for threat in threats:
        first = gravest.setdefault(threat.point, threat)
        if threat.kind != first.kind:
            continue
        whose, ink = _SEVERAL_PLAYERS, ""
        if threat.player == first.player:
            whose, ink = _initial(rules, threat.player), stone_style(rules, threat.player).fill
        kind = _THREATS[threat.kind]
        mark = whose + kind.symbol
        shown[threat.point] = kind._replace(frame=mark, symbol=mark, ink=ink)
    return shown


def threat_legend(rules: Rules, theme: Theme) -> str:
    """Explains the marks of `threat_highlights`, with only the kinds that this game has."""
    first, second = _initial(rules, 1), _initial(rules, 2)
    win, open_four, capture = (kind.symbol for kind in _THREATS.values())
    marks = [f"{first}{win} means {rules.colour(1)} can win there"]
    if rules.replacing:
        marks.append(f"{first}{theme.glyph(rules, 2)}{win} by replacing")
    if rules.turn_stones == 1:  # with two stones a turn, the engine looks only for wins
        marks.append(f"{first}{open_four} make an open four")
        if rules.longest_capture:
            marks.append(f"{first}{capture} capture")
    others = f"{_SEVERAL_PLAYERS} both"
    if rules.players > 2:
        others = f"and so on; {_SEVERAL_PLAYERS} is several"
    return f"{', '.join(marks)}. {second} is {rules.colour(2)}, {others}."


def _initial(rules: Rules, player: int) -> str:
    """In lower case, so that it can't be taken for a stone."""
    return rules.colour(player)[0].lower()
