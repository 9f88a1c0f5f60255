"""A place in a record as a picture, or the way there as an animation."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from stonecli import limits
from stonecli.draw.figure import Figure, numbered
from stonecli.draw.page import lay_out
from stonecli.draw.shapes import Drawing
from stonecli.draw.svg import svg_text
from stonecli.files import atomic_output
from stonecli.replay import story
from stonecli.replay.cursor import Cursor
from stonecli.terminal.captures import captures
from stonecli.terminal.notices import Refused

SUFFIXES = (".svg", ".png", ".gif")

_LAST_FRAME_MILLISECONDS = 4_000


def write_picture(cursor: Cursor, path: str, numbers: bool = False, speed: float = 1) -> str:
    """Draws the cursor's position in the format that the path's ending names.

    Returns the characters that had to be left as boxes for want of a font.
    """
    suffix = Path(path).suffix.lower()
    last = lay_out(_figure(cursor, numbers)._replace(verdict=_verdict(cursor)))
    if suffix == ".svg":
        with atomic_output(path) as stream:
            stream.write(svg_text(last).encode())
        return ""
    if not find_spec("PIL"):
        raise Refused(
            f"a {suffix} picture needs Pillow: pip install 'stonecli[images]'. "
            "An .svg picture needs nothing more"
        )
    if suffix == ".gif" and cursor.turn > limits.ANIMATED_TURNS:
        raise Refused(
            f"an animation holds at most {limits.ANIMATED_TURNS:,} turns, "
            f"and this has {cursor.turn:,}: "
            "stop it earlier with --turn, or draw a position as .svg or .png"
        )
    from stonecli.draw import gif, raster

    with atomic_output(path) as stream:
        if suffix == ".png":
            raster.write_png(last, stream)
        else:
            gif.write_gif(_frames(cursor, last, numbers, speed), last, stream)
    return raster.undrawable(last)


def _frames(
    cursor: Cursor, last: Drawing, numbers: bool, speed: float
) -> Iterator[tuple[Drawing, int]]:
    """The last frame has the most to say, and so gives every frame its height."""
    milliseconds, turns = round(1000 / speed), cursor.turn
    for turn in range(turns):
        cursor.go_to(turn)
        yield lay_out(_figure(cursor, numbers), last.height), milliseconds
    cursor.go_to(turns)
    yield last, max(milliseconds, _LAST_FRAME_MILLISECONDS)


def _figure(cursor: Cursor, numbers: bool) -> Figure:
    figure = Figure(
        cursor.scene,
        cursor.record.players,
        [str(captures(cursor.game, seat)) for seat in (1, 2) if cursor.rules.capture_goal],
        story.occasion(cursor.record),
        f"Turn {cursor.turn}: {story.last_turn(cursor)}",
    )
    return numbered(figure, cursor.game.history) if numbers else figure


def _verdict(cursor: Cursor) -> str:
    if faults := story.faults(cursor):
        return story.fault_text(faults[0])
    if cursor.game.outcome or (cursor.at_end and cursor.record.claimed):
        return story.ending(cursor)
    return f"{cursor.rules.colour(cursor.game.to_move)} to move."
