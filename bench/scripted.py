"""What the spellings that scripts write cost, against the same games in the plainest spelling.

    python bench/scripted.py [--games 100000] [--runs 3] [--folder DIR] [SPELLING ...]

Needs this package installed with its compiled core. A game's cost is the CPU time of `verify` with
one job, less that of starting up, which is the time for the first few games of the same file.
"""

import argparse
import re
from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from formats import cpu_seconds
from inputs import DEFAULT_FOLDER, BenchInputs
from verify import VERIFY, best_seconds

import stonecli
from stonecli.notation.spelling import POINT
from stonecli.rules.turns import COLUMNS, COLUMNS_WITH_I

FEW_GAMES = 12
OPENING_TURNS = 6
_TO_I = str.maketrans(COLUMNS, COLUMNS_WITH_I[: len(COLUMNS)])


def parts(game: str) -> tuple[str, str]:
    """A real game's tags and its moves."""
    tags, bracket, moves = game.rpartition("]")
    return tags + bracket, moves.strip()


def with_names(game: str, number: int) -> str:
    first, second = re.findall(r'Name "(.*)"', game)
    return f"Game {number}: {first} v {second}\n{game}"


def on_one_line(game: str, number: int) -> str:
    tags, moves = parts(game)
    return f"{' '.join(tags.splitlines())}\n{moves}\n"


def in_columns(game: str, number: int) -> str:
    tags, moves = parts(game)
    return tags + "\n" + re.sub(r"\s*(\d+\.) ", lambda row: f"\n{row[1]:>4}  ", moves) + "\n"


def with_i(game: str, number: int) -> str:
    tags, moves = parts(game)
    return f'{tags}\n[Columns "with I"]\n\n{moves.translate(_TO_I)}\n'


def with_commas(game: str, number: int) -> str:
    tags, moves = parts(game)
    return tags + "\n\n" + re.sub(rf"({POINT})(?=\s+{POINT})", r"\1,", moves) + "\n"


@cache
def from_position(game: str) -> str:
    [record] = stonecli.read(game)
    opening = stonecli.Game(record.rules)
    opening.play_all(record.turns[:OPENING_TURNS])
    rest = stonecli.Game(record.rules, opening.setup())
    rest.play_all(record.turns[OPENING_TURNS:])
    return stonecli.write(rest, players=record.players)


def as_round(game: str, number: int) -> str:
    """Each loser moves first in the next round, so the same person does if the second wins."""
    moves, played = parts(game)[1], (number - 1) % 3 + 1
    return (
        f'[Match "Three Question"]\n[Round "{played}"]\n[Player1 "Ana"]\n[Player2 "Ben"]\n'
        f'[Question "Why {number}?"]\n[Answer "Because."]\n\n{moves}\n'
    )


SPELLINGS: dict[str, Callable[[str, int], str]] = {
    "plain": lambda game, number: game,
    "a title above each game": lambda game, number: f"Game {number}\n{game}",
    "a title with the players' names": with_names,
    "a title with a seed": lambda game, number: f"Self-play, seed {number * 7919}\n{game}",
    "a `#` line above each game": lambda game, number: f"# seed {number * 7919}\n{game}",
    "tags on one line": on_one_line,
    "a game on one line": lambda game, number: " ".join(game.split()),
    "rounds in padded columns": in_columns,
    "lettered with I": with_i,
    "a `Position` tag": lambda game, number: from_position(game),
    "commas between turns": with_commas,
    "Three Question matches": as_round,
}


def sound_games(inputs: BenchInputs) -> list[str]:
    """The real games that can be written in every spelling."""
    games = []
    for game in inputs.real_games:
        [record] = stonecli.read(game.text)
        verdict = stonecli.judge(record)
        is_sound = verdict.valid and not verdict.notes and verdict.turns > OPENING_TURNS + 1
        if is_sound and record.rules.id == "pente" and record.claimed == "0-1":
            games.append(game.text.decode().replace("\r", "").strip() + "\n")
    return games


def written(inputs: BenchInputs, games: list[str], spelling: str, count: int) -> Path:
    def write(path: Path) -> None:
        with path.open("w", encoding="utf-8") as stream:
            for number, game in enumerate(islice(cycle(games), count), 1):
                stream.write(SPELLINGS[spelling](game, number) + "\n")

    return inputs.built(f"{'-'.join(re.findall('[A-Za-z]+', spelling))}-{count}.txt", write)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spellings", nargs="*", default=list(SPELLINGS)[1:])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER)
    arguments = parser.parse_args()
    inputs, runs = BenchInputs(arguments.folder), arguments.runs
    games, costs = sound_games(inputs), {}
    print("| spelling | a game | to plain | `--jobs 2` is faster by |\n|---|---|---|---|")
    for spelling in ["plain", *arguments.spellings]:
        few, many = (written(inputs, games, spelling, n) for n in (FEW_GAMES, arguments.games))
        start, whole = (
            min(cpu_seconds([*VERIFY, "--jobs", "1", path]) for _ in range(runs))
            for path in (few, many)
        )
        cost = costs[spelling] = (whole - start) / (arguments.games - FEW_GAMES)
        one, two = best_seconds(runs, *([*VERIFY, "--jobs", jobs, many] for jobs in "12"))
        ratios = f"{cost / costs['plain']:.1f}x | {one / two:.2f}x"
        print(f"| {spelling} | {cost * 1e6:.1f} µs | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
