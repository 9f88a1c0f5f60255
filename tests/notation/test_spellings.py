"""Every way of writing the same game reads the same."""

import pytest

import stonecli

from support import WIN, codes, record, verdict, verdicts

FIVE = (
    '[Game "Five Stones"]\n[Player1 "Zoé"]\n[Player2 "Ben Lee"]\n[Result "1-0"]\n\n'
    "1. b3+c3 a1+f6\n2. d3+e3 xc3 {breaks the four}\n3. xc3 b5+c5\n4. f3 1-0\n"
)
SITE = (
    '[Game "Speed Pente"]\n[Site "Pente.org"]\n[Rated "Y"]\n[Player 1 Name "Zoé"]\n'
    '[Player 2 Name "Ben Lee"]\n[Result "1-0"]\n\n'
    "1. K10 A1 2. N10 A3 3.\nM10 A5 4. L10\nA7 5. O10 1-0\n"
)
SAVED_AS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "ctrl-z": lambda text: text + "\x1a",
    "nbsp": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "one line": lambda text: text.replace("\n", " "),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"]', "”]"),
    "single quotes": lambda text: text.replace('"', "'"),
    "en dashes": lambda text: text.replace("1-0", "1–0"),
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: "Club night, 3 May\n" + text,
    "titles": lambda text: "Spring league final\n=====\n\n3. Mai 2024\nAna v Ben 1-0\n\n" + text,
    "title with a semicolon": lambda text: "League final; table 1\nNo; later\n" + text,
    "title below tags": lambda text: text.replace("\n\n", "\n\nRound 2 (table 1)\n"),
}


def essence(found):
    names = [name.casefold() for name in found["players"]]
    return found | {"line": None, "index": None, "players": names}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("text", [FIVE, SITE], ids=["five-stones", "pente.org"])
def test_however_people_save_it(text, save):
    clean = verdict(text)
    assert (clean["valid"], clean["winner"], clean["notes"]) == (True, 1, [])
    assert essence(verdict(save(text))) == essence(clean)


@pytest.mark.parametrize("name", ["notepad", "cr", "title", "titles"])
def test_files_joined_with_cat(name):
    joined = SAVED_AS[name](FIVE) + SAVED_AS[name](SITE) + SAVED_AS[name](FIVE)
    assert list(map(essence, verdicts(joined))) == list(map(essence, verdicts(FIVE + SITE + FIVE)))


@pytest.mark.parametrize(
    "text",
    [
        "1. c3+d4 a1+a2 2. xa1",
        "c3 + d4  a1 + a2  x a1",
        "1. c3,d4 a1,a2 2. xa1",
        "1. c3, d4, a1, a2, 2. XA1",
        "1.c3-d4 a1 - a2 2.×a1",
        "1) c3d4 1... a1a2 2) xa1",
        "1. c3 d4 a1 a2\n2. xa1",
        "c3 d4\na1 a2\nxa1\n",
        "c3\nd4\na1\na2\nxa1\n",
        "1. c3 +\nd4\n1... a1+a2\n2.\nxa1.",
        "1. c3+d4\n1. ... a1+a2\n2. xa1",
        "1\tc3+d4\ta1+a2\n2\txa1\n",
    ],
)
def test_five_stones_spellings(text):
    found = verdict(text)
    assert (found["game"], found["problems"], found["notes"]) == ("five-stones", [], [])
    assert [str(turn) for turn in record(text).turns] == ["c3+d4", "a1+a2", "xa1"]


@pytest.mark.parametrize(
    "text",
    [
        "1. K10 L10 2. N10 K11",
        "1.k10,l10, 2.n10,k11",
        "K10, L10, N10, K11",
        "1. K10 - L10 2. N10-K11",
        "1\x1e. K10 L10 2\u2003) N10 K11",
        "1: K10 L10\n2: N10 K11",
        "0 R1 R3 U1",
        "1. O r1 2. r3 u1",
    ],
)
def test_one_stone_spellings(text):
    assert [str(turn) for turn in record(text).turns] == ["K10", "L10", "N10", "K11"]


# A word's usual spelling, and another. Each pair is tried in every one of PLACES.
SAME_WORDS = [
    ("c3+d4", "c3 + d4"),
    ("g7+a1", "G7+A1"),
    ("xc3", "×c3"),
    ("xc3", "x c3"),
    ("c3+d4!", "c3+d4 !"),
    ("c3+d4 1-0", "c3+d4 1 – 0"),
]
PLACES = [
    "@",
    "1. @ b1+b2",
    "1. c3+a1 @ 2. @",
    "1. c3+a1\n@ {a comment of many words}",
    "1. c3+a1 (1. @) b1+b2",
    "1. c3+a1 *\n@",
    '[Game "Pente"]\n1. @',
    '[Game "Connect6"]\n1. K10 A5+A6 7. @',
]


@pytest.mark.parametrize(("usual", "other"), SAME_WORDS)
@pytest.mark.parametrize("above", ["", "Club night\n", '[Event "x"]\n'])
def test_another_spelling_is_judged_alike_wherever_it_stands(usual, other, above):
    def judged(place, word):
        games = map(stonecli.judge, stonecli.read(f"{above}{place}\n".replace("@", word) * 3))
        return [
            (
                game.record.rules,
                game.record.claimed,
                [(move.turn, move.marks) for move in game.record.moves],
                [found.code for found in game.problems + game.notes],
            )
            for game in games
        ]

    for place in PLACES:
        assert judged(place, other) == judged(place, usual), place


@pytest.mark.parametrize(("usual", "other"), SAME_WORDS)
def test_another_spelling_is_typed_alike(usual, other):
    def typed(word):
        try:
            return stonecli.parse_turn(word, stonecli.new_game())
        except ValueError:
            return None

    assert typed(other) == typed(usual)


def test_traditional_offsets_follow_the_board():
    assert [str(turn) for turn in record("0 L2U3 D1R2").turns] == ["K10", "H13", "M9"]
    assert [str(turn) for turn in record('[Size "9"]\n0 R1').turns] == ["E5", "F5"]
    assert codes(verdict("0 L12")) == ["off-board"]
    assert codes(verdict("0 R1 K11")) == codes(verdict("K10 0")) == ["syntax"]


def test_x_is_a_column_too():
    read = record('[Game "Five Stones"]\n[Size "25"]\nx1+x2 xx1 x x1 w3x3')
    assert [str(turn) for turn in read.turns] == ["x1+x2", "xx1", "xx1", "w3+x3"]


def test_a_stone_alone_on_its_line_is_a_short_turn():
    found = verdict('[Game "Five Stones"]\nc3 d4\na1\nb2 b3\n')
    assert [(problem["code"], problem["line"]) for problem in found["problems"]] == [
        ("short-turn", 3)
    ]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("1. c3+d4 g1+a1", "five-stones"),
        ("1. c3 d4 2. a1 a2 3. xc3", "five-stones"),
        ("1. c3,d4 a1,a2", "five-stones"),
        ("1. c3 d4 2. a1 g7", "dragon-stones"),
        ("1. K10 L10 2. K7+K8", "dragon-stones"),
        ("1. c3 d4 2. a1 a2", None),
        ('[GameType "Turn-based Keryo-Pente"]\nc3', "keryo"),
        ('[game "DRAGON_STONES"]\nc3', "dragon-stones"),
    ],
)
def test_which_game(text, game):
    assert verdict(text)["game"] == game


def test_a_flag_settles_an_ambiguous_game():
    unsure = verdict("1. c3 d4 2. a1 a2")
    assert codes(unsure) == ["ambiguous-game"]
    assert "--game" in unsure["problems"][0]["message"]
    assert verdict("1. c3 d4 2. a1 a2", "--game", "five-stones")["turns"] == 2
    assert verdict("1. c3 d4 2. a1 a2", "--game", "dragon-stones")["turns"] == 4


def test_connect6_stones_are_numbered_in_twos_and_may_stop_mid_turn():
    found = verdict('[Game "Connect6"]\n1. K10 A1 2. A3 L10 3. M10 A5')
    assert (found["valid"], found["turns"], found["notes"]) == (True, 4, [])


@pytest.mark.parametrize(
    ("ending", "claimed", "termination"),
    [
        ("1/2-1/2", "1/2-1/2", None),
        ("½-½", "1/2-1/2", None),
        ("0 - 1", "0-1", None),
        ("Black wins", "0-1", None),
        ("*", None, None),
        ("?", None, None),
        ("0-0", None, None),
        ("Resign 0-1", "0-1", "resignation"),
        ("0-1 Resign", "0-1", "resignation"),
        ("Forfeit", None, "forfeit"),
    ],
)
def test_endings(ending, claimed, termination):
    found = verdict(f"1. K10 L10 {ending}")
    assert (found["valid"], found["turns"]) == (True, 2)
    assert (found["claimed"], found["termination"]) == (claimed, termination)


@pytest.mark.parametrize(
    "mistyped",
    [
        "K1O L10",
        "1. KIO L10",
        "KK10",
        "K 10",
        "10K",
        'Game "Pente"]',
        "K10 L1O ; a good opening move",
        "c3+d4 and then some words",
    ],
)
def test_a_mistyped_line_is_never_skipped_as_a_title(mistyped):
    assert "syntax" in codes(verdicts(f'{mistyped}\n[Event "x"]\n{WIN}')[0])


@pytest.mark.parametrize(
    "text",
    ['[Event "Open"]\n[White "A"]\n\n1. e4 e5 2. Nf3 Nc6 1-0', "1. Nf3 d5", '[ECO "C20"]\n1. e4'],
)
def test_chess_is_named(text):
    (problem,) = verdict(text)["problems"]
    assert problem["code"] == "unknown-game"
    assert "chess" in problem["message"]
