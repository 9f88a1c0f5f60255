"""Every command's peak memory at a usual input and at ten times that, beside Python's own.

    python bench/memory.py [--folder DIR] [--only WORD]

Needs this package installed with its compiled core. It fails if any peak is over MOST_MEGABYTES.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from inputs import DEFAULT_FOLDER, BenchInputs

import stonecli

MOST_MEGABYTES = 200
PYTHON = [sys.executable, "-P"]
STONES = [*PYTHON, "-m", "stonecli"]
PEER = "import click, pyparsing"
# A child's peak starts at the size of its parent, so a small process is put between.
METER = (
    "import resource, subprocess, sys;"
    "code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Case(NamedTuple):
    """A command, in which N stands for the size of its input and FILE for the input itself."""

    command: str
    usual: int
    unit: str
    file: Callable[[int], Path] | None = None
    typed: Callable[[int], str] = lambda size: ""


def cases(inputs: BenchInputs) -> list[Case]:
    def real(games: int) -> Path:
        return inputs.real(games).path

    def gzipped(games: int) -> Path:
        return inputs.gzipped(inputs.real(games))

    def mistyped(games: int) -> Path:
        return inputs.mistyped(games).path

    def long_game(turns: int) -> Path:
        path = inputs.folder / f"one-game-{turns}.txt"
        path.write_text(f'[Game "Gomoku"]\n{quiet_turns(turns)}')
        return path

    return [
        Case("verify FILE", 100_000, "games", real),
        Case("verify FILE", 100_000, "games in gzip", gzipped),
        Case("verify FILE --format json --board", 100_000, "games", real),
        Case("verify FILE --format junit", 1_000, "mistyped games", mistyped),
        Case("stats FILE", 100_000, "games", real),
        Case("find FILE --valid -o found.txt", 100_000, "games", real),
        Case("convert FILE --to stones -o games.txt", 20_000, "games", real),
        Case("convert FILE --to sgf -o games.sgf", 1_000, "games", real),
        Case("replay FILE --index N --all", 1_000, "games", real),
        Case("replay FILE -o game.gif", 30, "turns", long_game),
        Case("play gomoku --plain", 30, "turns", typed=quiet_turns),
        Case("analyze FILE --turn 4", 10, "games", real),
        Case("analyze FILE --turn 4 --time N", 2, "seconds", lambda _: real(2)),
        Case("analyze FILE --review", 1, "game", real),
        Case("match 3 3 --games N", 10, "games"),
        Case("engine --game pente", 10, "moves", typed=first_replies),
    ]


def quiet_turns(turns: int) -> str:
    """Up to 360 turns of Gomoku, one a line, that make no five."""
    points = stonecli.new_game("gomoku").rules.points()
    first = [point for point in points if (point.column // 2 + point.row) % 2]
    second = [point for point in points if point not in first]
    in_turn = [point for pair in zip(first, second, strict=False) for point in pair]
    return "".join(f"{point}\n" for point in in_turn[:turns])


def first_replies(moves: int) -> str:
    return "clear_board\nplay black K10\ngenmove white\n" * moves


def peak_megabytes(command: list[str], typed: str = "") -> float:
    """The peak of the largest of a command's processes. It runs in a folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        finished = subprocess.run(
            [*PYTHON, "-S", "-c", METER, *command],
            input=typed,
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | {"STONES_DATA_DIR": folder},
        )
    code, kilobytes = map(int, finished.stdout.split())
    if code not in (0, 1) or "Traceback" in finished.stderr:
        raise SystemExit(f"{command} failed: {finished.stderr}")
    return kilobytes / 1024


def measure(case: Case, size: int) -> float:
    values = {"N": size, "FILE": case.file and case.file(size)}
    arguments = [str(values.get(word, word)) for word in case.command.split()]
    return peak_megabytes([*STONES, *arguments], case.typed(size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--only", default="", metavar="WORD", help="commands that have this word")
    chosen = parser.parse_args()
    subprocess.run([*STONES, "--version"], check=True)
    peer, worst = peak_megabytes([*PYTHON, "-c", PEER]), 0.0
    print(f"`{PEER}`: {peer:.0f} MB\n")
    print("| command | usual input | peak | at ten times that | to the peer |\n" + "|---" * 5 + "|")
    for case in cases(BenchInputs(chosen.folder.resolve())):
        if chosen.only in case.command:
            usual, tenfold = measure(case, case.usual), measure(case, 10 * case.usual)
            figures = f"{usual:.0f} MB | {tenfold:.0f} MB | {tenfold / peer:.1f}x"
            print(f"| `{case.command}` | {case.usual:,} {case.unit} | {figures} |", flush=True)
            worst = max(worst, usual, tenfold)
    if worst > MOST_MEGABYTES:
        raise SystemExit(f"a command took more than {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
