"""Files, folders, archives and pipes, sound and broken."""

import gzip
import io
import os
import zipfile

import pytest

from stonecli.batch.unpack import ByteCounter, unpack

from support import PICTURE, WIN, codes, json_lines, run, verdicts, zipped

GAME = f"{WIN} 1-0\n".encode()


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as stream:
            stream.write(content)


def verify(*paths):
    result = run("verify", "--format", "json", *paths)
    return result.exit_code, [
        (game["file"], game["index"], *codes(game)) for game in json_lines(result)
    ]


def test_a_folder_is_read_in_order_and_the_rest_is_skipped_and_counted():
    inner = zipped({"game/2": GAME, "game/1": GAME, "player/1": PICTURE, "__MACOSX/._1": GAME})
    games = {"club/b.dat": GAME * 2, "club/a/z": gzip.compress(GAME), "club/c.bin": inner}
    others = {"club/.hidden": GAME, "club/empty": b"", "club/notes": b"1. Bring snacks.\nTable A1"}
    others["club/remark"] = b"{1. K10 L10}"
    write(games | others | {"club/photo.png": PICTURE})
    files = ["club/a/z", "club/b.dat", "club/b.dat", "club/c.bin/game/2", "club/c.bin/game/1"]
    assert verify("club") == (0, list(zip(files, [1, 1, 2, 1, 1], strict=True)))
    assert "Skipped 7 files" in run("verify", "club").stdout
    assert "club/c.bin/player/1: skipped: it is a binary file" in run("verify", "-v", "club").stdout


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(GAME) + gzip.compress(GAME) + bytes(100),
        zipped({"a": GAME, "./b/": b"", "./b/c": gzip.compress(GAME)}),
        zipped({"a": GAME * 2}, zipfile.ZIP_STORED),
        gzip.compress(zipped({"inner.zip": zipped({"a": GAME * 2})})),
        zipped({"large": GAME + b"\n" * 300_000 + GAME}),
    ],
    ids=range(5),
)
def test_archives_by_name_and_through_a_pipe(data):
    write({"archive": data})
    assert [game["valid"] for game in verdicts(data)] == [True, True]
    assert verify("archive")[0] == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b" \n\n", "empty"),
        (PICTURE, "binary"),
        (b"Dear all,\nsee you on Friday.\n", "no move in it"),
        (b"{" * 1000, "no move in it"),
        (b"{\\rtf1 1. K10 L9}", "plain text"),
        (b"{1. K10 L10}\n", "no game"),
        (zipped({"a": GAME})[:-30], "damaged"),
        (zipped({}), "no game"),
        (zipped({"a": PICTURE}), "no game"),
        (gzip.compress(GAME)[:12], "cut short"),
        (gzip.compress(GAME)[:10] + b"\xff" * 30, "damaged"),
    ],
    ids=range(13),
)
def test_a_path_that_gives_no_game_has_a_one_line_cause_and_the_rest_are_judged(content, cause):
    write({"good": GAME} | ({} if content is None else {"bad": content}))
    assert verify("bad", "good") == (2, [("bad", None, "unreadable"), ("good", 1)])
    (line,) = run("verify", "bad").stderr.splitlines()
    assert line.startswith("bad: unreadable: ")
    assert cause in line


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_members_name_is_read_without_the_flag_for_utf8(encoding):
    name = "Zoë".encode(encoding)
    stand_in = "Q" * len(name)  # zipfile flags any name that is not ASCII
    write({"z": zipped({stand_in: GAME, "├⌐": GAME}).replace(stand_in.encode(), name)})
    assert verify("z") == (0, [("z/Zoë", 1), ("z/├⌐", 1)])


def test_joined_gzip_files_are_read_however_their_bytes_arrive():
    class Trickle(io.BytesIO):
        def read1(self, _size):
            return self.read(1)

    stream = Trickle(gzip.compress(GAME) * 3)
    contents = [b"".join(source.blocks) for source in unpack("-", stream, ByteCounter())]
    assert contents == [GAME * 3]


def test_an_empty_folder_holds_no_game():
    os.mkdir("empty")
    assert verify("empty") == (2, [("empty", None, "unreadable")])


def test_a_damaged_member_costs_only_itself():
    archive = zipped({"a": GAME, "b": b"1. K10 T19\n", "c": GAME}, zipfile.ZIP_STORED)
    write({"z": archive.replace(b"T19", b"T18")})
    assert verify("z") == (1, [("z/a", 1), ("z/b", None, "unreadable"), ("z/c", 1)])


@pytest.mark.parametrize("title", [b"", b"Club night\n", "Soirée\n".encode()])
def test_the_games_before_the_break_in_a_gzip_are_judged(title):
    write({"z": gzip.compress(title + GAME * 3)[:-4]})
    assert verify("z") == (2, [("z", 1), ("z", 2), ("z", 3), ("z", None, "unreadable")])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX links and pipes")
def test_a_walk_survives_link_loops_pipes_and_unreadable_files(monkeypatch):
    write({"club/a/game": GAME, "club/locked": GAME})
    os.symlink("..", "club/a/up")
    os.symlink("self", "club/self")
    os.symlink("gone", "club/dangling")
    os.mkfifo("club/pipe")

    def refusing_open(path, mode):
        if path.endswith("locked"):  # permissions would not stop root
            raise PermissionError(13, "Permission denied")
        return open(path, mode)

    monkeypatch.setattr("stonecli.batch.walk.open", refusing_open, raising=False)
    assert verify("club") == (1, [("club/a/game", 1), ("club/locked", None, "unreadable")])
