"""What each format keeps, drops and refuses."""

import random
import zipfile

import pytest
from sgfmill import sgf

from stonecli.formats.pente_org import SITE_GAMES
from stonecli.output.rewrite import rewrite
from stonecli.rules.variants import GAMES

from support import WIN
from support.formats import judge_one, spelled, summary

ANNOTATED = """# Club night
[Game "Pente"]
[Player1 "the "Rock" [jr]"]
[Player2 "Zoë \\\\"]
[Date "2024-05-03"]
[Weather "wet; W[et]"]
[Termination "time"]

{start} 1. K10! {a ] b \\\\} L9?! ({or} 1... L8 (1... L7) 2. A1 (2. A2) A3) 2. N10 {(;GM[4];B[aa}
(2. O10) M9 0-1 {end}
"""


def converted_to(text, target, **flags):
    converted = rewrite(judge_one(text, **flags).record, target)
    assert converted.obstacle is None
    return converted.text, {loss.kind for loss in converted.losses}


def test_sgf_keeps_everything():
    text, losses = converted_to(ANNOTATED, "sgf")
    record = judge_one(text).record
    assert losses == set()
    assert summary(judge_one(text)) == summary(judge_one(ANNOTATED))
    assert (record.heading, record.tag("Weather")) == (["# Club night"], "wet; W[et]")
    assert [move.marks for move in record.moves] == ["!", "?!", "", ""]
    assert record.moves[2].comments == ("(;GM[4];B[aa",)
    assert [spelled(line) for line in record.moves[1].variations] == ["L8 A1 A3", "L7"]


def test_sgfmill_reads_a_tree():
    game = sgf.Sgf_game.from_bytes(converted_to(ANNOTATED, "sgf")[0].encode())
    root, first, second, *_ = game.get_main_sequence()
    assert (root.get("GM"), root.get("PW"), root.get("RE")) == (101, 'the "Rock" [jr]', "B")
    assert (first.get_raw("B"), first.get("C")) == (b"K10", "a ] b \\\\")
    assert [child.get_raw("W") for child in first if child.has_property("W")] == [b"L9", b"L7"]
    assert len(second) == 2


def test_sgfmill_finds_the_same_points():
    text, _ = converted_to(
        '[Game "Freestyle"]\n[Termination "resignation"]\n1. A1 P15 2. J3 0-1', "sgf"
    )
    game = sgf.Sgf_game.from_bytes(text.encode())
    moves = [node.get_move() for node in game.get_main_sequence()[1:]]
    assert moves == [("b", (0, 0)), ("w", (14, 14)), ("b", (2, 8))]
    assert (game.get_size(), game.root.get("RE")) == (15, "W+R")


def test_pente_org_says_what_it_drops():
    text, losses = converted_to(ANNOTATED, "pente-org")
    assert losses == {"comments", "variations", "marks such as ! and ?"}
    assert text.startswith('[Game "Pente"]\r\n[Site "?"]\r\n')
    assert '[Date "05/03/2024"]' in text
    assert text.endswith("\r\n\r\n1. K10 L9 2. N10 M9 0-1\r\n")


def test_psq_says_what_it_drops():
    text, losses = converted_to(
        '[Game "Gomoku"]\n[Player1 "Ana"]\n[Site "X"]\n1. A1 {c} T19 1-0', "psq"
    )
    assert text == "Piskvorky 19x19, 0:0, 0\n1,19,0\n19,1,0\nhomo-1 Ana\nhomo-2\n-1\n1,Standard\n"
    assert losses == {"comments", "tags", "the claimed result"}


@pytest.mark.parametrize("target", ["stones", "pente-org", "sgf"])
def test_a_keryo_game_without_a_result_stays_one(target):
    text, _ = converted_to('[Game "Keryo-Pente"]\n[Result "?"]\n1. K10 L10 ?', target)
    record = judge_one(converted_to(text, "stones")[0]).record
    assert (record.rules.id, record.claimed) == ("keryo", None)


@pytest.mark.parametrize("game", [*SITE_GAMES, "dragon-stones"])
@pytest.mark.parametrize(
    "tags",
    ["", '[Rated "N"]', '[Rated "Y"]', '[Opening "centre"]', '[Rated "Y"][Opening "free"]'],
)
def test_rule_options_survive(game, tags):
    for moves in ("K10 L10 L11 M10", "A1 L10 K10"):
        original = f'[Game "{GAMES[game].title}"]{tags}\n{moves} *'
        rules, *rest = summary(judge_one(converted_to(original, "sgf")[0]))
        assert (rules.with_usual_names(), *rest) == summary(judge_one(original))
        assert (
            summary(judge_one(converted_to(original, "pente-org")[0]))[1:]
            == summary(judge_one(original))[1:]
        )


def test_flags_are_written_into_the_record():
    for target in ("stones", "sgf", "pente-org"):
        rules = judge_one(converted_to(WIN, target, game="keryo", tournament=True)[0]).record.rules
        assert (rules.id, rules.tournament) == ("keryo", True)


def test_dragon_stones_is_pente_on_pente_org():
    text, losses = converted_to(WIN, "pente-org")
    assert (judge_one(text).record.rules.id, judge_one(text).winner) == ("pente", 1)
    assert losses == {"the name Dragon Stones (it is written as Pente)"}


def test_connect6_on_pente_org_is_numbered_in_twos():
    text, _ = converted_to('[Game "Connect6"]\n1. K10 A1+A2 2. B1+B2 C1', "pente-org")
    assert text.endswith("\r\n1. K10 A1 2. A2 B1 3. B2 C1 ?\r\n")


@pytest.mark.parametrize("target", ["stones", "pente-org", "sgf"])
@pytest.mark.parametrize("ending", ["A9 A10", "0-1"])
def test_an_invalid_game_is_converted_whole(target, ending):
    original = f'[Game "Pente"]\n[Rated "N"]\n{WIN} {ending}'
    copy = judge_one(converted_to(original, target)[0])
    assert not copy.valid
    assert summary(copy) == summary(judge_one(original))
    assert copy.record.turns == judge_one(original).record.turns


@pytest.mark.parametrize(
    ("text", "target", "what"),
    [
        ("1. c3+d4", "sgf", "Five Stones"),
        ("1. c3+d4", "pente-org", "Five Stones"),
        (WIN, "psq", "Dragon Stones"),
        ('[Game "Freestyle"]\n1. H8', "pente-org", "Freestyle"),
        ('[Game "Pente"]\n[Size "13"]\n1. G7', "pente-org", "19x19"),
        ('[Game "Pente"]\n1. K10 xK10', "sgf", "kind of turn"),
        ('[Game "Freestyle"]\n1. H99', "sgf", "off the board"),
        ('[Game "Connect6"]\n1. K10 A1 2. B1+B2', "pente-org", "verdict"),
        ('[Game "Gomoku"]\n[Rated "N"]\n1. A1', "psq", "verdict"),
        (f'[Game "Gomoku"]\n{WIN} 0-1', "psq", "verdict"),
    ],
)
def test_a_game_that_a_format_cannot_hold(text, target, what):
    converted = rewrite(judge_one(text).record, target)
    assert converted.text == ""
    assert what in converted.obstacle.message


def test_deep_variations_are_written_without_recursion():
    original = "(;GM[4]" + "(;B[aa])(;B[ab](;W[bb])(;W[bc]" * 750 + ")" * 1501
    text, losses = converted_to(converted_to(original, "stones")[0], "sgf")
    assert (sum(1 for _ in judge_one(text).record.lines()), losses) == (1501, set())


def test_real_games_come_back_byte_for_byte(shared):
    games = []
    for path in sorted((shared / "records" / "pente-org").iterdir()):
        with zipfile.ZipFile(path) as archive:
            games += (archive.read(name) for name in archive.namelist() if name.startswith("game/"))
    for original in random.Random(4).sample(games, 150):
        for target in ("stones", "pente-org", "sgf"):
            text, losses = converted_to(original, target)
            assert (summary(judge_one(text)), losses) == (summary(judge_one(original)), set())
            assert converted_to(text, "pente-org")[0].encode() == original
        nodes = sgf.Sgf_game.from_bytes(text.encode()).get_main_sequence()
        assert len(nodes) == len(judge_one(original).record.moves) + 1


def test_every_game_of_the_family_keeps_its_verdict(vectors):
    for vector in random.Random(4).sample(vectors("pente-family"), 60):
        rated = "Y" if vector.get("tournament") else "N"
        original = f'[Game "{vector["game"]}"]\n[Rated "{rated}"]\n{vector["moves"]} *'
        for target in ("stones", "pente-org", "sgf"):
            assert (
                summary(judge_one(converted_to(original, target)[0]))[1:]
                == summary(judge_one(original))[1:]
            )
