"""A file reads the same in each encoding that is recognised, and any other names --encoding."""

import codecs
import random
from itertools import permutations

import pytest

from stonecli.batch.driver import read_records

from support import PICTURE, WIN, codes, run, verdict, verdicts
from support.formats import in_blocks

GAME = f'[Game "Pente"]\n[Player1 "Zoé"]\n[Player2 "Ben Lee"]\n\n{WIN} 1-0\n'
ASCII_GAME = GAME.replace("é", "e")
ENCODERS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32-le": lambda text: codecs.BOM_UTF32_LE + text.encode("utf-32-le"),
    "utf-32-be": lambda text: codecs.BOM_UTF32_BE + text.encode("utf-32-be"),
    "cp1252": lambda text: text.encode("cp1252"),
}
WESTERN_WORDS = ["Zoé", "Müller", "ÅSA", "“Rock”", "a\xa0b", "O’Neill", "Œuf", "Ben"]
WORDS = [
    *WESTERN_WORDS,
    "½–½",
    "€5",
    "Аня",
    "李明",
    "上",
    "이창호",
    "محمد",
    "Nguyễn",
    "🙂",
    "👩‍👩‍👧",
    "♔♕♖",
    "e\u0301",
]

each_encoding = pytest.mark.parametrize("encoding", ENCODERS)


def names(blocks):
    """Each game's first name and title, and its problems."""
    records = read_records(blocks)
    return [(record.tag("Player1"), record.heading, record.problems) for record in records]


def first_players(data, *arguments):
    return [game["players"][0] for game in verdicts(data, *arguments)]


@each_encoding
@pytest.mark.parametrize(
    "text",
    [GAME, GAME.replace(" ", "\xa0"), GAME.replace(' "', " “").replace('"]', "”]")],
    ids=["plain", "non-breaking spaces", "curly quotes"],
)
def test_the_verdict_is_that_of_the_clean_file(text, encoding):
    assert verdict(ENCODERS[encoding](text.replace("Ben\xa0", "Ben "))) == verdict(GAME)


@each_encoding
def test_files_joined_with_cat(encoding):
    files = [ASCII_GAME, GAME, GAME.replace("\n", "\r\n")]
    assert verdicts(b"".join(map(ENCODERS[encoding], files))) == verdicts("".join(files))


@each_encoding
def test_any_names_are_decoded_exactly_wherever_the_blocks_break(encoding):
    generator = random.Random(encoding)
    words = WESTERN_WORDS if encoding == "cp1252" else WORDS
    for _ in range(100):
        name = " ".join(generator.choices(words, k=generator.randint(1, 4)))
        heading = generator.choice([[], [f"# {name}"]])
        text = "\n".join([*heading, GAME.replace("Zoé", name)])
        size = generator.choice([1, 3, 7, 4096])
        assert names(in_blocks(ENCODERS[encoding](text), size)) == [(name, heading, [])]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_deep_in_a_large_file(encoding):
    text = ASCII_GAME * 1000 + GAME + ASCII_GAME * 100
    assert first_players(text.encode(encoding)) == ["Zoe"] * 1000 + ["Zoé"] + ["Zoe"] * 100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("start", ["a🙂", "李", "李明 "])
def test_a_very_long_first_line_in_another_script(start, encoding):
    text = start * 30_000 + "\n" + GAME
    assert names(in_blocks(text.encode(encoding), 4096)) == [
        ("Zoé", [(start * 30_000).strip()], [])
    ]


@pytest.mark.parametrize("order", list(permutations(["utf-8", "utf-8-sig", "cp1252"])))
@pytest.mark.parametrize("size", [1, 7, 4096])
def test_files_of_different_encodings_joined_with_cat(order, size):
    text = GAME.replace(' "', " “").replace('"]', "”]")
    assert names(in_blocks(b"".join(map(text.encode, order)), size)) == [("Zoé", [], [])] * 3


def test_a_game_with_utf_16_joined_to_it_is_not_skipped_as_binary():
    first, *rest = verdicts(GAME.encode("utf-8-sig") + GAME.encode("utf-16"))
    assert first["winner"] == 1
    assert not all(game["valid"] for game in (first, *rest))


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be", "shift_jis"])
def test_the_encoding_can_be_given(encoding):
    data = GAME.replace("Zoé", "Аня").encode(encoding)
    assert first_players(data, "--encoding", encoding) == ["Аня"]


@pytest.mark.parametrize("text", ["(;GM[4];B[hh])", "Piskvorky 15x15, 11:11, 0\n8,8,0\n"])
def test_another_format_is_recognised_in_the_given_encoding(text):
    assert verdict(text.encode("utf-16-be"), "--encoding", "utf-16-be")["game"] == "freestyle"


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode("utf-16-le"),
        GAME.encode("utf-16-be"),
        "(;GM[4];B[hh])".encode("utf-16-le"),
        GAME.replace("Zoé", "松本").encode("shift_jis"),
        f"松本\n{ASCII_GAME}".encode("shift_jis"),
    ],
    ids=["utf-16-le", "utf-16-be", "SGF in utf-16-le", "a name in Shift-JIS", "a title in it"],
)
def test_a_file_that_cannot_be_decoded_fails_and_is_not_skipped(data, tmp_path):
    (tmp_path / "bad").write_bytes(data)
    (tmp_path / "good").write_text(ASCII_GAME)
    result = run("verify", tmp_path)
    assert result.exit_code == 1
    assert "--encoding" in result.output


def test_an_undecodable_line_costs_only_its_game():
    odd = ASCII_GAME.replace("1-0", "{Müller} 1-0")
    found = verdicts(f"{ASCII_GAME}{odd}{ASCII_GAME}".encode("cp850"))
    assert [codes(game) for game in found] == [[], ["unreadable"], []]
    assert found[1]["problems"][0]["line"] == 10


@pytest.mark.parametrize(
    ("name", "encoding"), [("Paweł", "cp1250"), ("Bożena", "cp1250"), ("Иван", "cp1251")]
)
def test_a_name_that_comes_out_garbled_is_refused(name, encoding):
    data = (ASCII_GAME + GAME.replace("Zoé", name) * 2).encode(encoding)
    assert list(map(codes, verdicts(data))) == [[], ["unreadable"], ["unreadable"]]
    assert first_players(data, "--encoding", encoding) == ["Zoe", name, name]


def test_a_binary_file_is_still_skipped(tmp_path):
    (tmp_path / "picture").write_bytes(PICTURE)
    (tmp_path / "good").write_text(ASCII_GAME)
    assert run("verify", tmp_path).exit_code == 0
