"""A file that may hold games, in a form that is not read, is named and never skipped."""

import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from support import PICTURE, WIN, json_lines, run, verdict, verdicts, zipped

GAME = f"{WIN}\n".encode()
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
PLAYOK = (
    '[Event "?"]\r\n[Black "Cy"]\r\n[GameType "61,15"]\r\n\r\n1. g7 f8 2. e5 black 3. d4 0-1\r\n'
)
CONTEST = "{[C6][甲 B][乙 W][后手胜][2024.05.03][Open];B(J,10);W(H,8);W(H,9)}"


def tarred(content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo("game")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


FILES = [
    ("PlayOK", PLAYOK.encode()),
    ("PlayOK", f"Our game\n{PLAYOK}".encode("utf-16")),
    (".rec", b"Cy\r\nDi Old\r\n9,9,0\r\n10,9,1500\r\n"),
    ("Connect6 contest", CONTEST.encode("gb2312")),
    ("Connect6 contest", CONTEST.encode("utf-8-sig")),
    (
        "RenjuNet",
        b'<?xml version="1.0"?>\n<database version="1.0">\n<countries>\n<country id="1"/>',
    ),
    ("RenjuNet", b'<database><games><game id="7" bresult="0"><move>h8 h9</move>'),
    ("word-processor", zipped({"[Content_Types].xml": "", "word/document.xml": GAME})),
    ("spreadsheet", zipped({"mimetype": "", "content.xml": GAME})),
    ("spreadsheet", zipped({"Index/Document.iwa": PICTURE})),
    ("word-processor", OLD_OFFICE + "WordDocument".encode("utf-16-le")),
    ("spreadsheet", b'<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>'),
    ("rich text", b"{\\rtf1 (;GM[4];B[hh])}"),
    ("PDF", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"),
    ("tar", tarred(b"(;GM[4];B[hh])")),
    ("tar", gzip.compress(tarred(GAME))),
    ("7z", b"7z\xbc\xaf\x27\x1c\0\4" + bytes(24)),
    ("rar", b"Rar!\x1a\x07\x01\0" + bytes(24)),
    ("xz", lzma.compress(GAME)),
    ("bzip2", bz2.compress(GAME)),
    ("zstd", b"\x28\xb5\x2f\xfd" + bytes(9)),
]


@pytest.mark.parametrize(("name", "content"), FILES, ids=[name for name, _ in FILES])
def test_it_is_named_alone_in_a_folder_and_in_an_archive(tmp_path, name, content):
    members = {"a": content, "b": GAME}
    for member, data in members.items():
        (tmp_path / member).write_bytes(data)
    in_folder = run("verify", "--format", "json", tmp_path)
    assert in_folder.exit_code == 1
    assert run("verify", tmp_path / "a").exit_code == 2
    for refused, game in (json_lines(in_folder), verdicts(zipped(members))):
        [problem] = refused["problems"]
        assert (problem["code"], game["valid"]) == ("unreadable", True)
        assert name in problem["message"]


@pytest.mark.parametrize(
    "content",
    [
        PICTURE,
        OLD_OFFICE + "Catalog\0".encode("utf-16-le"),  # Thumbs.db
        b"<?xml version='1.0'?><database><table/></database>",
    ],
    ids=range(3),
)
def test_other_files_are_still_skipped(content):
    assert verdict(zipped({"a": content, "b": GAME}))["valid"]


@pytest.mark.parametrize(
    "text",
    [
        '[GameType "Pente"]\n1. K10',
        '[Site "PlayOK"]\n[Game "Gomoku"]\n\n1. K10 {it had [GameType "61,15"]}',
        "Club night\nPiskvorky 15x15\n8,8,0\n",
    ],
)
def test_what_only_looks_alike_is_read(text):
    assert verdict(text)["valid"]
