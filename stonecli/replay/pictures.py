"""Writes the replay's position to a file as a picture, or the game so far as an animation."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from stonecli import limits
from stonecli.draw.figure import Figure, draw_figure, numbered
from stonecli.draw.svg import Drawing
from stonecli.output.guard import CannotWrite, Destination
from stonecli.replay import wording
from stonecli.replay.cursor import Cursor
from stonecli.saving.files import require_unused
from stonecli.terminal.captures import captures
from stonecli.terminal.notices import ActionRefused

SUFFIXES = (".svg", ".png", ".gif")

_LAST_FRAME_MILLISECONDS = 4_000


def is_picture(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def save_picture(cursor: Cursor, path: Path) -> str:
    """Draws the position in a new file, for someone at the table. Returns what to tell them."""
    if not is_picture(path):
        raise ActionRefused("a picture's name ends in .svg, .png or .gif")
    require_unused(path)
    try:
        missing = write_picture(cursor, Destination(str(path), inputs=()))
    except CannotWrite as refusal:
        raise ActionRefused(str(refusal)) from None
    return f"Drew {path}. {missing_characters(missing)}" if missing else f"Drew {path}"


def missing_characters(missing: str) -> str:
    return f"No font here has {missing[:20]}, so the picture shows boxes; .svg keeps any text."


def write_picture(
    cursor: Cursor, destination: Destination, numbers: bool = False, speed: float = 1
) -> str:
    """Draws the cursor's position in the format that the destination's ending names.

    `numbers` numbers the stones by turn, and `speed` is an animation's turns a second. Returns the
    characters that are drawn as boxes because no font has them. Raises ActionRefused if the
    picture cannot be made, and CannotWrite if it cannot be written.
    """
    suffix = Path(destination.path or "").suffix.lower()
    drawing = draw_figure(_figure(cursor, numbers)._replace(status=_status(cursor)))
    if suffix == ".svg":
        with destination.open() as stream:
            stream.write(drawing.svg.encode())
        return ""

    if not (find_spec("resvg_py") and find_spec("PIL")):
        raise ActionRefused(
            f"a {suffix} picture needs two more libraries: pip install resvg-py pillow. "
            "An .svg picture needs nothing more"
        )
    from stonecli.draw import raster

    if suffix == ".gif" and cursor.turn > limits.ANIMATED_TURNS:
        raise ActionRefused(
            f"an animation holds at most {limits.ANIMATED_TURNS:,} turns, "
            f"and this has {cursor.turn:,}: "
            "stop it earlier with --turn, or draw a position as .svg or .png"
        )
    with destination.open() as stream:
        if suffix == ".png":
            raster.write_png(drawing, stream)
        else:
            pause = round(1000 / speed)
            milliseconds = [pause] * cursor.turn + [max(pause, _LAST_FRAME_MILLISECONDS)]
            raster.write_gif(_frames(cursor, drawing, numbers), milliseconds, drawing, stream)
    unusual = sorted(character for character in set(drawing.svg) if not character.isascii())
    return "".join(character for character in unusual if not raster.can_draw(character))


def _frames(cursor: Cursor, last: Drawing, numbers: bool) -> Iterator[Drawing]:
    """Each position up to the cursor's. The last has the most text, and so sets their height."""
    # A cursor of its own, on this line as a whole game: going back would leave a variation.
    walker = Cursor(cursor.line.verdict)
    for turn in range(cursor.turn):
        walker.go_to(turn)
        figure = _figure(walker, numbers)._replace(event=wording.occasion(cursor.record))
        yield draw_figure(figure, least_height=last.height)
    yield last


def _figure(cursor: Cursor, numbers: bool) -> Figure:
    figure = Figure(
        cursor.scene,
        names=cursor.record.players,
        event=wording.occasion(cursor.record),
        caption=f"Turn {cursor.turn}: {wording.last_turn(cursor)}",
    )
    if cursor.rules.capture_goal:
        figure = figure._replace(captures=[str(captures(cursor.game, player)) for player in (1, 2)])
    return numbered(figure, cursor.game.history) if numbers else figure


def _status(cursor: Cursor) -> str:
    """What is wrong with the record here, or else how the game ended, or else who is to move."""
    if faults := wording.faults(cursor):
        return wording.unquoted(wording.fault_text(faults[0]))
    if cursor.game.outcome or (cursor.at_end and cursor.record.claimed):
        return wording.ending(cursor)
    return f"{cursor.rules.colour(cursor.game.to_move)} to move."
