"""The pre-commit hook, which is given the changed files by name."""

import re

import pytest

from support import PICTURE, ROOT, WIN, run, zipped

HOOK = dict(re.findall(r"(\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
GOOD, BAD, PROSE = WIN.encode(), b"1. K10 K10", b"Our club's games."


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "good.txt").write_bytes(GOOD)


def hook(name, *arguments):
    """The hook's exit code if only this file has changed."""
    if not re.search(HOOK["files"], name):
        return 0
    return run(*HOOK["entry"].split()[1:], *arguments, name).exit_code


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("README.txt", PROSE, 0),
        ("photo.png", PICTURE, 0),
        ("photos.zip", zipped({"a": PICTURE}), 0),
        ("empty.txt", b"", 0),
        (".draft.txt", BAD, 0),
        (".drafts/a.txt", BAD, 0),
        ("a.txt", GOOD, 0),
        ("a.txt", BAD, 1),
        ("X.SGF", b"(;GM[4];B[hh];W[hh])", 1),
        ("2024/51", BAD, 1),
        ("site.zip", zipped({"game/1": BAD}), 1),
        ("cut.zip", zipped({"game/1": GOOD})[:-9], 1),
    ],
    ids=range(12),
)
def test_it_agrees_with_verifying_the_folder(tmp_path, name, content, code):
    write(tmp_path / "games" / name, content)
    assert hook(f"games/{name}") == run("verify", "games").exit_code == code
    strictly = run("verify", "games", "--strict").exit_code
    assert hook(f"games/{name}", "--strict") == strictly


def test_a_link_to_nothing_is_skipped_as_in_the_folder(tmp_path):
    (tmp_path / "games" / "link").symlink_to("gone")
    assert hook("games/link") == 0


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("club/games/a.txt", BAD, 1),
        (".club/games/a.txt", BAD, 1),
        ("a.pgn", BAD, 1),
        ("a.Stones", BAD, 1),
        ("a.sgf", PROSE, 2),
        ("endgames/a.psq", b"", 2),
        ("notes.txt", BAD, 0),
    ],
    ids=range(7),
)
def test_what_it_checks_elsewhere(tmp_path, name, content, code):
    write(tmp_path / name, content)
    assert hook(name) == code
