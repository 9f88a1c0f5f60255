"""How fast `stones verify` is, as ratios to peers measured in the same run.

    python bench/verify.py [--games 1000000] [--runs 5] [--folder DIR] [--baseline PATH-TO-stones]

Needs this package installed with its compiled core, python-chess, md5sum and pgn-extract. Every
time is a whole process, and the best of its runs; the commands of one group take turns.
`--baseline` names another installed build, and adds rows that compare this one with it.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from inputs import DEFAULT_FOLDER, BenchInputs

from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import NO_FLAGS
from stonecli.notation.reader import read_record

PYTHON = [sys.executable, "-P"]
STONES = [*PYTHON, "-c", "from stonecli.cli import main; main()"]
VERIFY = [*STONES, "verify"]
# Goes before another build's command. With PYTHONPATH, it could import the build under test.
ISOLATED = ["env", "-u", "PYTHONPATH"]
ANNOTATED_GAME = Path(__file__).resolve().parents[1] / "games" / "dragon-stones-line.txt"
SHORT_RUNS = 6  # as many times more runs, for a command that takes under a second
GRAMMAR_GAMES = 1000
FILES = 20_000
GIF_TURNS = 25
SMALL_BATCH = 21_188  # each real game four times: so few that starting up takes half the time
REPORTS = ("-v", "--format json", "--format json --board", "--format junit")

Arguments = list[str | Path]


def best_seconds(runs: int, *commands: Arguments) -> list[float]:
    best = [float("inf")] * len(commands)
    for _ in range(runs):
        for index, command in enumerate(commands):
            started = time.perf_counter()
            finished = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            best[index] = min(best[index], time.perf_counter() - started)
            if finished.returncode > 1 or finished.stderr:
                raise SystemExit(f"{command} failed: {finished.stderr.decode()}")
    return best


def row(what: str, measured: str, detail: str) -> None:
    print(f"| {what} | {measured} | {detail} |", flush=True)


def time_ratio(what: str, ours: float, theirs: float) -> None:
    if max(ours, theirs) < 0.5:
        times = f"{ours * 1000:.0f} ms and {theirs * 1000:.0f} ms"
    else:
        times = f"{ours:.2f} s and {theirs:.2f} s"
    row(what, f"{ours / theirs:.2f}x", times)


def batches(inputs: BenchInputs, games: int, runs: int) -> None:
    extract = shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games")
    if not extract:
        raise SystemExit("pgn-extract is not installed")
    chess = inputs.chess(games // 50)
    for name, make in (
        ("real games", inputs.real),
        ("annotated", inputs.annotated),
        ("Five Stones", inputs.five_stones),
    ):
        batch = make(games)
        half = shlex.join([*VERIFY, "--jobs", "1", str(make(games // 2).path)])
        peer, md5, one, two, halves = best_seconds(
            runs,
            [extract, "-r", "-s", "--quiet", chess.path],
            ["md5sum", batch.path],
            [*VERIFY, "--jobs", "1", batch.path],
            [*VERIFY, "--jobs", "2", batch.path],
            ["sh", "-c", f"{half} & {half}; wait"],
        )
        ours, theirs = batch.moves / one, chess.moves / peer
        rates = f"{ours / 1e6:.3g} and {theirs / 1e6:.3g} million moves/s"
        row(f"{name}: rate to pgn-extract", f"{ours / theirs:.2f}x", rates)
        time_ratio(f"{name}: time to md5sum", one, md5)
        time_ratio(f"{name}: `--jobs 2` to two processes with half each", two, halves)


def reports(inputs: BenchInputs, games: int, runs: int) -> None:
    summary = [*VERIFY, "--jobs", "1", inputs.real(games).path]
    plain, *others = best_seconds(runs, summary, *([*summary, *flags.split()] for flags in REPORTS))
    for flags, seconds in zip(REPORTS, others, strict=True):
        time_ratio(f"real games: `{flags}` to the summary", seconds, plain)


def single_files(inputs: BenchInputs, runs: int) -> None:
    archive, annotated = inputs.zipped(5000), inputs.annotated(SMALL_BATCH).path
    imports_click = [*PYTHON, "-c", "import click"]
    for what, path, peer in (
        ("one plain game: time to `import click`", inputs.real(1).path, imports_click),
        ("one annotated game: time to `import click`", ANNOTATED_GAME, imports_click),
        (f"{SMALL_BATCH:,} annotated games: time to md5sum", annotated, ["md5sum", annotated]),
        (
            "a zip of 5,000 games: time to `python -m zipfile -t`",
            archive,
            [*PYTHON, "-m", "zipfile", "-t", archive],
        ),
    ):
        time_ratio(what, *best_seconds(runs * SHORT_RUNS, [*VERIFY, "--jobs", "1", path], peer))


def other_commands(inputs: BenchInputs, runs: int) -> None:
    folder, batch = inputs.loose(FILES), inputs.real(FILES).path
    cat = ["find", folder, "-type", "f", "-exec", "cat", "{}", "+"]
    times = best_seconds(runs, [*VERIFY, "--jobs", "1", folder], cat)
    time_ratio(f"a folder of {FILES:,} games: time to `cat`", *times)
    last = [batch, "--index", str(FILES)]
    verify, replay, analyze = best_seconds(
        runs,
        [*VERIFY, "--jobs", "1", batch],
        [*STONES, "replay", *last, "--turn", "4"],
        [*STONES, "analyze", *last, "--turn", "4", "--time", "0.01"],
    )
    time_ratio(f"`replay --index {FILES}`: time to `verify`", replay, verify)
    time_ratio(f"`analyze --index {FILES}`: time to `verify`", analyze, verify)
    times = best_seconds(runs, *([*STONES, *drawing(inputs, kind)] for kind in ("gif", "png")))
    time_ratio(f"a GIF of {GIF_TURNS} turns: time to a PNG of the last", *times)


def drawing(inputs: BenchInputs, kind: str) -> Arguments:
    return ["replay", inputs.of_length(GIF_TURNS), "--output", inputs.folder / f"game.{kind}"]


def grammar(inputs: BenchInputs, runs: int) -> None:
    """Times `read_record` in this process, with no fast path in front and no referee behind."""
    data = inputs.real(GRAMMAR_GAMES).path.read_bytes()
    best = float("inf")
    for _ in range(runs):
        buffer = ReadBuffer.holding(data)
        started = time.perf_counter()
        while read_record(buffer, NO_FLAGS):
            pass
        best = min(best, time.perf_counter() - started)
    detail = f"{GRAMMAR_GAMES:,} real games in {best:.2f} s"
    row("the grammar alone, typed games a second", f"{GRAMMAR_GAMES / best:,.0f}", detail)


def against_baseline(baseline: Path, inputs: BenchInputs, games: int, runs: int) -> None:
    def compare(what: str, runs: int, *arguments: str | Path) -> None:
        theirs = [*ISOLATED, baseline, "verify", *arguments]
        times = best_seconds(runs, ["env", *VERIFY, *arguments], theirs)
        time_ratio(f"{what}: time to the baseline", *times)

    for name, make in (("real games", inputs.real), ("Five Stones", inputs.five_stones)):
        for format_name in ("text", "json"):
            for jobs in ("1", "2"):
                flags = ("--format", format_name, "--jobs", jobs)
                compare(f"{name}, `{' '.join(flags)}`", runs, *flags, make(games).path)
    small = inputs.real(SMALL_BATCH).path
    compare(f"{SMALL_BATCH:,} real games", runs * SHORT_RUNS, "--jobs", "1", small)
    compare("one plain game", runs * SHORT_RUNS, inputs.real(1).path)
    compare("one annotated game", runs * SHORT_RUNS, ANNOTATED_GAME)
    compare("a zip of 5,000 games", runs * SHORT_RUNS, inputs.zipped(5000))
    compare("one typed sheet", runs * SHORT_RUNS, inputs.typed(1).path)
    compare("1,000 typed sheets", runs, "--jobs", "1", inputs.typed(1000).path)
    gifs = ([*command, *drawing(inputs, "gif")] for command in (STONES, [*ISOLATED, baseline]))
    time_ratio(f"a GIF of {GIF_TURNS} turns: time to the baseline", *best_seconds(runs, *gifs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--baseline", type=Path, metavar="PATH-TO-stones")
    arguments = parser.parse_args()
    if b"(compiled)" not in subprocess.check_output([*STONES, "--version"]):
        raise SystemExit("this installation is not compiled")
    inputs = BenchInputs(arguments.folder)
    print("| what | measured | from |\n|---|---|---|")
    batches(inputs, arguments.games, arguments.runs)
    reports(inputs, arguments.games, arguments.runs)
    single_files(inputs, arguments.runs)
    other_commands(inputs, arguments.runs)
    grammar(inputs, arguments.runs)
    if arguments.baseline:
        against_baseline(arguments.baseline, inputs, arguments.games, arguments.runs)


if __name__ == "__main__":
    main()
