"""How fast `stones verify` is, as ratios to peers measured in the same run.

    python bench/verify.py [--games 1000000] [--runs 5] [--folder DIR]

Needs this package installed with its compiled core, python-chess, md5sum and pgn-extract. Every
time is a whole process, and the best of its runs; the commands of one group take turns.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from inputs import Inputs

import stonecli

PYTHON = [sys.executable, "-P"]
VERIFY = [*PYTHON, "-c", "from stonecli.cli import main; main()", "verify"]
READ_CHESS = "import sys, chess.pgn as p\nf = open(sys.argv[1])\nwhile p.read_game(f): pass"

Command = list[str | Path]


def best_seconds(runs: int, *commands: Command) -> list[float]:
    best = [float("inf")] * len(commands)
    for _ in range(runs):
        for index, command in enumerate(commands):
            started = time.perf_counter()
            finished = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            best[index] = min(best[index], time.perf_counter() - started)
            if finished.returncode > 1 or finished.stderr:
                raise SystemExit(f"{command} failed: {finished.stderr.decode()}")
    return best


def peak_megabytes(command: Command) -> float:
    """Through a small process, since a child's peak starts at the size of its parent."""
    program = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([*PYTHON, "-S", "-c", program, *command])) / 1024


def row(what: str, value: float, target: str, detail: str = "", unit: str = "x") -> None:
    bound = float(target.split()[1])
    met = value >= bound if target.startswith(">=") else value <= bound
    shown = f"{value:,.{2 if value < 100 else 0}f}{unit}"
    print(
        f"| {what} | {shown} | {target}{unit}{'' if met else ', MISSED'} | {detail} |", flush=True
    )


def uncompiled_verify(folder: Path) -> Command:
    copy = folder / "uncompiled"
    shutil.rmtree(copy, ignore_errors=True)
    ignored = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(stonecli.__file__).parent, copy / "stonecli", ignore=ignored)
    compileall.compile_dir(copy, quiet=1)
    return ["env", f"PYTHONPATH={copy}", *VERIFY]


def batches(inputs: Inputs, games: int, runs: int) -> None:
    extract = shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games")
    if not extract:
        raise SystemExit("pgn-extract is not installed")
    chess, few_chess = inputs.chess(games // 50), inputs.chess(games // 500)
    uncompiled = uncompiled_verify(inputs.folder)
    for name, make in (("real games", inputs.real), ("Five Stones", inputs.five_stones)):
        batch, few = make(games), make(games // 20)
        peer, md5, one, json, two, python_chess, plain = best_seconds(
            runs,
            [extract, "-r", "-s", "--quiet", chess.path],
            ["md5sum", batch.path],
            [*VERIFY, "--jobs", "1", batch.path],
            [*VERIFY, "--jobs", "1", "--format", "json", batch.path],
            [*VERIFY, "--jobs", "2", batch.path],
            [*PYTHON, "-c", READ_CHESS, few_chess.path],
            [*uncompiled, "--jobs", "1", few.path],
        )
        for label, peer_name, ours, theirs in (
            ("compiled", "pgn-extract", batch.moves / one, chess.moves / peer),
            ("uncompiled", "python-chess", few.moves / plain, few_chess.moves / python_chess),
        ):
            rates = f"{ours / 1e6:.3g} and {theirs / 1e6:.3g} million moves/s"
            row(f"{name}, {label}: rate to {peer_name}", ours / theirs, ">= 10", rates)
        row(f"{name}: time to md5sum", one / md5, "<= 5", f"{one:.2f} s and {md5:.2f} s")
        row(f"{name}: JSON's time to the summary's", json / one, "<= 3", f"{json:.2f} s")
        row(f"{name}: two cores' rate to one's", one / two, ">= 1.7", f"{two:.2f} s")


def single_files(inputs: Inputs, runs: int) -> None:
    annotated = Path(__file__).resolve().parents[1] / "games" / "dragon-stones-line.txt"
    archive = inputs.zipped(5000)
    for what, path, peer, target in (
        ("one plain game", inputs.real(1).path, ["-c", "import click"], "<= 1.4"),
        ("one annotated game", annotated, ["-c", "import click, pyparsing"], "<= 1.3"),
        ("a zip of 5,000 games", archive, ["-m", "zipfile", "-t", archive], "<= 1.5"),
    ):
        ours, theirs = best_seconds(runs * 6, [*VERIFY, path], [*PYTHON, *peer])
        times = f"{ours * 1000:.0f} ms and {theirs * 1000:.0f} ms"
        name = peer[1] if peer[0] == "-c" else "python -m zipfile -t"
        row(f"{what}: time to `{name}`", ours / theirs, target, times)


def memory(inputs: Inputs, games: int) -> None:
    large, small = inputs.real(games), inputs.real(games // 10)
    for what, paths in (
        ("plain", (large.path, small.path)),
        ("gzip", (inputs.gzipped(large), inputs.gzipped(small))),
    ):
        peak, smaller = (peak_megabytes([*VERIFY, path]) for path in paths)
        detail = f"{smaller:.1f} MB at {small.games:,} games"
        row(f"peak memory, {large.games:,} games, {what}", peak, "<= 60", detail, " MB")


def invalid_games(inputs: Inputs, runs: int) -> None:
    for what, make in (("illegal", inputs.illegal), ("mistyped", inputs.mistyped)):
        large, small = make(20_000), make(5_000)
        commands = ([*VERIFY, "--jobs", "1", batch.path] for batch in (large, small))
        long, short = best_seconds(min(runs, 2), *commands)
        detail = f"{small.games / short:,.0f} at a quarter of the size"
        row(f"every game {what}, one core", large.games / long, ">= 2000", detail, " games/s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "stones-bench"))
    arguments = parser.parse_args()
    if b"(compiled)" not in subprocess.check_output([*VERIFY[:-1], "--version"]):
        raise SystemExit("this installation is not compiled")
    inputs = Inputs(arguments.folder)
    print("| what | measured | target | from |\n|---|---|---|---|")
    batches(inputs, arguments.games, arguments.runs)
    single_files(inputs, arguments.runs)
    memory(inputs, arguments.games)
    invalid_games(inputs, arguments.runs)


if __name__ == "__main__":
    main()
