"""Red's forced win in Five Stones: a small book for the hard turns, and a proof for the rest."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from threading import Event

from stonecli.engine.moves import turn_of
from stonecli.engine.scale import FULL_BREADTH, UNPROVED
from stonecli.engine.thinking import Thinker
from stonecli.rules.game import Game
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import FIVE_STONES

WIN_IN = 8
BOOK = Path(__file__).with_name("five-stones-book.txt")
UNBOOKED_NODES = 1_000_000  # a second or third turn that needs more is in the book
MOST_NODES = 12_000_000

Line = tuple[Turn, ...]
Symmetry = Callable[[Point], Point]


def _symmetry(across: bool, down: bool, transposed: bool) -> Symmetry:
    def image(point: Point) -> Point:
        column = FIVE_STONES.width - 1 - point.column if across else point.column
        row = FIVE_STONES.height - 1 - point.row if down else point.row
        return Point(row, column) if transposed else Point(column, row)

    return image


SYMMETRIES = [_symmetry(bool(bits & 1), bool(bits & 2), bool(bits & 4)) for bits in range(8)]


def mirrored(turn: Turn, symmetry: Symmetry) -> Turn:
    return Turn(tuple(sorted(map(symmetry, turn.points))), turn.replaces)


def standard_form(turns: Sequence[Turn]) -> tuple[Line, Symmetry]:
    """The first of the game's eight images, and the symmetry that gives it."""
    images = ((tuple(mirrored(turn, each) for turn in turns), each) for each in SYMMETRIES)
    return min(images, key=lambda image: image[0])


def read_line(text: str) -> Line:
    return tuple(
        Turn(tuple(map(Point.named, word.removeprefix("x").split("+"))), word.startswith("x"))
        for word in text.split()
    )


@cache
def book() -> Mapping[Line, Turn]:
    texts = BOOK.read_text(encoding="ascii").splitlines()
    lines = [read_line(text) for text in texts if not text.startswith("#")]
    return {line[:-1]: line[-1] for line in lines}


def game_after(line: Line, repetition: bool = False) -> Game:
    game = Game(FIVE_STONES._replace(repetition=repetition))
    for turn in line:
        game.play(turn)
    return game


def search_win(thinker: Thinker, turns: int, nodes: int) -> Turn | None:
    """A turn that wins within so many. Knowing the length saves looking for longer wins."""
    search = thinker.search
    search.allow(nodes)
    for breadth in (0, 1, 2, 3, FULL_BREADTH):
        if search.win_within(turns, breadth) != UNPROVED:
            return turn_of(search.best)
    return None


def turns_left(game: Game) -> int:
    return WIN_IN - len(game.history) // 2


def _on_the_way(game: Game) -> bool:
    """Whether Red is to move in time, under the solved rules, having begun as the book does."""
    solved = game.rules._replace(repetition=False) == FIVE_STONES
    if not solved or game.to_move != 1 or turns_left(game) < 1:
        return False
    return not game.history or standard_form([game.history[0].turn])[0] == (book()[()],)


def _restored(turn: Turn, symmetry: Symmetry) -> Turn:
    return mirrored(turn, {symmetry(point): point for point in FIVE_STONES.points()}.__getitem__)


def booked_turn(game: Game) -> Turn | None:
    if not _on_the_way(game):
        return None
    line, symmetry = standard_form([played.turn for played in game.history])
    turn = book().get(line)
    return turn and _restored(turn, symmetry)


def perfect_turn(game: Game, seed: int, seconds: float, stop: Event | None) -> Turn | None:
    """Red's next turn of the win, or None if the game is not on the way to it."""
    if not _on_the_way(game):
        return None
    if turn := booked_turn(game):
        return turn if game.history else mirrored(turn, SYMMETRIES[seed % len(SYMMETRIES)])
    # Searching the standard form repeats, node for node, the search that the book was built round.
    line, symmetry = standard_form([played.turn for played in game.history])
    thinker = Thinker(game_after(line, game.rules.repetition), UNBOOKED_NODES, seconds, stop)
    turn = search_win(thinker, turns_left(game), MOST_NODES)
    return turn and _restored(turn, symmetry)
