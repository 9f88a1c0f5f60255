"""The ways to draw a board: lines with stones on the crossings, ruled cells, chequered cells.

Each gives the characters of one point's patch of the screen, `across` by `down` of them.
"""

from functools import lru_cache
from typing import NamedTuple

from stonecli.draw.scene import star_points
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.terminal.canvas import Cell
from stonecli.terminal.marks import CURSOR, PENDING, Mark
from stonecli.terminal.theme import WOOD, Theme, paint

Patch = dict[tuple[int, int], Cell]  # by offset from the point's own character

_SLATES = ("#303030", "#3a3a3a")
_SLATE_RULING = f"bg:{_SLATES[0]} fg:#6c6c6c"
_WOOD_INK = "#875f00"
_STAR_INK = "#4e4e4e"
_CROSSINGS = ("└┴┘", "├┼┤", "┌┬┐")
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Grid(NamedTuple):
    rules: Rules
    theme: Theme
    across: int
    down: int

    @property
    def ruled(self) -> bool:
        """Whether cells are told apart by lines, which take a row and a column of each."""
        chequered = self.down == 1 or (self.theme.rich and self.down % 2 == 1)
        return self.rules.replacing and not chequered

    @property
    def columns(self) -> range:
        """The offsets that a point's patch covers."""
        inside = self.across - self.ruled
        return range(-(inside // 2), inside - inside // 2)

    @property
    def rows(self) -> range:
        inside = self.down - self.ruled
        return range(-((inside - 1) // 2), inside - (inside - 1) // 2)


def grids(rules: Rules, theme: Theme) -> list[Grid]:
    """From the roomiest to the tightest. A character is about twice as high as it is wide."""
    if not rules.replacing:
        pitches = [(4, 2), (2, 1)]
    elif theme.rich:
        pitches = [(19, 9), (15, 7), (11, 5), (7, 3), (4, 2), (3, 1), (2, 1)]
    else:
        pitches = [(12, 6), (8, 4), (6, 3), (4, 2), (3, 1), (2, 1)]
    return [Grid(rules, theme, *pitch) for pitch in pitches]


@lru_cache(maxsize=4096)
def empty_patch(grid: Grid, point: Point) -> Patch:
    """A point with nothing on it, with its share of the lines."""
    if not grid.rules.replacing:
        return _crossing(grid, point)
    patch = _flat(grid, _ground(grid, point, None))
    return patch | _ruling(grid, point) if grid.ruled else patch


@lru_cache(maxsize=4096)
def patch_of(grid: Grid, point: Point, owner: int, mark: Mark | None) -> Patch:
    """What a stone, a mark or both draw over the empty point."""
    rules, theme = grid.rules, grid.theme
    ground = _ground(grid, point, mark)
    patch = _flat(grid, ground) if rules.replacing else {}
    style = f"bold bg:{ground} fg:{'#ffffff' if rules.replacing else '#000000'}"
    frame, reach = mark.frame if mark else "", 1
    if owner and theme.rich and grid.down > 1:
        _, fill, ink = paint(rules, owner)
        if mark == PENDING and rules.replacing:  # a shadow of the stone that it will be
            fill, ink = ink, fill
        patch |= _disc(grid, fill, ground)
        patch[0, 0] = (theme.glyph(rules, owner), f"bold bg:{fill} fg:{ink}")
        if grid.down == 2:  # too small to write on
            beside = {(x, 0): (side, style) for x, side in zip((-2, 2), frame, strict=False)}
            return patch | beside
        style = patch[0, 0][1]
    elif owner:
        stone = (theme.glyph(rules, owner), f"bold bg:{ground} fg:{paint(rules, owner).fill}")
        reach = max(grid.columns[-1], 1)
        patch |= {(x, y): stone for x in range(1 - reach, reach) for y in _body_rows(grid)}
    elif mark and mark.symbol:
        patch[0, 0] = (mark.symbol, style)
        frame = frame if mark.name == CURSOR.name else ""  # the symbol says it all
    elif not rules.replacing:
        patch[0, 0] = (empty_patch(grid, point)[0, 0][0], f"bg:{ground} fg:{_WOOD_INK}")
    if frame:
        for y in _body_rows(grid) if reach > 1 else [0]:
            patch[-reach, y], patch[reach, y] = ((side, style) for side in frame)
    return patch


def _body_rows(grid: Grid) -> range:
    if not grid.rules.replacing:
        return range(1)
    return grid.rows if len(grid.rows) < 5 else grid.rows[1:-1]


def _ground(grid: Grid, point: Point, mark: Mark | None) -> str:
    if not grid.rules.replacing:
        return mark.on_wood if mark else WOOD
    return mark.on_slate if mark else _SLATES[0 if grid.ruled else sum(point) % 2]


def _flat(grid: Grid, ground: str) -> Patch:
    style = f"bg:{ground} fg:#808080"
    patch = {(x, y): (" ", style) for x in grid.columns for y in grid.rows}
    if grid.down == 1:
        patch[0, 0] = (grid.theme.either("·", "."), style)
    return patch


def _junction(theme: Theme, column: int, row: int, columns: int, rows: int) -> str:
    joint = _CROSSINGS[(row > 0) + (row == rows - 1)][(column > 0) + (column == columns - 1)]
    return theme.either(joint, "+")


def _ruling(grid: Grid, point: Point) -> Patch:
    theme, rules = grid.theme, grid.rules
    patch: dict[tuple[int, int], str] = {}
    for up, y in enumerate((grid.rows.stop, grid.rows.start - 1)):
        patch |= {(x, y): theme.either("─", "-") for x in grid.columns}
        for right, x in enumerate((grid.columns.start - 1, grid.columns.stop)):
            patch |= {(x, inner): theme.either("│", "|") for inner in grid.rows}
            corner = point.column + right, point.row + up
            patch[x, y] = _junction(theme, *corner, rules.width + 1, rules.height + 1)
    return {offset: (character, _SLATE_RULING) for offset, character in patch.items()}


def _crossing(grid: Grid, point: Point) -> Patch:
    theme, rules = grid.theme, grid.rules
    dotted = not theme.unicode and grid.down == 1  # "+-+-+" would drown the stones
    patch = {(0, 0): "." if dotted else _junction(theme, *point, rules.width, rules.height)}
    if point.column < rules.width - 1 and not dotted:
        patch |= {(x, 0): theme.either("─", "-") for x in range(1, grid.across)}
    if point.row > 0:
        patch |= {(0, y): theme.either("│", "|") for y in range(1, grid.down)}
    faint, dark = (f"bg:{WOOD} fg:{ink}" for ink in (_WOOD_INK, _STAR_INK))
    lines = {offset: (character, dark if dotted else faint) for offset, character in patch.items()}
    star = "+" if dotted else theme.either("╋", "#")
    return lines | {(0, 0): (star, dark)} if point in _stars(rules) else lines


@lru_cache(maxsize=8)
def _stars(rules: Rules) -> frozenset[Point]:
    return frozenset(star_points(rules))


def _disc(grid: Grid, fill: str, ground: str) -> Patch:
    """A round stone, to an eighth of a character's height."""
    solid = (" ", f"bg:{fill}")
    if grid.down == 2:
        side = f"bg:{ground} fg:{fill}"
        return {(-1, 0): ("▐", side), (1, 0): ("▌", side)}
    radius = grid.across // 2 - 0.5  # in character widths
    patch = {}
    for x in range(-int(radius), int(radius) + 1):
        # A little flatter at the top than a circle, or its middle column would stand out.
        half_height = round(4 * (radius - 0.2) * (1 - (abs(x) / radius) ** 3) ** 0.5)
        for y in grid.rows:
            covered = min(half_height - 8 * abs(y) + 4, 8)
            if covered == 8 or y == 0:
                patch[x, y] = solid
            elif covered > 0 and y < 0:
                patch[x, y] = (_EIGHTHS[covered], f"bg:{ground} fg:{fill}")
            elif covered > 0:
                patch[x, y] = (_EIGHTHS[8 - covered], f"bg:{fill} fg:{ground}")
    return patch
