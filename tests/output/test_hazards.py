"""Every command that writes a file, against every way in which a file could be lost."""

import errno
import gzip
import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from stonecli.formats.detection import OUR_PAGE

from support import COMMAND, PICTURE, run, run_process, zipped

OUT = "out.svg"  # a name that replay accepts too
GAME = '[Game "Five Stones"]\n\n1. c3+d4 {a remark} *\n'
CLUB = GAME + '\n[Game "Five Stones"]\n\n1. c3+c3 oops *\n'  # no command can write all of it again


class Writer(NamedTuple):
    arguments: str  # IN and OUT stand for the paths
    typed: str = ""
    writes: bytes = b"c3+d4"
    replaces: bool = True  # or else it takes only an empty file, or adds to one

    def words(self, source="game", output=OUT):
        return [{"IN": source, "OUT": output}.get(word, word) for word in self.arguments.split()]

    def run(self, source="game", output=OUT):
        return run(*self.words(source, output), stdin=self.typed.replace("OUT", output))

    def run_process(self, source="game", output=OUT, **streams):
        if "stdin" not in streams:
            streams["input"] = self.typed.replace("OUT", output).encode()
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return run_process(*self.words(source, output), capture_output=False, **streams)


READERS = {
    "analyze": Writer("analyze IN --time 0.01 -o OUT"),
    "analyze one": Writer("analyze IN --index 1 --time 0.01 -o OUT"),
    "convert": Writer("convert IN --to stones -o OUT"),
    "find": Writer("find IN --valid -o OUT"),
    "find with jobs": Writer("find IN --valid --jobs 2 -o OUT"),
    "replay": Writer("replay IN -o OUT", writes=b"<svg"),
}
WRITERS = READERS | {
    "match": Writer("match 1 1 --games 1 --max-turns 3 -o OUT", "", b"[Round", replaces=False),
    "play": Writer("play --save OUT", "c3+d4\n", replaces=False),
    "save": Writer("play", "c3+d4\nsave OUT\n", replaces=False),
}


def each(name, cases):
    return pytest.mark.parametrize(name, cases.values(), ids=cases.keys())


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("game").write_text(GAME)


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def old_output(writer, name=OUT):
    Path(name).write_bytes(OUR_PAGE if writer.replaces else b"")
    return Path(name)


def linked(link, name):
    os.mkdir("links")
    link(os.path.abspath(OUT), "links/a.txt")
    return name


def packed(content):
    Path(OUT).write_bytes(content)
    return OUT


# Each makes the output an input as well, and gives the path to read.
WAYS_IN = {
    "named": lambda: OUT,
    "named otherwise": lambda: f"../work/{OUT}",
    "in a folder": lambda: Path("game").unlink() or ".",
    "symbolic link": lambda: linked(os.symlink, "links/a.txt"),
    "symbolic link in a folder": lambda: linked(os.symlink, "links"),
    "hard link": lambda: linked(os.link, "links/a.txt"),
    "hard link in a folder": lambda: linked(os.link, "links"),
    "linked folder": lambda: os.mkdir("links") or os.symlink("..", "links/up") or "links",
    "zip": lambda: packed(zipped({"a.txt": GAME})),
    "gzip": lambda: packed(gzip.compress(GAME.encode())),
    "zip in a folder": lambda: packed(zipped({"a.txt": GAME})) and ".",
    "markup": lambda: packed(b"(;GM[4]SZ[15];B[hh]LB[hh:A])"),
    "Shift-JIS": lambda: packed(f'[Red "山田"]\n{GAME}'.encode("shift_jis")),
    "cp1251": lambda: packed(f'[Red "Иван"]\n{GAME}'.encode("cp1251")),
}


@each("way_in", WAYS_IN)
@each("writer", READERS)
def test_an_input_is_not_replaced_by_less_even_by_force(writer, way_in):
    Path(OUT).write_text(CLUB)
    source, before = way_in(), files()
    result = run(*writer.words(source), "--force")
    assert files() == before
    assert result.exit_code != 0
    assert "also an input" in result.stderr or "being read" in result.stderr


@pytest.mark.parametrize("source", ["-", "/dev/stdin"])
@each("writer", READERS)
def test_nor_is_standard_input(writer, source):
    Path(OUT).write_text(CLUB)
    with open(OUT, "rb") as stream:
        assert b"also an input" in writer.run_process(source, stdin=stream).stderr
    assert Path(OUT).read_text() == CLUB


REPLACERS = [(writer.arguments, OUT) for writer in READERS.values()] + [
    ("puzzle -o OUT", "out.txt"),
    ("find IN --count -o OUT", "out.txt"),
    ("convert IN --to stones -o OUT", "out.zip"),
    ("convert IN --to stones -o OUT", "out.gz"),
    *(("replay IN -o OUT", f"out.{suffix}") for suffix in ("html", "png", "gif")),
]


@pytest.mark.parametrize(("arguments", "name"), REPLACERS)
def test_another_file_is_replaced_only_by_force_or_by_the_same(arguments, name):
    words = Writer(arguments).words(output=name)
    for old in (
        b"<svg></svg>",
        PICTURE,
        b"<!DOCTYPE html>",
        f"made by stones replay\n{GAME}".encode(),
    ):
        Path(name).write_bytes(old)
        before, result = files(), run(*words)
        assert (result.exit_code, "--force" in result.stderr, files()) == (2, True, before)
    assert run(*words, "--force").exit_code == 0
    new = Path(name).read_bytes()
    assert new != old
    assert (run(*words).exit_code, Path(name).read_bytes()) == (0, new)


def test_a_file_that_only_starts_like_the_output_stays():
    Path(OUT).write_text(CLUB)
    assert run("find", "--valid", "-o", OUT, stdin=CLUB).exit_code == 2
    assert Path(OUT).read_text() == CLUB


@pytest.mark.parametrize("name", ["a.html", "a.svg", "a.png", "a.gif"])
def test_our_own_page_or_picture_is_drawn_again(name):
    run("replay", "-o", name, stdin="1. a1+a2")
    old = Path(name).read_bytes()
    assert run("replay", "game", "-o", name).exit_code == 0
    assert Path(name).read_bytes() != old


def test_a_long_review_is_refused_after_its_first_game():
    Path(OUT).write_text("Minutes")
    result = run("analyze", "--time", "0.01", "-o", OUT, stdin=f"{GAME}\n" * 3)
    assert (result.exit_code, result.stdout.count("valid")) == (2, 1)


@pytest.mark.parametrize("output", [OUT, "old/", "new/"])
def test_what_another_run_has_written_meanwhile_stays(output):
    os.mkdir("old")
    before = files()
    command = [*COMMAND, "convert", "--to", "stones", "-o", output]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as slow:
        while files() == before:
            time.sleep(0.02)
        assert run(*command[3:], stdin="1. a1+a2").exit_code == 0
        slow.communicate(GAME.encode())
    texts = [text for path, text in files().items() if text and path.name != "game"]
    assert sum(b"a1+a2" in text for text in texts) == 1
    assert (slow.returncode, len(texts)) == ((2, 1) if output == OUT else (0, 2))


@pytest.mark.parametrize("step", ["os.replace", "os.unlink", "os.fsync"])
def test_a_signal_at_any_step_of_a_save_leaves_no_draft(step):
    program = f"""
import os, signal, sys
from stonecli.cli import main
usual = {step}
def signalling(*arguments):
    if any(name.startswith(".stones-tmp") for name in os.listdir()):
        signal.raise_signal(signal.SIGTERM)
    return usual(*arguments)
{step} = signalling
main()
"""
    command = [sys.executable, "-c", program, "play", "--save", "saved"]
    done = subprocess.run(command, input=b"c3+d4\n", capture_output=True)
    assert not [name for name in os.listdir() if name.startswith(".")]
    assert Path("saved").read_text().startswith("[Game")
    assert done.returncode == -signal.SIGTERM


@each("writer", WRITERS)
def test_a_read_only_file_stays(writer):
    old_output(writer).chmod(0o444)
    before = files()
    assert "read-only" in writer.run().output
    assert files() == before


@each("writer", WRITERS)
def test_a_link_is_written_through_and_the_mode_is_kept(writer):
    real = old_output(writer, "real")
    real.chmod(0o640)
    os.symlink("real", OUT)
    assert writer.run().exit_code == 0
    assert writer.writes in real.read_bytes()
    assert (os.readlink(OUT), stat.S_IMODE(real.stat().st_mode)) == ("real", 0o640)
    assert sorted(os.listdir()) == ["game", OUT, "real"]


@each("writer", WRITERS)
def test_a_missing_folder_is_told_and_not_made(writer):
    assert f"no/{OUT}" in writer.run(output=f"no/{OUT}").output
    assert os.listdir() == ["game"]


@each("writer", WRITERS)
def test_standard_output_by_name_is_added_to_and_not_replaced(writer):
    os.symlink("/dev/stdout", OUT)
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        assert writer.run_process(stdout=log).returncode == 0
    assert Path("log").read_bytes().startswith(b"earlier\n")
    assert writer.writes in Path("log").read_bytes()


@each("writer", WRITERS)
def test_a_pipe_stays_a_pipe(writer):
    os.mkfifo(OUT)
    pipe = os.open(OUT, os.O_RDONLY | os.O_NONBLOCK)
    assert writer.run().exit_code == 0
    assert writer.writes in os.read(pipe, 65536)
    os.close(pipe)
    assert Path(OUT).is_fifo()


@each("writer", WRITERS)
def test_a_write_that_fails_half_way_changes_nothing(writer):
    import resource

    old_output(writer)
    before = files()
    done = writer.run_process(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert os.strerror(errno.EFBIG).encode() in done.stdout + done.stderr
    assert files() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("output", [OUT, "new/", "out.zip"])
@pytest.mark.parametrize("name", ["analyze", "convert", "find with jobs"])
def test_a_signal_leaves_no_draft(name, output, number):
    old_output(READERS[name])
    before = files()
    command = [*COMMAND, *READERS[name].words("-", output)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        deadline = time.monotonic() + 60
        while len(os.listdir()) == len(before):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        process.send_signal(number)
        assert process.wait(60) == -number
    assert files() == before


@pytest.mark.parametrize("name", ["analyze", "convert"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_input_is_replaced_if_nothing_is_lost(name, encoding):
    Path(OUT).write_text('[Red "Zoë O’Brien"]\n[Blue "Éric"]\nc3, d4', encoding)
    assert READERS[name].run(OUT).exit_code == 0
    assert '[Red "Zoë O’Brien"]\n[Blue "Éric"]\n\n1. c3+d4' in Path(OUT).read_text("utf-8")


@pytest.mark.parametrize("name", ["analyze", "convert"])
@pytest.mark.parametrize(
    ("player", "encoding"),
    [
        ("Zoë", "cp1252"),
        ("Dvořák", "cp1250"),
        ("Michał", "cp1250"),
        ("Yıldız", "cp1254"),
        ("山田", "shift_jis"),
    ],
)
def test_an_input_that_is_not_unicode_needs_its_encoding_named(name, player, encoding):
    Path(OUT).write_bytes(old := f'[Red "{player}"]\n{GAME}'.encode(encoding))
    refused = READERS[name].run(OUT)
    assert refused.exit_code != 0
    assert "--encoding" in refused.output
    assert Path(OUT).read_bytes() == old
    assert run(*READERS[name].words(OUT), "--encoding", encoding).exit_code == 0
    assert f'[Red "{player}"]' in Path(OUT).read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ('[Red "Dvořák"]\n1. c3+d4 {CA[cp1250]}\n', "stones"),
        ('[Red "Dvořák"]\n1. c3+d4 {\n(;GM[4]CA[cp1250]SZ[15])}\n', "stones"),
        ("(;GM[4]CA[cp1250]SZ[15];B[hh])\n(;GM[4]SZ[15]PB[Dvořák];B[hh])", "sgf"),
    ],
)
def test_an_encoding_that_is_named_elsewhere_in_the_file_settles_nothing(text, target):
    Path("game").write_bytes(old := text.encode("cp1250"))
    refused = run("convert", "game", "--to", target, "-o", "game")
    assert ("--encoding" in refused.output, Path("game").read_bytes()) == (True, old)


def test_an_sgf_that_names_its_encoding_is_replaced():
    Path("game").write_bytes("(;GM[4]CA[cp1250]SZ[15]PB[Dvořák];B[hh])".encode("cp1250"))
    assert run("convert", "game", "--to", "sgf", "-o", "game").exit_code == 0
    assert "PB[Dvořák]" in Path("game").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "typed"), [("play --resume game", "a1+a2\n"), ("replay game", "save game\n")]
)
def test_the_table_does_not_save_over_a_file_that_is_not_unicode(words, typed):
    Path("game").write_bytes(old := '[Red "Dvořák"]\n1. c3+d4\n'.encode("cp1250"))
    assert "may be in an encoding that cannot be kept" in run(*words.split(), stdin=typed).output
    assert Path("game").read_bytes() == old


def test_a_picture_beside_its_games_can_be_drawn_again():
    assert [READERS["replay"].run(".").exit_code for _ in range(2)] == [0, 0]


def test_a_draft_in_an_input_folder_is_not_reported():
    assert READERS["find"].run(".").stderr == "Found 1 of 1 game.\n"


def test_an_input_that_is_edited_meanwhile_is_not_replaced(monkeypatch):
    def edit(*_):
        Path("game").write_text(CLUB)
        return []

    monkeypatch.setattr("stonecli.engine.analyzer.review", edit)
    assert "has just changed it" in READERS["analyze"].run("game", "game").stderr
    assert Path("game").read_text() == CLUB


def test_a_review_sends_no_control_character_to_a_terminal():
    ours, theirs = os.openpty()
    Path("game").write_text(GAME.replace("a remark", "\x1b[2J"))
    assert READERS["analyze"].run_process(output="-", stdout=theirs).returncode == 0
    assert rb"{\x1b[2J}" in os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)


@each("writer", READERS)
def test_other_text_in_an_input_folder_stays(writer):
    Path(OUT).write_text("Minutes of the club")
    assert writer.run(".").exit_code != 0
    assert Path(OUT).read_text() == "Minutes of the club"


def test_an_input_that_is_read_twice_is_not_doubled():
    assert run("convert", "game", "game", "--to", "stones", "-o", "game").exit_code != 0
    assert Path("game").read_text() == GAME


def test_a_review_keeps_a_persons_own_review():
    Path("game").write_text(GAME.replace("a remark", "Review: too slow"))
    assert run("analyze", "game", "--time", "0.01", "-o", "game").exit_code == 0
    assert "{Review: too slow}" in Path("game").read_text()


def test_an_output_named_as_gzip_is_one():
    run("convert", "game", "--to", "stones", "-o", "games.gz")
    assert gzip.decompress(Path("games.gz").read_bytes()).decode() == GAME
