"""Writes the replay's position to a file as a picture, or the game so far as an animation."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from stonecli import limits
from stonecli.draw.figure import Figure, draw_figure, numbered
from stonecli.draw.svg import Drawing
from stonecli.output.guard import Destination
from stonecli.replay import wording
from stonecli.replay.cursor import Cursor
from stonecli.terminal.captures import captures
from stonecli.terminal.notices import ActionRefused

SUFFIXES = (".svg", ".png", ".gif")

_LAST_FRAME_MILLISECONDS = 4_000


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
    turns = cursor.turn
    for turn in range(turns):
        cursor.go_to(turn)
        yield draw_figure(_figure(cursor, numbers), least_height=last.height)
    cursor.go_to(turns)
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
        return wording.fault_text(faults[0])
    if cursor.game.outcome or (cursor.at_end and cursor.record.claimed):
        return wording.ending(cursor)
    return f"{cursor.rules.colour(cursor.game.to_move)} to move."
