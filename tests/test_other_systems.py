"""What Windows, macOS and other locales do differently, simulated."""

import errno
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from support import WIN, run, run_process, zipped

GAME = f'[Event "Spring Open"]\n[White "Zoé Иван"]\n{WIN}\n'
AS_WINDOWS_SHELL = """
import os, types, click.core, stonecli.cli.options
windows = types.SimpleNamespace(**vars(os) | {"name": "nt"})
click.core.os = stonecli.cli.options.os = windows
"""
AS_WINDOWS_PIPE = f"""
import sys, stonecli.cli.verify
class Closed(type(sys.stdout)):
    def write(self, text):
        sys.platform = "win32"
        raise OSError({errno.EINVAL}, "Invalid argument")
sys.stdout = Closed(sys.stdout.detach())
"""
SPAWNING = """
import multiprocessing, stonecli.workers
stonecli.workers.CONTEXT = multiprocessing.get_context("spawn")
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Spring.txt").write_text(GAME, "utf-8")


def command(prelude, *words):
    return [sys.executable, "-c", f"{prelude}\nfrom stonecli.cli import main\nmain()", *words]


def test_windows_fills_in_the_stars_of_paths_alone():
    words = command(AS_WINDOWS_SHELL, "find", "*.txt", "--event", "Spring*", "--count")
    assert subprocess.run(words, capture_output=True).stdout == b"1\n"


def test_a_closed_pipe_on_windows_ends_quietly():
    done = subprocess.run(command(AS_WINDOWS_PIPE, "verify", "Spring.txt"), capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_customised_folder_on_windows_takes_files(monkeypatch):
    os.mkdir("club")
    words, usual = ("convert", "Spring.txt", "--to", "stones", "-o"), os.stat
    run(*words, "loaded/")

    def marked(path, **options):
        mode, *rest = usual(path, **options)
        return os.stat_result([mode & ~0o222 if str(path).endswith("club") else mode, *rest])

    monkeypatch.setattr(os, "stat", marked)
    assert "read-only" in run(*words, "club").stderr
    monkeypatch.setattr(sys, "platform", "win32")
    assert (run(*words, "club").exit_code, os.listdir("club")) == (0, ["Spring-0001.txt"])


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    asked, start = [], ProcessPoolExecutor.__init__

    def noting(executor, workers, *arguments, **options):
        asked.append(workers)
        start(executor, 1, *arguments, **options)

    run("verify", ".", "--jobs", 2)
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", noting)
    monkeypatch.setattr(sys, "platform", "win32")
    assert (run("verify", ".", "--jobs", 100).exit_code, asked) == (0, [61])


@pytest.mark.parametrize("words", ["verify", "verify --format github", "stats --standings"])
def test_a_redirected_report_is_utf8_whatever_the_code_page(monkeypatch, words):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    Path("Spring.txt").write_text(f"{GAME}\n{GAME.replace('L10', 'K10')}", "utf-8")
    assert "Zoé Иван" in run_process(*words.split(), ".").stdout.decode()


def test_the_files_that_windows_hides_do_not_fail_a_strict_check():
    Path("Desktop.ini").write_text("[.ShellClassInfo]\nIconResource=C:\\a1.ico,0\n", "utf-16")
    members = {
        "club\\": "",
        "club\\a.txt": GAME,
        "club\\.git\\x": "K1 K1",
        "club\\desktop.ini": "[",
    }
    Path("club.zip").write_bytes(zipped(members))
    result = run("verify", "--strict", "-v", ".")
    assert (result.exit_code, "club.zip/club/a.txt" in result.stdout) == (0, True)
    run("convert", "club.zip", "--to", "stones", "-o", "out/")
    assert os.listdir("out") == ["a-0001.txt"]


def test_a_members_name_is_written_in_an_ascii_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    Path("club.zip").write_bytes(zipped({"Zoé.txt": GAME}))
    done = run_process("convert", "club.zip", "--to", "stones", "-o", "out/")
    assert (done.returncode, os.listdir(b"out")) == (0, ["Zoé-0001.txt".encode()])


@pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="watches for child processes")
@pytest.mark.parametrize("children", [2, 4])
@pytest.mark.parametrize("words", ["verify large --jobs 4", "match 3 3 --games 9999 --jobs 4"])
def test_ctrl_c_while_workers_are_spawned_prints_no_traceback(words, children):
    Path("large").write_text('[Game "Pente"]\n1. K10 K10\n' * 400_000)
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(command(SPAWNING, *words.split()), **pipes) as process:
        listed = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(listed.read_text().split()) < children:
            time.sleep(0.005)
        time.sleep(0.03)  # for the last one to reach its imports
        os.killpg(process.pid, signal.SIGINT)
        assert (b"Traceback" in process.communicate()[1], process.returncode) == (False, 130)
