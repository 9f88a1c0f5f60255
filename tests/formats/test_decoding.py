"""A file reads the same in each encoding that is recognised, and any other names --encoding."""

import codecs
import random
from itertools import permutations

import pytest

from stonecli.formats.registry import open_games
from stonecli.rules.variants import Options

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
WESTERN_WORDS = ["Zoé", "Müller", "ÅSA", "“Rock”", "a\xa0b", "½–½", "€5", "…", "Œ", "ÿþ", "Ben"]
WORDS = [
    *WESTERN_WORDS,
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


def decoded(blocks):
    return b"".join(open_games(blocks, Options(), None).rest()).decode()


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
        name = generator.choice(["", " "]).join(generator.choices(words, k=generator.randint(1, 9)))
        text = generator.choice(["", f"# {name}\n"]) + GAME.replace("Zoé", name)
        size = generator.choice([1, 3, 7, 4096])
        assert decoded(in_blocks(ENCODERS[encoding](text), size)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_deep_in_a_large_file(encoding):
    text = ASCII_GAME * 10_000 + GAME + ASCII_GAME * 100
    assert decoded(in_blocks(text.encode(encoding), 65536)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("start", ["a🙂", "李", "李明 "])
def test_a_very_long_first_line_in_another_script(start, encoding):
    text = start * 30_000 + "\n" + GAME
    assert decoded(in_blocks(text.encode(encoding), 4096)) == text


def test_no_more_of_a_pipe_is_awaited_than_the_line_with_the_first_accent():
    def pipe():
        yield '[Player1 "Zoé"]\n'.encode("cp1252")
        pytest.fail("the next line was asked for")

    stream = open_games(pipe(), Options(), None)
    stream.fill(17)
    assert stream.data == '[Player1 "Zoé"]\n'.encode()


@pytest.mark.parametrize("order", list(permutations(["utf-8", "utf-8-sig", "cp1252"])))
@pytest.mark.parametrize("size", [1, 7, 4096])
def test_files_of_different_encodings_joined_with_cat(order, size):
    text = GAME.replace(' "', " “").replace('"]', "”]")
    assert decoded(in_blocks(b"".join(map(text.encode, order)), size)) == text * 3


def test_a_game_with_utf_16_joined_to_it_is_not_skipped_as_binary():
    first, *rest = verdicts(GAME.encode("utf-8-sig") + GAME.encode("utf-16"))
    assert (first["players"][0], first["valid"]) == ("Zoé", True)
    assert "syntax" in codes(rest[0])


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


def test_an_undecodable_line_is_quoted_and_costs_no_game():
    odd = ASCII_GAME.replace("1-0", "{Müller} 1-0")
    found = verdicts(f"{ASCII_GAME}{odd}{ASCII_GAME}".encode("cp850"))
    assert [codes(game) for game in found] == [[], [], [], ["unreadable"]]
    assert WIN[:10] in found[-1]["problems"][0]["message"]


def test_a_binary_file_is_still_skipped(tmp_path):
    (tmp_path / "picture").write_bytes(PICTURE)
    (tmp_path / "good").write_text(ASCII_GAME)
    assert run("verify", tmp_path).exit_code == 0
