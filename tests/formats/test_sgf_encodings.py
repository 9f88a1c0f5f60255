"""Each SGF game is decoded by itself."""

import pytest

from support.formats import judge_all, judge_one, problem_codes


def game(name, charset=""):
    return f"(;GM[4]{charset}PB[{name}]PW[Ben];B[hh])"


# The second byte of each name's last character is \ or ].
@pytest.mark.parametrize(
    ("name", "encoding", "charset"),
    [
        ("代表", "cp932", "Shift_JIS"),
        ("ナゾ", "cp932", "x-sjis"),
        ("乗", "gbk", "GB2312"),
        ("成功", "big5", "Big5"),
    ],
)
def test_a_second_byte_is_not_punctuation(name, encoding, charset):
    assert name.encode(encoding)[-1:] in b"\\]"
    data = game(name, f"CA[{charset}]").encode(encoding)
    for judged in judge_all(data * 3):
        assert (judged.record.players, judged.turns, judged.notes) == ((name, "Ben"), 1, [])
    assert judge_one(game(name).encode(encoding), encoding).record.players == (name, "Ben")


@pytest.mark.parametrize("name", ["代表", "ナゾ"])
def test_the_charset_may_follow_a_name_that_needs_it(name):
    data = f"(;GM[4]PB[{name}]CA[Shift_JIS]PW[Ben];B[hh])".encode("cp932")
    assert judge_one(data).record.players == (name, "Ben")


@pytest.mark.parametrize("name", ["代表", "ナゾ", "松本"])
@pytest.mark.parametrize("charset", ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[nonsense]"])
def test_undeclared_shift_jis_is_never_misread_in_silence(name, charset):
    first, second = judge_all(game(name, charset).encode("cp932") + game("Ana").encode())
    assert any("--encoding" in f"{one.message} {one.hint}" for one in first.problems + first.notes)
    assert (second.valid, second.record.players) == (True, ("Ana", "Ben"))


def test_a_hidden_bracket_does_not_swallow_the_result():
    assert problem_codes(judge_one("(;GM[4]PB[表]RE[W+];B[hh])".encode("cp932"))) == ["unreadable"]


@pytest.mark.parametrize(
    ("name", "encoding", "charset"),
    [
        ("Zoë", "utf-8", ""),
        ("Zoë", "utf-8", "CA[ISO-8859-1]"),
        ("Zoë", "cp1252", "CA[UTF-8]"),
        ("Zoë", "cp1252", ""),
        ("Zoë", "cp1252", "CA[rot13]"),
        ("Zoë", "cp1252", "CA[UTF-16]"),
        ("Zoë", "utf-16", "CA[ISO-8859-1]"),
        ("Иван", "cp1251", "CA[windows-1251]"),
        ("Иван", "utf-8", "CA[windows-1251]"),
        ("毛", "gbk", "CA[GB2312]"),
        ("이창호", "euc-kr", "CA[EUC-KR]"),
    ],
)
def test_names_survive_a_missing_or_wrong_charset(name, encoding, charset):
    judged = judge_one(game(name, charset).encode(encoding))
    assert (judged.record.players[0], judged.notes) == (name, [])


def test_each_tree_has_its_own_encoding():
    data = game("Иван", "CA[cp1251]").encode("cp1251") + game("Zoë").encode("utf-8-sig")
    assert [judged.record.players[0] for judged in judge_all(data)] == ["Иван", "Zoë"]


def test_an_escaped_bracket_after_an_accent_is_still_one():
    judged = judge_one("(;GM[4];B[hh]C[at the [café\\] (good)])".encode("cp1252"))
    assert judged.record.moves[0].comments == ("at the [café] (good)",)


def test_another_script_without_a_charset_is_unreadable():
    judged = judge_one(game("Иванов").encode("cp1251"))
    assert (problem_codes(judged), [note.code for note in judged.notes]) == (["unreadable"], [])
