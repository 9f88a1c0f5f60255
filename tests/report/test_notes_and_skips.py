"""What the reports say of notes and skipped files, with and without --strict."""

import re
from xml.etree import ElementTree

import pytest

from support import PICTURE, WIN, codes, json_lines, run, zipped

CLEAN = f"{WIN} 1-0\n"
MISNUMBERED = "1. K10 L9 3. N10 A1 3. A2 *\n"
REPEATS = '[Stalemate "off"]\n1. c3+d4 a1+a2 2. xa1 xa1 3. xa1 *\n'
IGNORED_RULE = '[Rated "N"]\n1. K10 L9 *\n'  # plain, so the fast path sees its note
FORMATS = [["-q"], *(["--format", name] for name in ("text", "json", "junit", "github"))]


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "club"
    folder.mkdir()
    (folder / "game").write_text(CLEAN)
    return folder


def test_a_single_game_shows_its_notes_and_admits_to_them():
    result = run("verify", stdin=MISNUMBERED)
    first, *rest = result.stdout.splitlines()
    assert result.exit_code == 0
    assert first.startswith("-:1:11: note: move-number: ")
    assert rest[:2] == ["    1 | 1. K10 L9 3. N10 A1 3. A2 *", "      |           ^^"]
    assert rest[-1] == "-: valid Dragon Stones game, with 1 note: no result after 5 turns."
    annotation = run("verify", "--format", "github", stdin=MISNUMBERED).stdout
    assert annotation.startswith("::notice file=-,line=1,col=11,")


@pytest.mark.parametrize("format_name", ["text", "github"])
def test_a_batch_only_counts_them(format_name):
    text = run("verify", "--format", format_name, stdin=MISNUMBERED * 2 + CLEAN).stdout
    assert "2 with notes (-v shows them)" in text
    assert "move-number" not in text


def test_notes_on_the_play_do_not_crowd_out_one_on_the_reading():
    text = '[Stalemate "off"]\nc3+d4 a1+a2 ' + "xa1 " * 30 + "xa1 (xf6)"
    shown = run("verify", stdin=text).stdout
    assert (shown.count("note: "), shown.count("note: variation")) == (10, 1)
    assert "more notes (-v shows them)" in shown
    assert run("verify", "-v", stdin=text).stdout.count("note: repeat") == 29


@pytest.mark.parametrize("flags", FORMATS, ids=str)
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("game", "code"), [(MISNUMBERED, 1), (IGNORED_RULE, 1), (REPEATS, 0)])
def test_strict_fails_on_a_note_about_the_reading(club, flags, jobs, game, code):
    (club / "more").write_text(CLEAN * 2 + game + CLEAN)
    assert run("verify", "club", "-j", jobs, *flags).exit_code == 0
    result = run("verify", "club", "-j", jobs, "--strict", *flags)
    assert result.exit_code == code
    assert bool(re.search("move-number|ignored-rule", result.stdout)) == (code and flags != ["-q"])


def test_strict_lets_a_flag_beat_a_tag():
    assert run("verify", "--strict", "--size", 19, stdin='[Size "13"]\n1. K10').exit_code == 0


@pytest.mark.parametrize("flags", FORMATS, ids=str)
@pytest.mark.parametrize("jobs", [1, 2])
def test_strict_fails_on_a_skipped_file_unless_it_is_hidden(club, flags, jobs):
    (club / ".hidden").write_text("Bring snacks.")
    (club / "a.zip").write_bytes(zipped({"__MACOSX/._1": PICTURE}))
    assert run("verify", "club", "-j", jobs, "--strict", *flags).exit_code == 0
    (club / "photo").write_bytes(PICTURE)
    assert run("verify", "club", "-j", jobs, *flags).exit_code == 0
    result = run("verify", "club", "-j", jobs, "--strict", *flags)
    assert result.exit_code == 1
    assert ("club/photo" in result.stdout) == (flags != ["-q"])


def test_each_format_shows_what_strict_failed_on(club):
    (club / ".hidden").write_text("")
    (club / "noted").write_text(MISNUMBERED)
    (club / "photo").write_bytes(PICTURE)
    text, json, junit, github = (run("verify", "club", "--strict", *flags) for flags in FORMATS[1:])

    last = "--strict fails on 1 game with notes on how it was read, and 1 skipped file.\n"
    assert text.stdout.endswith(last)
    assert github.stdout.endswith(last)
    assert re.findall(r"^::(\w+) file=club/(\w+)", github.stdout, re.MULTILINE) == [
        ("error", "noted"),
        ("error", "photo"),
    ]
    assert [(line["valid"], codes(line), line["index"]) for line in json_lines(json)] == [
        (True, [], 1),
        (True, [], 1),
        (False, ["unreadable"], None),
    ]
    suite = ElementTree.fromstring(junit.stdout).find("testsuite")
    assert [case[0].tag for case in suite] == ["skipped", "system-out", "failure", "error"]
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == list(
        "4111"
    )


@pytest.mark.parametrize("format_name", ["text", "github"])
def test_a_note_that_fails_a_single_game_is_shown_once(format_name):
    text = run("verify", "--strict", "--format", format_name, stdin=MISNUMBERED).stdout
    assert text.count("move-number") == 1


@pytest.mark.parametrize("format_name", ["text", "github"])
def test_the_first_ten_skipped_files_are_named_and_routine_ones_last(club, format_name):
    for number in range(12):
        (club / f".{number}").write_text("")
    (club / "a.zip").write_bytes(zipped({f"player/{number}": PICTURE for number in range(12)}))
    (club / "y").write_bytes(PICTURE)
    (club / "z").write_text("")
    lines = run("verify", "club", "--format", format_name).stdout.splitlines()
    assert lines[-12] == "Skipped 26 files with no game records:"
    assert lines[-11].startswith("  club/y: it is a binary file")
    assert lines[-10] == "  club/z: it is empty"
    assert [line.split(":")[0] for line in lines[-9:-1]] == [
        f"  club/a.zip/player/{number}" for number in range(8)
    ]
    assert lines[-1] == "  and 16 more (-v names them)"


def test_a_folder_with_no_game_still_names_what_it_skipped(club):
    (club / "game").write_text("")
    result = run("verify", "club")
    assert result.exit_code == 2
    assert "club/game: it is empty" in result.stdout


def test_a_name_in_the_summary_is_no_workflow_command(club):
    (club / "::error::a ##[error]b").write_text("")
    text = run("verify", "club", "--format", "github").stdout
    assert "error" in text
    assert not re.search(r"::|##\[", text)
