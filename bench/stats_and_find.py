"""Times `stones stats` and `stones find` beside `stones verify`, on the same input.

Run it with the compiled package:

    python bench/stats_and_find.py [--games 1000000] [--jobs 2]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from inputs import DEFAULT_FOLDER, BenchInputs

STATS = [
    ["stats"],
    ["stats", "--standings"],
    ["stats", "--standings", "--format", "csv"],
    ["stats", "--duplicates"],
    ["stats", "--standings", "--duplicates", "--format", "json"],
]
PENTE = [
    ["find"],
    ["find", "--player", "player159", "--result", "win", "--since", "2013"],
    ["find", "--as", "dragon-stones"],
    ["find", "--position", "K10 L9 N10"],
    ["find", "--position", "K10 O9 K14 N11 H14 N8 J14 L14 P10 M7 F14 G14 H12 N9 N10 M9 N7 N9"],
    ["find", "--position", "K10", "--next"],
]
FIVE_STONES = [["find"], ["find", "--position", "c3+d4 a1+f6 xa1"], ["find", "--next"]]


class Cost(NamedTuple):
    """What one run took, in seconds and megabytes."""

    cpu: float
    wall: float
    megabytes: float


def run(arguments: list[str]) -> Cost:
    """The CPU time counts the command's own processes too; the memory is the largest one's."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        command = [sys.executable, "-P", "-m", "stonecli", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        if process.returncode not in (0, 1) or b"Traceback" in errors.read():
            raise SystemExit(f"stones {' '.join(arguments)} failed")
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def compare(path: Path, commands: list[list[str]], jobs: int, runs: int) -> None:
    """Prints each command's best of some runs, taken in turns, and its ratio to verify's."""
    commands = [["verify"], *commands]
    rounds = [[run([*each, str(path), f"-j{jobs}"]) for each in commands] for _ in range(runs)]
    costs = [Cost(*map(min, zip(*tries, strict=True))) for tries in zip(*rounds, strict=True)]
    print(f"\n{path.name}, --jobs {jobs}\n   CPU s  ratio   wall s  ratio     MB")
    for command, (cpu, wall, megabytes) in zip(commands, costs, strict=True):
        times = f"{cpu:8.2f} {cpu / costs[0].cpu:5.2f}x {wall:8.2f} {wall / costs[0].wall:5.2f}x"
        print(f"{times} {megabytes:6.0f}  {' '.join(command)[:60]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--only", default="real,annotated,five-stones,different,zip,mistyped")
    chosen = parser.parse_args()
    inputs = BenchInputs(chosen.folder)
    cases = {
        "real": (lambda: inputs.real(chosen.games).path, STATS + PENTE),
        "annotated": (lambda: inputs.annotated(chosen.games).path, [STATS[0], *PENTE[::3]]),
        "five-stones": (lambda: inputs.five_stones(chosen.games).path, STATS + FIVE_STONES),
        "different": (lambda: inputs.all_different(chosen.games), STATS),
        "zip": (lambda: inputs.zipped(5000), [STATS[-1], PENTE[0]]),
        "mistyped": (lambda: inputs.mistyped(2000).path, [STATS[0], PENTE[0]]),
    }
    subprocess.run([sys.executable, "-P", "-m", "stonecli", "--version"], check=True)
    for name in chosen.only.split(","):
        build, commands = cases[name]
        # Built in another process, since a child's peak memory starts from its parent's.
        if (builder := os.fork()) == 0:
            build()
            os._exit(0)
        os.waitpid(builder, 0)
        compare(build(), commands, chosen.jobs, chosen.runs)


if __name__ == "__main__":
    main()
