"""Red's forced win in Five Stones: a small book for the hard turns, and a proof for the rest.

A game and its seven turned or mirrored images are all looked up, and searched, as one of them:
its *standard form*. tools/solve_five_stones.py builds the book.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from threading import Event

from stonecli.engine.levels import is_solved
from stonecli.engine.search.root import RootSearch, turn_of
from stonecli.notation.spelling import turn_named
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.turns import Turn
from stonecli.rules.variants import FIVE_STONES

WIN_IN = 8  # Red's own turns
BOOK = Path(__file__).with_name("five-stones-book.txt")
BOOK_NODES = 1_000_000  # a turn whose proof needs more is in the book
MOST_NODES = 12_000_000
SYMMETRIES = symmetries_of(FIVE_STONES.width, FIVE_STONES.height)

Turns = tuple[Turn, ...]


def perfect_turn(game: Game, seed: int, seconds: float, stop: Event | None) -> Turn | None:
    """Red's next turn of the win, or None if the game has left it or no proof is found in time."""
    if not _follows_the_win(game):
        return None
    if turn := book_turn(game):
        return turn if game.history else image_of(turn, seed % SYMMETRIES.count)
    # Searching the standard form repeats, node for node, the search that the book was built round.
    turns, symmetry = standard_form([played.turn for played in game.history])
    search = RootSearch(game_after(turns, game.rules.repetition), BOOK_NODES, seconds, stop)
    proof = search.find_win_in(turns_left(game), MOST_NODES)
    return image_of(turn_of(proof.move), SYMMETRIES.inverse(symmetry)) if proof else None


def book_turn(game: Game) -> Turn | None:
    """The book's turn for this game, or None if it has none."""
    if not _follows_the_win(game):
        return None
    turns, symmetry = standard_form([played.turn for played in game.history])
    turn = book().get(turns)
    return image_of(turn, SYMMETRIES.inverse(symmetry)) if turn else None


def turns_left(game: Game) -> int:
    """How many of Red's WIN_IN turns remain, when Red is to move."""
    return WIN_IN - len(game.history) // 2


def _follows_the_win(game: Game) -> bool:
    """Whether Red is to move with turns left, under the solved rules, having opened by the book."""
    solved = is_solved(game.rules) and not game.start_position
    if not solved or game.to_move != 1 or turns_left(game) < 1:
        return False
    if not game.history:
        return True
    (first_turn,), _ = standard_form([game.history[0].turn])
    return first_turn == book()[()]


@cache
def book() -> Mapping[Turns, Turn]:
    """Red's turn after each game that the book holds, in standard form."""
    lines = BOOK.read_text(encoding="ascii").splitlines()
    games = [tuple(map(turn_named, line.split())) for line in lines if not line.startswith("#")]
    return {turns[:-1]: turns[-1] for turns in games}


def image_of(turn: Turn, symmetry: int) -> Turn:
    """Where one of the board's SYMMETRIES takes a turn."""
    return turn_of(SYMMETRIES.turn_image(pack_turn(turn), symmetry))


def standard_form(turns: Sequence[Turn]) -> tuple[Turns, int]:
    """The image of a game that sorts first, and the symmetry that gives it."""
    return min(
        (tuple(image_of(turn, symmetry) for turn in turns), symmetry)
        for symmetry in range(SYMMETRIES.count)
    )


def game_after(turns: Turns, repetition: bool = False) -> Game:
    """A game of standard Five Stones in which these turns have been played."""
    game = Game(FIVE_STONES._replace(repetition=repetition))
    for turn in turns:
        game.play(turn)
    return game
