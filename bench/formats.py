"""How fast `stones convert` and reading SGF are, as ratios to peers measured in the same run.

    python bench/formats.py [--games 21188] [--runs 3] [--folder DIR] [--baseline PATH-TO-stones]

Needs this package installed with its compiled core, and sgfmill. Every time is the CPU time of a
whole process with one job, and the best of its runs; the commands of one row take turns.
"""

import argparse
import resource
import subprocess
from pathlib import Path

from inputs import DEFAULT_FOLDER, BenchInputs
from verify import ISOLATED, PYTHON, STONES, VERIFY, Arguments, time_ratio

# It only puts each stone on its point: no capture is made, and no rule is checked.
SGFMILL = """
import sys
from sgfmill import boards, common, sgf, sgf_grammar

with open(sys.argv[1], "rb") as stream:
    trees = sgf_grammar.parse_sgf_collection(stream.read())
for tree in trees:
    game = sgf.Sgf_game.from_coarse_game_tree(tree)
    size = game.get_size()
    board = boards.Board(size)
    for node in game.main_sequence_iter():
        colour, point = node.get_raw_move()
        if colour:
            row, column = common.move_from_vertex(point.decode(), size)
            board.board[row][column] = colour
"""


def cpu_seconds(command: Arguments) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    finished = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if finished.returncode > 1 or b"Traceback" in finished.stderr:
        raise SystemExit(f"{command} failed: {finished.stderr.decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(what: str, runs: int, ours: Arguments, theirs: Arguments) -> None:
    rounds = [(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(runs)]
    time_ratio(what, *map(min, zip(*rounds, strict=True)))


def as_sgf(games: Path) -> Path:
    path = games.with_suffix(".sgf")
    if not path.exists():
        convert = [*STONES, "convert", games, "--to", "sgf", "--output", path]
        subprocess.run(convert, check=True, stderr=subprocess.DEVNULL)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, metavar="PATH-TO-stones")
    parser.add_argument("--games", type=int, default=21_188)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER)
    arguments = parser.parse_args()
    if b"(compiled)" not in subprocess.check_output([*STONES, "--version"]):
        raise SystemExit("this installation is not compiled")
    games = BenchInputs(arguments.folder).real(arguments.games).path
    verify_sgf = ["verify", as_sgf(games), "--jobs", "1"]
    commands = {
        f"`convert --to {name}`": ["convert", games, "--to", name, "--jobs", "1"]
        for name in ("stones", "sgf")
    }
    print("| what | measured | from |\n|---|---|---|")
    runs, sgfmill = arguments.runs, [*PYTHON, "-c", SGFMILL, as_sgf(games)]
    compare("`verify` of SGF: time to sgfmill", runs, [*STONES, *verify_sgf], sgfmill)
    for what, command in commands.items():
        verify = [*VERIFY, games, "--jobs", "1"]
        compare(f"{what}: time to `verify`", runs, [*STONES, *command], verify)
    if arguments.baseline:
        for what, command in {**commands, "`verify` of SGF": verify_sgf}.items():
            theirs = [*ISOLATED, arguments.baseline, *command]
            compare(f"{what}: time to the baseline", runs, [*STONES, *command], theirs)


if __name__ == "__main__":
    main()
