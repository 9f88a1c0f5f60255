"""A board on the full screen: draws a Scene, and works out which point a click is on."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point
from stonecli.ui.art.grid import Grid, Tile
from stonecli.ui.art.highlights import Highlight, highlights_of
from stonecli.ui.art.tiles import empty_tile, overlay_tile
from stonecli.ui.canvas import Area, Canvas, StyledChar
from stonecli.ui.theme import ACCENT, FAINT, WOOD

_LETTERS_HEIGHT = 1  # of the column letters, below the board


class BoardView:
    """A board at one scale and place. `area` includes the coordinates, and `surface` does not."""

    def __init__(self, grid: Grid, x: int = 0, y: int = 0) -> None:
        self.grid = grid
        # Room for the first ruling, or for a frame or a margin to match that on the far side.
        left_margin = 1 if grid.tile_width % 2 == 0 else 0
        top_margin = 1 if grid.tile_height > 1 and not grid.has_discs else 0
        width = left_margin + grid.rules.width * grid.tile_width
        height = top_margin + grid.rules.height * grid.tile_height
        numbers_width = len(str(grid.rules.height)) + 1
        self.area = Area(x, y, width + numbers_width, height + _LETTERS_HEIGHT)
        self.surface = Area(x + numbers_width, y, width, height)
        # The middle of the top left point.
        self._left = self.surface.x + left_margin - grid.columns.start
        self._top = y + top_margin - grid.rows.start

    def place_of(self, point: Point) -> tuple[int, int]:
        """The column and row of the screen at the middle of a point."""
        grid = self.grid
        rows_above = grid.rules.height - 1 - point.row
        return (
            self._left + point.column * grid.tile_width,
            self._top + rows_above * grid.tile_height,
        )

    def point_at(self, x: int, y: int) -> Point | None:
        """The point at a place on the screen. None off the board, and on a line between cells."""
        grid = self.grid
        left, top = self._left + grid.columns.start, self._top + grid.rows.start
        column, x_in_tile = divmod(x - left, grid.tile_width)
        rows_above, y_in_tile = divmod(y - top, grid.tile_height)
        point = Point(column, grid.rules.height - 1 - rows_above)
        on_ruling = x_in_tile >= len(grid.columns) or y_in_tile >= len(grid.rows)
        return point if grid.rules.contains(point) and not on_ruling else None

    def draw(
        self,
        canvas: Canvas,
        scene: Scene,
        highlights: Mapping[Point, Highlight] | None = None,
        on_click: Callable[[Point], bool] | None = None,
        focus: Point | None = None,
    ) -> None:
        """Draws the scene, with `highlights` over its own. The coordinates of `focus` are lit."""
        grid = self.grid
        for y, row in _empty_board(grid, self.area.x, self.area.y).items():
            canvas.rows[y].update(row)
        shown = {**highlights_of(scene), **(highlights or {})}
        plain = [point for point in scene.stones if point not in shown]
        # A letter's frame reaches into the next tile, so highlighted points are drawn last.
        for point in (*plain, *filter(grid.rules.contains, shown)):
            tile = overlay_tile(grid, point, scene.stones.get(point), shown.get(point))
            self._draw_tile(canvas, point, tile)
        if focus:
            self._draw_coordinates(canvas, focus, f"{ACCENT} underline")
        if on_click:
            canvas.clicks.append((self.surface, partial(self._click, on_click)))

    def draw_empty(self, canvas: Canvas) -> None:
        rules = self.grid.rules
        if not rules.on_cells:
            canvas.fill(self.surface, f"bg:{WOOD}")
        for point in rules.points():
            self._draw_tile(canvas, point, empty_tile(self.grid, point))
            if point.column == 0 or point.row == 0:
                self._draw_coordinates(canvas, point, FAINT)

    def _draw_tile(self, canvas: Canvas, point: Point, tile: Tile) -> None:
        x, y = self.place_of(point)
        for (across, down), character in tile.items():
            canvas.rows[y + down][x + across] = character

    def _draw_coordinates(self, canvas: Canvas, point: Point, style: str) -> None:
        name = self.grid.rules.spell(point)
        letter, number = name[0], name[1:]
        x, y = self.place_of(point)
        canvas.put(x, self.surface.bottom, letter, style)
        if self.grid.has_lines_between_rows:  # no number can be level with one, so it stands on it
            style += " underline"
        canvas.put(self.surface.x - len(number) - 1, y, f"{number} ", style)

    def _click(self, on_click: Callable[[Point], bool], x: int, y: int) -> bool:
        point = self.point_at(x, y)
        return point is not None and on_click(point)


@lru_cache(maxsize=4)
def _empty_board(grid: Grid, x: int, y: int) -> dict[int, dict[int, StyledChar]]:
    """The rows of the screen that an empty board draws. They are the same in every frame."""
    board = BoardView(grid, x, y)
    canvas = Canvas(board.area.right, board.area.bottom)
    board.draw_empty(canvas)
    return {number: row for number, row in enumerate(canvas.rows) if row}
