"""The command as a process: jobs, pipes, signals and what it imports."""

import gzip
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import pytest

from support import COMMAND, PICTURE, ROOT, SAMPLES, WIN, run, run_process, zipped

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and terminals")

TIMEOUT = 60
PADDING = f'[Event "{"x" * 3000}"]\n'
TAGGED = f'[Game "Pente"]\r\n{PADDING}{WIN} 1-0\r\n\r\n'
MIXED = TAGGED * 150 + '[Game "Pente"]\n1. K10 {open\n' + TAGGED * 150 + "1. K10 K10\n"
MATCH = (SAMPLES / "three-question.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    spread_match = MATCH.replace("\n\n[", "\n\n" + TAGGED * 200 + "[")
    files = {
        "a-large": (MIXED * 3).encode(),
        "b-match": (MIXED + spread_match + MIXED).encode(),
        "c-untagged": (f"{WIN}{' ' * 2000}\n" * 700 + "1. K10 K10\n").encode(),
        "d-cut.gz": gzip.compress((MIXED * 2).encode())[:-40],
        "e.zip": zipped(
            {f"{n:0200}": f"1. K10 K{n % 20}" if n % 9 else PICTURE for n in range(1400)}
        ),
        "f-uncuttable": (f"1. K10 {{{'x' * 600_000}}} *\n" * 3).encode(),
        "g-utf-16": MIXED.encode("utf-16"),
        "h-cp1252": (MIXED + '[White "Zoé"]\n1. K10 K10\n' + MIXED).encode("cp1252"),
        "i-marked-late": MIXED.encode() * 3 + MIXED.encode("utf-8-sig") * 2,
        "j-utf-8": (MIXED + '[White "Zoé"]\n1. K10 K10\n' + MIXED).encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize(("format_name", "jobs"), [("text", 5), ("json", 2)])
def test_the_output_does_not_depend_on_the_jobs(collection, format_name, jobs):
    paths = (collection, "missing", collection / "d-cut.gz", ROOT / ".ci")
    one, many = (
        run_process("verify", "--format", format_name, "--jobs", n, *paths, timeout=TIMEOUT)
        for n in (1, jobs)
    )
    assert b"occupied" in one.stdout
    assert b": match:" not in one.stdout
    assert many.stdout.splitlines() == one.stdout.splitlines()
    assert (many.returncode, many.stderr) == (2, one.stderr)


def test_conversion_does_not_depend_on_the_jobs(collection):
    paths = (*(collection / name for name in ("a-large", "b-match", "d-cut.gz", "e.zip")), "lost")
    one, many = (run("convert", "--to", "stones", "--jobs", n, *paths) for n in (1, 3))
    assert one.stdout.count("Pente") > 2000
    assert many.stdout.splitlines() == one.stdout.splitlines()
    assert (many.exit_code, many.stderr) == (2, one.stderr)


def test_games_converted_by_other_processes_keep_their_numbers(collection, tmp_path):
    one, many = tmp_path / "one.zip", tmp_path / "many.zip"
    for jobs, output in ((1, one), (4, many)):
        run("convert", collection / "a-large", "--to", "stones", "--jobs", jobs, "-o", output)
    assert b"a-large-0900.txt" in one.read_bytes()
    assert many.read_bytes() == one.read_bytes()


@pytest.mark.parametrize(("middle", "is_replaced"), [("K10 *", True), ("K10* L10 *", False)])
def test_what_another_process_would_lose_keeps_the_input(tmp_path, middle, is_replaced):
    games = tmp_path / "games"
    before = f'{TAGGED * 300}[Game "Pente"]\n1. {middle}\n{TAGGED * 300}'.encode()
    games.write_bytes(before)
    result = run("convert", games, "--to", "stones", "--jobs", 4, "-o", games)
    assert (result.exit_code == 0, games.read_bytes() != before) == (is_replaced, is_replaced)
    assert os.listdir(tmp_path) == ["games"]


def test_workers_are_sent_only_the_bytes_that_they_cannot_read_from_disk(collection, monkeypatch):
    sent, submit = set(), ProcessPoolExecutor.submit

    def noting(executor, task, *arguments):
        if isinstance(arguments[0], str):
            sent.add((os.path.basename(arguments[0]), type(arguments[1].text).__name__))
        return submit(executor, task, *arguments)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", noting)
    run("verify", "--jobs", 4, *(collection / name for name in ("a-large", "g-utf-16", "j-utf-8")))
    assert sent == {("a-large", "FileRange"), ("g-utf-16", "bytes"), ("j-utf-8", "FileRange")}


@pytest.mark.parametrize("after_tasks", [2, 3, 6])
@pytest.mark.parametrize("successor", [TAGGED.replace("Pente", "Keryo") * 900, "", None], ids=bool)
def test_an_input_that_is_replaced_is_read_as_it_was(tmp_path, monkeypatch, after_tasks, successor):
    (path := tmp_path / "games").write_text(MIXED * 6)
    before = run("find", path, "--jobs", 1).stdout
    tasks, submit = count(1), ProcessPoolExecutor.submit

    def replacing(*arguments):
        if next(tasks) == after_tasks:
            path.unlink()
            if successor is not None:
                path.write_text(f"\n\n{successor}")
        return submit(*arguments)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", replacing)
    assert run("find", path, "--jobs", 8).stdout == before
    assert next(tasks) > after_tasks


@contextmanager
def start(*arguments, **options):
    """The command, running. It and its workers are killed after TIMEOUT, so no read can hang."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
    command = [*COMMAND, *map(str, arguments)]
    process = subprocess.Popen(command, start_new_session=True, **pipes)
    timed_out = threading.Event()

    def kill():
        timed_out.set()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()

    timer = threading.Timer(TIMEOUT, kill)
    timer.start()
    try:
        with process:
            yield process
    finally:
        timer.cancel()
    assert not timed_out.is_set()


@posix_only
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_no_process_is_left_behind(stop):
    with start("verify", "--jobs", 2, stdout=subprocess.DEVNULL) as process:
        process.stdin.write((TAGGED * 1000).encode())
        process.stdin.flush()
        if stop == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        # Every process holds standard error, so it ends only when they all have.
        assert process.communicate()[1] == b""
        assert process.returncode == (130 if stop == "ctrl-c" else -signal.SIGKILL)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(collection, jobs):
    with start("verify", "--format", "json", "--jobs", jobs, collection) as process:
        process.stdout.read(100_000)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("closing", [">&-", ">&- 2>&-"])
def test_closed_output_leaves_the_exit_code(closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "verify", SAMPLES]
    result = subprocess.run(command, capture_output=True, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [("verify", SAMPLES), ["--help"], ["--version"], ["find", "-h"]])
def test_a_full_disk_is_one_line(words):
    with open("/dev/full", "w") as full, start(*words, stdout=full) as process:
        assert (process.stderr.read(), process.wait()) == (b"stones: No space left on device\n", 2)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_pipe_is_judged_as_it_arrives(pack):
    with start("verify", "--format", "json") as process:
        process.stdin.write(pack(f"{WIN} 1-0\n".encode() * 2))
        process.stdin.flush()
        assert b'"index": 1' in process.stdout.readline()


@posix_only
def test_long_work_shows_progress_on_a_terminal_and_clears_it():
    screen, terminal = os.openpty()
    with start("verify", stderr=terminal) as process:
        os.close(terminal)
        for pause in (0, 0.8, 0):
            time.sleep(pause)
            process.stdin.write(b"1. K10 K10\n" * 2)
            process.stdin.flush()
            assert process.stdout.readline()
        process.communicate()
    shown = os.read(screen, 65536)
    os.close(screen)
    assert b" games" in shown
    assert shown.rstrip(b"\r").endswith(b" ")


@pytest.mark.parametrize(
    ("text", "grammar"), [(WIN, False), (WIN + " {good}", False), (WIN + " wins", True)]
)
def test_verify_loads_only_what_it_uses(text, grammar):
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from stonecli.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "verify"]
    result = subprocess.run(command, input=text, capture_output=True, text=True, timeout=TIMEOUT)
    loaded = result.stderr.split()
    unwanted = {"prompt_toolkit", "PIL", "platformdirs", "multiprocessing", "tqdm", "zipfile"}
    assert not (unwanted | {"stonecli.table", "stonecli.engine"}).intersection(loaded)
    assert ("pyparsing" in loaded) == grammar
