"""A board on the screen: draws a Scene as large as fits, and says which point a click is on."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.terminal.canvas import Area, Canvas, Cell
from stonecli.terminal.grids import Grid, empty_patch, grids, patch_of
from stonecli.terminal.marks import Mark, marks_of
from stonecli.terminal.theme import ACCENT, FAINT, WOOD, Theme

_NUMBERS = 3  # columns left of the board; the letters take one row below it


class BoardView:
    """A board at its place. `area` includes the coordinates."""

    def __init__(self, grid: Grid, x: int = 0, y: int = 0) -> None:
        self.grid = grid
        rules = grid.rules
        if rules.replacing:
            self._margin = (grid.ruled - grid.columns.start, grid.ruled - grid.rows.start)
            width = rules.width * grid.across + (grid.ruled or grid.across == 2)
            height = rules.height * grid.down + grid.ruled
        else:
            self._margin = (grid.across // 2, grid.down // 2)
            width = rules.width * grid.across + 1
            height = rules.height * grid.down + grid.down // 2
        self.surface = Area(x + _NUMBERS, y, width, height)
        self.area = Area(x, y, width + _NUMBERS, height + 1)

    @classmethod
    def fitting(cls, rules: Rules, theme: Theme, width: int, height: int) -> "BoardView | None":
        """The largest board that fits in so many characters, at the top left."""
        views = (cls(grid) for grid in grids(rules, theme))
        return next((v for v in views if v.area.width <= width and v.area.height <= height), None)

    @classmethod
    def smallest(cls, rules: Rules, theme: Theme) -> "BoardView":
        return cls(grids(rules, theme)[-1])

    def moved(self, x: int, y: int) -> "BoardView":
        return BoardView(self.grid, x, y)

    def place_of(self, point: Point) -> tuple[int, int]:
        """The column and row of the screen where a point's glyph stands."""
        grid = self.grid
        return (
            self.surface.x + self._margin[0] + point.column * grid.across,
            self.surface.y + self._margin[1] + (grid.rules.height - 1 - point.row) * grid.down,
        )

    def point_at(self, x: int, y: int) -> Point | None:
        """None off the board, and on a line between two cells."""
        grid = self.grid
        left, top = self.place_of(Point(0, grid.rules.height - 1))
        # A glyph often spills to the right, so the gap on that side belongs to it.
        start = grid.columns.start + (grid.across % 2 == 0 and not grid.ruled)
        column, across = divmod(x - left - start, grid.across)
        row, down = divmod(y - top - grid.rows.start, grid.down)
        point = Point(column, grid.rules.height - 1 - row)
        inside = across < len(grid.columns) and down < len(grid.rows)
        return point if inside and grid.rules.contains(point) else None

    def draw(
        self,
        canvas: Canvas,
        scene: Scene,
        marks: Mapping[Point, Mark] | None = None,
        on_click: Callable[[Point], object] | None = None,
        focus: Point | None = None,
    ) -> None:
        """`marks` go over the scene's own. The coordinates of `focus` are lit."""
        grid = self.grid
        for y, row in _empty_rows(grid, self.area.x, self.area.y).items():
            canvas.rows[y].update(row)
        shown = marks_of(scene) | dict(marks or {})
        plain = [point for point in scene.stones if point not in shown]
        # Frames reach into the gaps between points, so they are drawn last.
        for point in (*plain, *filter(grid.rules.contains, shown)):
            x, y = self.place_of(point)
            patch = patch_of(grid, point, scene.stones.get(point, 0), shown.get(point))
            for (across, down), cell in patch.items():
                canvas.rows[y + down][x + across] = cell
        if focus:
            self._label(canvas, focus, f"{ACCENT} underline")
        if on_click:
            canvas.clicks.append(
                (self.surface, lambda x, y: (point := self.point_at(x, y)) and on_click(point))
            )

    def _label(self, canvas: Canvas, point: Point, style: str) -> None:
        name = self.grid.rules.spell(point)
        x, y = self.place_of(point)
        canvas.put(x, self.surface.bottom, name[0], style)
        canvas.put(self.surface.x - len(name), y, name[1:], style)


@lru_cache(maxsize=4)
def _empty_rows(grid: Grid, left: int, top: int) -> dict[int, dict[int, Cell]]:
    view = BoardView(grid, left, top)
    canvas = Canvas(view.area.right, view.area.bottom)
    if not grid.rules.replacing:
        canvas.fill(view.surface, f"bg:{WOOD}")
    for point in grid.rules.points():
        x, y = view.place_of(point)
        for (across, down), cell in empty_patch(grid, point).items():
            canvas.rows[y + down][x + across] = cell
        if 0 in point:
            view._label(canvas, point, FAINT)
    return {y: row for y, row in enumerate(canvas.rows) if row}
