"""The puzzles that come with the program: a file for each game, and a line for each puzzle."""

from pathlib import Path

from stonecli.puzzles.puzzle import Puzzle
from stonecli.rules.position_text import read_position, write_position
from stonecli.rules.variants import GAMES, Rules

SHIPPED_GAMES = ("five-stones", "dragon-stones")
HEADING = "# win in | position | solution | origin | lesson"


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
