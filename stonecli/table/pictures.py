"""Writes a position to a file as a picture, or the game so far as an animation."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from stonecli import limits
from stonecli.draw.figure import Figure, draw_figure, numbered
from stonecli.draw.svg import Drawing
from stonecli.output.guard import CannotWrite, Destination
from stonecli.table import wording
from stonecli.table.commands import ActionRefused
from stonecli.table.record_tree import RecordTree
from stonecli.table.saving.files import require_unused

SUFFIXES = (".svg", ".png", ".gif")

_LAST_FRAME_MILLISECONDS = 4_000


def is_picture(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def save_picture(tree: RecordTree, path: Path) -> str:
    """Draws the position in a new file, for someone at the table. Returns what to tell them."""
    if not is_picture(path):
        raise ActionRefused("a picture's name ends in .svg, .png or .gif")
    require_unused(path)
    try:
        missing = write_picture(tree, Destination(str(path), inputs=()))
    except CannotWrite as refusal:
        raise ActionRefused(str(refusal)) from None
    return f"Drew {path}. {missing_characters(missing)}" if missing else f"Drew {path}"


def missing_characters(missing: str) -> str:
    return f"No font here has {missing[:20]}, so the picture shows boxes; .svg keeps any text."


def write_picture(
    tree: RecordTree, destination: Destination, numbers: bool = False, speed: float = 1
) -> str:
    """Draws the tree's position in the format that the destination's ending names.

    `numbers` numbers the stones by turn, and `speed` is an animation's turns a second. Returns the
    characters that are drawn as boxes because no font has them. Raises ActionRefused if the
    picture cannot be made, and CannotWrite if it cannot be written.
    """
    suffix = Path(destination.path or "").suffix.lower()
    drawing = draw_figure(_figure(tree, numbers)._replace(status=_status(tree)))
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

    if suffix == ".gif" and tree.turn > limits.ANIMATED_TURNS:
        raise ActionRefused(
            f"an animation holds at most {limits.ANIMATED_TURNS:,} turns, "
            f"and this has {tree.turn:,}: "
            "stop it earlier with --turn, or draw a position as .svg or .png"
        )
    with destination.open() as stream:
        if suffix == ".png":
            raster.write_png(drawing, stream)
        else:
            pause = round(1000 / speed)
            milliseconds = [pause] * tree.turn + [max(pause, _LAST_FRAME_MILLISECONDS)]
            raster.write_gif(_frames(tree, drawing, numbers), milliseconds, drawing, stream)
    unusual = sorted(character for character in set(drawing.svg) if not character.isascii())
    return "".join(character for character in unusual if not raster.can_draw(character))


def _frames(tree: RecordTree, last: Drawing, numbers: bool) -> Iterator[Drawing]:
    """Each position up to the tree's. The last has the most text, and so sets their height."""
    walker = tree.twin()
    for node in tree.path[:-1]:
        walker.go(node)
        yield draw_figure(_figure(walker, numbers), least_height=last.height)
    yield last


def _figure(tree: RecordTree, numbers: bool) -> Figure:
    figure = Figure(
        tree.scene,
        names=tree.source.players,
        event=wording.occasion(tree.source.tag),
        caption=f"Turn {tree.turn}: {tree.last_turn}",
    )
    if tree.rules.capture_goal:
        captures = [str(wording.captures(tree.rules, stones)) for stones in tree.game.captured]
        figure = figure._replace(captures=captures)
    return numbered(figure, tree.game.history) if numbers else figure


def _status(tree: RecordTree) -> str:
    """What is wrong with the record here, or else how the game ended, or else who is to move."""
    if faults := tree.faults:
        return wording.unquoted(wording.fault_text(faults[0]))
    if tree.game.outcome or (tree.at_end and tree.verdict.record.claimed):
        return tree.ending
    return f"{tree.rules.colour(tree.game.to_move)} to move."
