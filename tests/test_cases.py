"""Small inputs of the kinds that have broken similar tools, by both routes to a verdict."""

import pytest

import stonecli

from support import WIN, codes, record, run, verdicts
from support.routes import switch_off_fast_path

PENTE = '[Game "Pente"]\n'
TAGGED = f'{PENTE}[White "Ann Lee"]\n{WIN}\n'
SIX = "1. K10 A1 2. L10 A3 3. M10 A5 4. O10 A7 5. P10 A9 6. N10"
REPEAT = "1. c3+d4 a1+a2 2. xa1 xa1 3. xa1"
THREE = "1. K10 L10 2. K7 M10 3. K4 N10 4. O10 M10"
WON = {"codes": [], "winner": 1, "turns": 9, "notes": []}
ANN_WON = WON | {"players": ["Ann Lee", None]}
SJIS = "(;GM[4]{}PB[能];B[hh])"

# By name: the input, and the right values for each of its games.
CASES = {
    "after the end": (f"{WIN} A9", {"codes": ["after-end"], "turn": 10, "winner": 1}),
    "a false result": (f"{WIN} 0-1", {"codes": ["wrong-result"]}),
    "two results": (f'[Result "0-1"]\n{WIN} 1-0', {"said": "line 1 says 0-1, but the result on"}),
    "a bare result": (
        "1. K10 L10 2. K7 0-1",
        {"codes": [], "claimed": "0-1", "winner": None, "termination": None},
    ),
    "H is beside J": ("1. H10 A1 2. J10 A3 3. K10 A5 4. G10 A7 5. L10", WON),
    "column I": ("1. K10 I10", {"codes": ["off-board"], "said": "no column I"}),
    "six in a row": (SIX, {"winner": 1}),
    "six in Gomoku": (f'[Game "Gomoku"]\n{SIX}', {"codes": [], "winner": None}),
    "six in Freestyle": (f'[Game "Freestyle"]\n{SIX}', {"winner": 1}),
    "unrated": (f"{PENTE}1. K10 L9 2. M12", {"codes": []}),
    "rated": (f'{PENTE}[Rated "Y"]\n1. K10 L9 2. M12', {"codes": ["opening"], "turn": 3}),
    "a freed point": ("1. K10 L10 2. K7 M10 3. N10 L10", {"codes": [], "captured": [2, 0]}),
    "moving between two": ("1. K10 A1 2. N10 L10 3. A19 M10", {"captured": [0, 0]}),
    "the edge": ("1. T10 A1 2. S10 A3 3. R10 A5 4. A11 A7 5. B11", {"codes": [], "winner": None}),
    "stalemate": (REPEAT, {"codes": [], "winner": 2, "how": "stalemate", "turns": 5}),
    "no stalemate": (f'[Stalemate "off"]\n{REPEAT}', {"winner": None, "notes": ["repeat"]}),
    "an open comment": (f"{WIN}\n1. K10 {{oh\n{WIN}", WON, {"codes": ["syntax"]}, WON),
    "no blank line": (TAGGED * 2, ANN_WON, ANN_WON),
    "only tags": (PENTE, {"codes": [], "turns": 0}),
    "a blank line in the tags": (TAGGED.replace("\n", "\n\n", 1), ANN_WON),
    "a mark at each game": (TAGGED.encode("utf-8-sig") * 2, ANN_WON, ANN_WON),
    "UTF-16": (TAGGED.replace("\n", "\r\n").encode("utf-16"), ANN_WON),
    "CR": (TAGGED.replace("\n", "\r"), ANN_WON),
    "non-breaking spaces": (TAGGED.replace(" ", "\xa0"), ANN_WON),
    "curly quotes": (TAGGED.replace(' "', " “").replace('"]', "”]"), ANN_WON),
    "a title above tags": (f"Club night, 3 May\n{TAGGED}", ANN_WON),
    "a title above moves": (f"Club night, 3 May\n{WIN}", WON),
    "a mistyped move": ("K1O L10\nM10 N10", {"codes": ["syntax"]}),
    "either game": ("1. c3 d4 2. a1 a2", {"codes": ["ambiguous-game"]}),
    "as Five Stones": ("Five Stones\n1. c3 d4 2. a1 a2", {"codes": [], "turns": 2}),
    "a bad switch": (f'[Stalemate "perhaps"]\n{REPEAT}', {"codes": ["bad-tag"]}),
    "three in Keryo": (f'[Game "Keryo-Pente"]\n{THREE}', {"codes": []}),
    "three in Pente": (PENTE + THREE, {"codes": ["occupied"], "turn": 8}),
    "Shift-JIS": (SJIS.format("CA[Shift_JIS]").encode("sjis"), {"players": ["能", None]}),
    "Shift-JIS unsaid": (SJIS.format("").encode("sjis"), {"said": "--encoding"}),
    "deep SGF": ("(;GM[4];B[hh]" + "(;C[x]" * 1000 + ")" * 1001, {"codes": [], "turns": 1}),
    "chess": ("1. e4 e5 2. Nf3 Nc6", {"codes": ["unknown-game"], "said": "chess"}),
    "Go": ("(;GM[1];B[pd])", {"codes": ["unknown-game"], "said": "Go"}),
}


@pytest.mark.parametrize("route", ["fast path", "grammar"])
@pytest.mark.parametrize("name", CASES)
def test_the_right_verdict(monkeypatch, name, route):
    if route == "grammar":
        switch_off_fast_path(monkeypatch)
    data, *games = CASES[name]
    for game, wanted in zip(verdicts(data), games, strict=True):
        [first] = game["problems"][:1] or [{"turn": None, "message": ""}]
        game |= {"codes": codes(game), "notes": codes(game, "notes"), "turn": first["turn"]}
        game["said"] = wanted.get("said", "") in first["message"] and wanted.get("said")
        assert {key: game[key] for key in wanted} == wanted


def test_two_undos_bring_a_captured_pair_back():
    game = stonecli.judge(record(CASES["a freed point"][0])).game
    game.undo()
    game.undo()
    assert (game.captured, len(game.stones())) == ((0, 0), 4)


def test_odd_tags_are_written_back():
    tags = '[Player 1 Name "the "Rock""]\n[Player\'s Swapped? "N"]\n'
    assert stonecli.write(record(tags + WIN)).startswith(tags)


def test_offsets():
    assert list(map(str, record("0 R1 R3 U1").turns)) == ["K10", "L10", "N10", "K11"]


@pytest.mark.parametrize("target", ["pente-org", "sgf"])
def test_keryo_with_no_result_is_converted_there_and_back(target):
    there = run("convert", "--to", target, stdin='[Game "Keryo-Pente"]\n1. K10 L10 ?').stdout
    back = record(run("convert", "--to", "stones", stdin=there).stdout)
    assert (back.rules.id, back.claimed) == ("keryo", None)


def test_sgf_comments_are_whole():
    moves = record(r"(;GM[4];B[hh]C[a \] b \\];W[aa]C[not (;B[bb\]) a game])").moves
    assert [move.comments for move in moves] == [("a ] b \\",), ("not (;B[bb]) a game",)]
