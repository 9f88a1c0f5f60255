"""`stones convert`: its output, its summary, and the files that it must not harm."""

import io
import os
import subprocess
import zipfile

import pytest

from stonecli.batch.parallel import run_job
from stonecli.batch.unpack import ByteCounter
from stonecli.output.convert import rewriting_job
from stonecli.output.writers import RecordStream
from stonecli.rules.variants import Options

from support import COMMAND, WIN, codes, run, verdicts
from support.formats import judge_all
from support.plain_games import plain_texts

MESSY = '[Game "Pente"]\r\nk10, a1, n10 {Zoë}\r\n'
TIDY = '[Game "Pente"]\n\n1. K10 A1\n2. N10 {Zoë} *\n'
BROKEN = '[Game "Pente"]\n1. K10 oops 2. N10 A3 1-0\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def game(folder):
    (folder / "game").write_bytes(MESSY.encode())
    return folder / "game"


def convert(arguments, piped=None):
    return run("convert", *arguments.split(), stdin=piped)


def test_the_formatter_reads_a_pipe():
    result = convert("--to stones", MESSY * 2)
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"{TIDY}\n{TIDY}", "")


def test_in_place_and_check(game):
    result = convert("game --to stones --check")
    assert (result.exit_code, result.stdout) == (1, "game: would be rewritten\n")
    assert game.read_bytes() == MESSY.encode()
    assert convert("game --to stones --output game").exit_code == 0
    assert game.read_bytes() == TIDY.encode()
    result = convert(". --to stones --check")
    assert (result.exit_code, result.output) == (0, "")
    assert os.listdir() == ["game"]


@pytest.mark.parametrize(
    ("content", "arguments"),
    [
        (MESSY + BROKEN, "game --to stones"),
        (MESSY + BROKEN, ". --to stones"),
        (MESSY + "\n1. c3+d4", "game --to sgf"),
        (MESSY, "game --to pente-org"),
        (MESSY, "game missing --to stones"),
        (MESSY, "game --to stones --encoding ascii"),
        ("(;GM[4];B[hh]LB[hh:A])", "game --to sgf"),
        ('[Result "1-0"]\n1. K10 0-1', "game --to stones"),
        ("K10 L9\n\nK11 L10\n", "game --to stones"),
        ("Red: c3 d4\nRed: a1 a2\n", "game --to stones"),
    ],
)
def test_an_input_is_never_replaced_by_less(game, content, arguments):
    game.write_bytes(content.encode())
    result = convert(f"{arguments} --output ./game")
    assert result.exit_code != 0
    assert "left as it was" in result.stderr
    assert (game.read_bytes(), os.listdir()) == (content.encode(), ["game"])


def test_prose_that_cannot_matter_is_kept_as_a_comment(game):
    game.write_text("Red: c3 d4\nBlue: a1 a2\nUnfinished\n\nsee you\n")
    assert convert("game --to stones --output game").exit_code == 0
    assert game.read_text() == "1. c3+d4 a1+a2 *\n# see you\n"


@pytest.mark.parametrize(
    "sheet",
    [
        "1. c3+d4 a1+a2\nBob zorked\n",
        "1. c3+d4 a1+a2\n3. e5+e6\n",
        "1. K10 L10*\n",
        "1. K10 L10\nWhite wins with five in a row\n",
        "Gomoku night\nBlack: Ann\nWhite: Bob\n1. H8\n\nWhite: Cy\nBlack: Di\n1. H8\n",
    ],
)
def test_converting_never_makes_a_refused_sheet_valid(sheet):
    converted = run("convert", "--to", "stones", stdin=sheet)
    assert converted.exit_code == 1
    assert list(map(codes, verdicts(converted.stdout))) == list(map(codes, verdicts(sheet)))


def test_an_input_is_known_through_redirection(game):
    command = [*COMMAND, "convert", "--to", "pente-org"]
    with game.open("rb") as stream:
        done = subprocess.run(
            [*command, "-o", "game"], stdin=stream, capture_output=True, timeout=60
        )
    assert done.returncode == 1
    with game.open("ab") as stream:
        done = subprocess.run([*command, "game"], stdout=stream, stderr=subprocess.PIPE, timeout=60)
    assert done.returncode == 2
    assert game.read_bytes() == MESSY.encode()


def test_standard_output_inside_an_input_folder_is_not_read(game, folder):
    game.write_bytes(MESSY.encode() * 400)
    with (folder / "output").open("wb") as stream:
        command = [*COMMAND, "convert", ".", "--to", "stones"]
        subprocess.run(command, stdout=stream, check=True, timeout=60)
    assert (folder / "output").read_bytes() == "\n".join([TIDY] * 400).encode()


def test_an_archive_is_not_replaced_by_its_games():
    with zipfile.ZipFile("club.zip", "w") as archive:
        archive.writestr("game", MESSY)
    assert convert("club.zip --to stones --output club.zip").exit_code == 2
    assert zipfile.is_zipfile("club.zip")


def test_an_interruption_leaves_the_file_whole(game, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(RecordStream, "write", interrupt)
    assert convert("game --to stones --output game").exit_code == 130
    assert (game.read_bytes(), os.listdir()) == (MESSY.encode(), ["game"])


def test_the_formatter_copies_a_game_that_it_cannot_read():
    result = convert("--to stones", MESSY + BROKEN + MESSY)
    assert (result.exit_code, result.stdout) == (1, f"{TIDY}\n{BROKEN}\n{TIDY}")
    assert result.stderr.startswith("-:4:8: syntax: ")
    assert result.stderr.endswith("1 game copied unchanged\n")


def test_other_formats_leave_it_out():
    result = convert("--to sgf", MESSY + BROKEN + MESSY)
    assert (result.exit_code, len(judge_all(result.stdout))) == (1, 2)
    assert result.stderr.endswith("1 game left out, 2 converted\n")


def test_an_output_is_kept_when_nothing_is_converted(game):
    assert convert("--to psq --output game", WIN).exit_code == 1
    assert convert("missing --to psq --output game").exit_code == 2
    assert game.read_bytes() == MESSY.encode()


def test_losses_are_summed_up():
    result = convert("--to pente-org", MESSY * 50)
    lost, advice = result.stderr.splitlines()
    assert (result.exit_code, lost) == (0, "not kept: comments: 50 games, first at -:1")
    assert "only the first game of a pente-org file" in advice
    different = "".join(f'[Game "Pente"]\n1. K10 oops{number}\n' for number in range(50))
    assert len(convert("--to sgf", different).stderr.splitlines()) == 11


def test_an_invalid_game_is_converted_and_mentioned():
    result = convert("--to sgf", WIN + " A9")
    assert result.exit_code == 0
    assert "invalid" in result.stderr


def test_an_output_that_cannot_be_written(game):
    result = convert("game --to sgf --output nowhere/game")
    assert result.exit_code == 2
    assert "cannot write nowhere/game" in result.stderr


def test_control_characters_never_reach_a_terminal():
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    screen = Terminal()
    RecordStream(screen, "\n").write("{\x1b[2J\x9b\r.}\r\n")
    assert screen.getvalue() == b"{\\x1b[2J\\x9b\\r.}\n"
    result = convert("--to psq", '[Game "Freestyle"]\n[A\x1bB "x"]\n1. H8 *\n1. K10 \x1b[2J')
    assert "\x1b" not in result.stderr
    assert result.stderr.count("\\x1b") == 2


def test_later_games_are_converted_as_the_first_would_be():
    games = [*plain_texts(), MESSY, '[Game "Pente"]\n1. K10! A1 (1... A2) 2. N10 ; why\n'] * 2
    games = [game for game in games if game.startswith("[Game")]
    for target in ("stones", "sgf"):
        games = [game for game in games if "GM[4]" not in convert(f"--to {target}", game).stdout]
        alone = [convert(f"--to {target}", game).stdout for game in games]
        assert convert(f"--to {target}", "\n".join(games)).stdout == "\n".join(filter(None, alone))


def test_a_later_game_that_loses_something_keeps_the_input(game):
    sound = '[Game "Pente"]\n[Player1 "Zoe"]\n1. K10 *\n'
    content = (sound * 2 + sound.replace("Zoe", "Zoë") + sound).encode()
    game.write_bytes(content)
    result = convert("game --to stones --encoding ascii --output game")
    assert "could not be decoded (see --encoding): 1 game, at game:7" in result.stderr
    assert (result.exit_code, game.read_bytes()) == (1, content)


def test_a_later_game_is_refused_at_its_own_line():
    result = convert("--to psq", '[Game "Gomoku"]\n1. K10 *\n\n' * 2 + MESSY)
    assert result.stderr.startswith("-:7:1: cannot-hold: ")


def test_long_games_are_written_without_waiting_for_a_full_chunk(game):
    game.write_text(f"1. K10 {{{'x' * 600_000}}} *\n" * 5)
    job = rewriting_job("stones", Options(), None)
    assert [chunk.games for chunk in run_job(job, ["game"], 1, ByteCounter())] == [2, 2, 1]


@pytest.mark.parametrize(
    "moves",
    [
        "1. K10 L9 (1... L10) {after} *",
        "1. K10 L9 {a} (1... L10) {b} (1... M10) {c} *",
        "1. K10 L9 (1... L10 (1... M10) {inner}) {outer} *",
        "1. K10\n# an aside\n1... L9 *\n# and another",
    ],
)
def test_a_comment_stays_where_it_was_written(moves):
    assert convert("--to stones", f"{moves}\n").stdout == f"{moves}\n"


def test_one_sgf_file_has_one_dialect(game):
    game.write_text('[Game "Pente"]\n1. K10\n[Game "Freestyle"]\n1. H8\n' * 2)
    result = convert("game --to sgf")
    assert (result.stdout.count("GM[101]"), result.stdout.count("GM[")) == (2, 2)
    assert (result.exit_code, "folder/" in result.stderr) == (1, True)
    assert convert("game --to sgf -o all/").exit_code == 0
    assert len(list(game.with_name("all").iterdir())) == 4


def test_a_sheet_is_not_copied_if_the_next_game_would_take_its_fault(game):
    game.write_text("1. c3+d4 a1+a2\n\nsehr knapp verloren\n")
    game.with_name("next").write_text('[Game "Pente"]\n1. K10 *\n')
    result = convert("game next --to stones")
    assert (result.exit_code, "c3" in result.stdout) == (1, False)
