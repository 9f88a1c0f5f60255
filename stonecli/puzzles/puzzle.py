"""A position in which the player to move, the solver, forces a win."""

from hashlib import sha256
from typing import NamedTuple

from stonecli.rules.game import Game
from stonecli.rules.position_text import write_position
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules

KEY_LENGTH = 12


class Puzzle(NamedTuple):
    """The solver wins in `win_in` turns of their own, and cannot force a win in fewer."""

    rules: Rules
    position: Setup
    win_in: int
    solution: tuple[Turn, ...]  # both sides' turns to the end, against the longest defence
    lesson: str = ""  # shown before solving
    origin: str = ""

    def game(self) -> Game:
        """A new game at the puzzle's position."""
        return Game(self.rules, self.position)

    @property
    def key(self) -> str:
        """The name under which it is remembered as solved. A change here loses all progress."""
        position = write_position(self.rules.with_usual_names(), self.position)
        return sha256(f"{self.rules.id} {position}".encode()).hexdigest()[:KEY_LENGTH]
