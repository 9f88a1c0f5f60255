"""A position in which the player to move forces a win; those shipped; and those solved."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from stonecli.files import atomic_output, locked
from stonecli.rules.game import Game
from stonecli.rules.position_text import read_position, write_position
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Turn
from stonecli.rules.variants import GAMES, Rules

KEY_LENGTH = 12

SHIPPED_GAMES = ("five-stones", "dragon-stones")
HEADING = "# win in | position | solution | origin | lesson"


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


def shipped_puzzles(game_id: str) -> list[Puzzle]:
    """A game's puzzles: its lessons, and then from easy to hard. Most games have none."""
    if game_id not in SHIPPED_GAMES:
        return []
    lines = puzzle_file(game_id).read_text(encoding="utf-8").splitlines()
    return [read_puzzle(line, GAMES[game_id]) for line in lines if not line.startswith("#")]


def puzzle_file(game_id: str) -> Path:
    return Path(__file__).with_name(f"{game_id}.txt")


def read_puzzle(line: str, rules: Rules) -> Puzzle:
    """The puzzle on a line of such a file."""
    win_in, position, solution, origin, lesson = map(str.strip, line.split("|"))
    turns = tuple(map(rules.turn_named, solution.split()))
    return Puzzle(rules, read_position(position, rules), int(win_in), turns, lesson, origin)


def write_puzzle(puzzle: Puzzle) -> str:
    """The line that `read_puzzle` reads."""
    position = write_position(puzzle.rules, puzzle.position)
    solution = " ".join(map(puzzle.rules.spell, puzzle.solution))
    return f"{puzzle.win_in} | {position} | {solution} | {puzzle.origin} | {puzzle.lesson}".rstrip()


class PuzzleProgress:
    """The file is only ever added to, so whatever else it holds, or any damage, stays in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._keys: set[bytes] = set()
        with suppress(OSError):
            self._read()

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.key.encode() in self._keys

    def mark_solved(self, puzzle: Puzzle) -> None:
        """Raises OSError if the file cannot be changed. This object remembers all the same."""
        key = puzzle.key.encode()
        self._keys.add(key)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self.path):
            lines = self._read()  # again, since another process may have added to it
            if key not in lines.split():
                with atomic_output(self.path) as stream:
                    stream.write(lines + key + b"\n")

    def _read(self) -> bytes:
        """Takes in the file's keys, and returns its bytes as whole lines."""
        try:
            lines = self.path.read_bytes()
        except FileNotFoundError:
            return b""
        self._keys.update(lines.split())
        return lines + b"\n" if lines and not lines.endswith(b"\n") else lines
