import pytest

from support.formats import codes, verdict, verdicts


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
    for judged in verdicts(data * 3):
        assert (judged.record.players, judged.turns, judged.notes) == ((name, "Ben"), 1, [])
    assert verdict(game(name).encode(encoding), encoding).record.players == (name, "Ben")


@pytest.mark.parametrize("charset", ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[nonsense]"])
def test_shift_jis_is_guessed_where_brackets_show_it(charset):
    first, second = verdicts(game("代表", charset).encode("cp932") * 2)
    assert first.record.players == second.record.players == ("代表", "Ben")
    assert "--encoding" in first.notes[0].message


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
        ("李明", "utf-8", "CA[GB2312]"),
        ("毛", "gbk", "CA[GB2312]"),
        ("이창호", "euc-kr", "CA[EUC-KR]"),
    ],
)
def test_names_survive_a_missing_or_wrong_charset(name, encoding, charset):
    judged = verdict(game(name, charset).encode(encoding))
    assert (judged.record.players[0], judged.notes) == (name, [])


def test_each_tree_has_its_own_encoding():
    data = game("Иван", "CA[cp1251]").encode("cp1251") + game("Zoë").encode("utf-8-sig")
    assert [judged.record.players[0] for judged in verdicts(data)] == ["Иван", "Zoë"]


def test_an_escaped_bracket_after_an_accent_is_still_one():
    judged = verdict("(;GM[4];B[hh]C[at the [café\\] (good)])".encode("cp1252"))
    assert judged.record.moves[0].comments == ("at the [café] (good)",)


def test_another_script_without_a_charset_gets_a_note():
    judged = verdict(game("Иванов").encode("cp1251"))
    assert (codes(judged), [note.code for note in judged.notes]) == ([], ["encoding"])
