"""Reading the three dialects of SGF."""

import pytest

from stonecli.batch.driver import read_records
from stonecli.problems import Unreadable
from stonecli.report.diagnostics import diagnostic

from support.formats import SGF_WIN, judge_all, judge_one, problem_codes, spelled

GOOD = f"(;FF[4]GM[4]PB[Ana]{SGF_WIN})"
PENTE_DB_WIN = ";B[K10];W[A1];B[N10];W[A3];B[M10];W[A5];B[L10];W[A7];B[O10]"


def test_pente_db_colours_are_crossed():
    judged = judge_one(f"(;FF[4]GM[101]SZ[19]PW[Ana]PB[Ben]WR[1600]RE[W]({PENTE_DB_WIN}))")
    record = judged.record
    assert (judged.valid, judged.winner, record.claimed) == (True, 1, "1-0")
    assert (record.players, record.tag("Player 1 Rating")) == (("Ana", "Ben"), "1600")
    assert problem_codes(judge_one(f"(;GM[101]RE[B]{PENTE_DB_WIN})")) == ["wrong-result"]


@pytest.mark.parametrize(
    ("number", "game"),
    {
        101: "pente",
        103: "keryo",
        105: "gomoku",
        107: "d-pente",
        109: "g-pente",
        111: "poof",
        113: "connect6",
        115: "boat",
        117: "dk-pente",
        125: "o-pente",
        127: "swap2-pente",
        129: "swap2-keryo",
    }.items(),
)
def test_pente_db_numbers_and_their_speed_forms(number, game):
    for written in (number, number + 1):
        assert judge_one(f"(;GM[{written}];B[K10])").record.rules.id == game


def test_rated_brings_the_opening_rules():
    moves = ";B[K10];W[L9];B[M12])"
    assert problem_codes(judge_one("(;GM[101]RU[Rated]" + moves)) == ["opening"]
    assert judge_one("(;GM[101]RU[Unrated]" + moves).valid
    assert problem_codes(judge_one("(;GM[101]RU[Unrated];B[A1])")) == ["opening"]
    assert judge_one("(;GM[101];B[A1])").valid


def test_pente_db_leaves_the_result_of_a_draw_open():
    record = judge_one("(;GM[101]RE[RU[Rated]TM[-](;B[K10]))").record
    assert (record.claimed, record.rules.tournament) == ("1/2-1/2", True)


def test_letters_count_from_the_top_left_and_skip_none():
    assert spelled(judge_one("(;GM[4];B[aa];W[io];B[HH])").record) == "A15 J1 H8"
    assert spelled(judge_one("(;GM[4]SZ[20];B[tt])").record) == "U1"
    assert spelled(judge_one("(;GM[4]SZ[9:7];B[ia])").record) == "J7"
    assert spelled(judge_one("(;GM[4];B[aa])", size=(19, 19)).record) == "A19"


@pytest.mark.parametrize(
    ("written", "claimed", "termination"),
    [
        ("B+", "1-0", None),
        ("B+1", "1-0", None),
        ("B+Five", "1-0", None),
        ("W+R", "0-1", "resignation"),
        ("B+Resign", "1-0", "resignation"),
        ("W+T", "0-1", "time"),
        ("W+Forfeit", "0-1", "forfeit"),
        ("0", "1/2-1/2", None),
        ("Draw", "1/2-1/2", None),
        ("Void", None, None),
        ("?", None, None),
    ],
)
def test_results(written, claimed, termination):
    judged = judge_one(f"(;GM[4]RE[{written}];B[hh])")
    assert judged.valid
    assert (judged.record.claimed, judged.record.termination) == (claimed, termination)


def test_players_are_numbered_in_the_order_they_move():
    record = judge_one("(;GM[4]PB[Ana]PW[Ben]RE[W+];W[hh];B[aa])").record
    assert (record.players, record.claimed) == (("Ben", "Ana"), "1-0")


@pytest.mark.parametrize(
    ("rule", "game", "winner"),
    [
        ("", "freestyle", 1),
        ("RU[Gomoku]", "freestyle", 1),
        ("RU[0]", "freestyle", 1),
        ("RU[Standard]", "gomoku", None),
        ("RU[1]", "gomoku", None),
    ],
)
def test_six_in_a_row_goes_by_the_rule(rule, game, winner):
    six = ";B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh]"
    judged = judge_one(f"(;GM[4]{rule}{six})")
    rules = judged.record.rules
    assert (rules.id, rules.width, judged.winner) == (game, 15, winner)
    assert judge_one(f"(;GM[4]{rule}{six})", game="gomoku").winner is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(;GM[1]FF[4]SZ[19];B[pd];W[dp])", "Go"),
        ("(;FF[4]KM[6.5]AB[dd][pp];W[pd])", "Go"),
        ("(;GM[4]RU[Renju];B[hh])", "Renju"),
        ("(;GM[4]RU[4];B[hh])", "Renju"),
        ("(;GM[119]RU[Rated];B[K10];W[pass])", "Go"),
        ("(;GM[132]RE[odd];B[H8];W[pass])", "Renju"),
        ("(;GM[133];B[K10])", "Tombstone Pente"),
        ("(;GM[11];B[a1])", "Hex"),
        ("(;GM[77];B[aa])", "77"),
        ("(;EV[hex.mc.1]SO[http://www.littlegolem.com];W[ll];B[swap])", "Hex"),
        ("(;EV[null]SO[http://www.littlegolem.com];W[j4-g7/d7])", "Little Golem"),
    ],
)
def test_other_games_are_named_and_not_judged(text, name):
    judged = judge_one(text)
    assert (problem_codes(judged), judged.record.rules) == (["unknown-game"], None)
    assert name in judged.problems[0].message


@pytest.mark.parametrize("number", ["", "GM[1]", "GM[5]"])
def test_five_in_a_row_under_another_number_is_told_of_the_flag(number):
    text = f"(;{number}SZ[15]{SGF_WIN})"
    assert "--game" in judge_one(text).problems[0].hint
    assert judge_one(text, game="freestyle").winner == 1


@pytest.mark.parametrize("passes", [";W[]", ";W[tt]C[done]", ";W[pass];B[]"])
def test_a_pass_may_end_a_decided_game(passes):
    judged = judge_one(f"(;GM[4]RE[B+]{SGF_WIN}{passes})")
    assert (judged.problems, judged.notes, judged.turns, judged.winner) == ([], [], 9, 1)


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        ("(;GM[4]RU[Long Pro];B[hh])", "ignored-rule", "RU[Long Pro]"),
        ("(;GM[101]RU[No captures];B[K10])", "ignored-rule", "RU[No captures]"),
        ("(;GM[4]EV[Renju Open];B[hh])", "ignored-text", "EV[Renju Open]"),
        ("(;GM[4];B[hh];WW[ii])", "ignored-text", "WW[ii]"),
        ("(;GM[4];B[hh](;W[aa])(;W[a?];B[bb]))", "variation", "W[a?]"),
        ("On 19x19\n(;GM[4];B[hh])", "ignored-text", "19x19"),
        ("(;GM[4];B[hh])\nand then j9", "ignored-text", "j9"),
        ("(;GM[4];B[hh]) White wins", "ignored-text", "wins"),
        ("Vinnare: Ben\n(;GM[4]PW[Ben];B[hh])", "ignored-text", "Ben"),
        ("(;GM[4](;PB[Ana];B[hh])(;PB[Ben];B[aa]))", "several-games", "PB[Ben]"),
    ],
)
def test_what_is_set_aside_and_might_have_mattered_is_told(text, code, word):
    judged = judge_one(text)
    [note] = judged.notes + judged.problems
    assert (judged.valid, note.code) == (code in ("ignored-rule", "variation"), code)
    assert text.split("\n")[note.line - 1][note.column - 1 :][: note.length] == word


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[4]RU[Gomoku];B[hh];TR[hh];W[aa]XX[bb])",
        "(;GM[4]RU[Standard]EV[Standard league];B[hh])",
        "From a1.example, 3 May\n(;GM[4];B[hh])\nThanks",
    ],
)
def test_what_cannot_matter_is_not_noted(text):
    judged = judge_one(text)
    assert (judged.problems, judged.notes) == ([], [])


def test_a_flag_beats_the_file_with_a_note():
    judged = judge_one(f"(;GM[4]RU[Renju]{SGF_WIN})", game="freestyle")
    assert (judged.valid, judged.winner) == (True, 1)
    assert [note.code for note in judged.notes] == ["overridden-tag"]


@pytest.mark.parametrize("event", ["connect6.ch.29.1.1", "null", "ut1234"])
def test_little_golem_connect6(event):
    judged = judge_one(
        f"(;FF[4]EV[{event}]PB[Ana]PW[Ben]SO[http://www.littlegolem.com]"
        ";B[j10];W[j9k11];B[i11s19];W[resign])"
    )
    record = judged.record
    assert (record.rules.id, spelled(record)) == ("connect6", "K10 K9+L11 J11+T19")
    assert (record.players, record.claimed) == (("Ana", "Ben"), "1-0")
    assert (judged.valid, record.termination) == (True, "resignation")


def test_connect6_a_stone_a_node_with_a_fork_inside_a_turn():
    record = judge_one("(;GM[113];B[K10];W[A1](;W[A2];B[B1];B[B2])(;W[A3];B[C1]))").record
    assert spelled(record) == "K10 A1+A2 B1+B2"
    assert [spelled(line) for line in record.moves[1].variations] == ["A1+A3 C1"]


@pytest.mark.parametrize(
    ("text", "code", "turns"),
    [
        ("(;GM[4];B[hh];W[];B[aa])", "wrong-turn", 1),
        ("(;GM[4];B[hh];W[tt])", "wrong-turn", 1),
        ("(;GM[4];B[hh];B[ii])", "wrong-turn", 1),
        ("(;GM[4];B[hh][ii])", "wrong-turn", 0),
        ("(;GM[4]AB[aa][bb]PL[B];W[hh])", "wrong-turn", 0),
        ("(;GM[4];B[hh];AE[hh];W[hh])", "wrong-turn", 1),
        ("(;GM[113];B[K10];W[A1];B[B1])", "short-turn", 2),
        ("(;GM[113];B[K10];W[A1];W[A2];W[A3])", "wrong-turn", 2),
        ("(;GM[4];B[hh];W[resign];B[aa])", "after-end", 1),
        (f"(;GM[4]{SGF_WIN};W[oo])", "after-end", 9),
        (f"(;GM[4]{SGF_WIN};W[];B[oo])", "after-end", 9),
        ("(;GM[4]RE[B+R];B[hh];W[])", "wrong-turn", 1),
        ("(;GM[4];B[hh];W[hh])", "occupied", 1),
        ("(;GM[4];B[zz])", "off-board", 0),
        ("(;GM[101];B[I10])", "off-board", 0),
        ("(;GM[4];B[H8])", "syntax", 0),
        ("(;GM[4]SZ[99];B[hh])", "bad-tag", 0),
        ("(;GM[4];B[hh];SZ[19])", "bad-tag", 1),
        ("(;GM[4]RE[B+]RE[W+];B[hh])", "bad-tag", 0),
        ("(;GM[4]RE[maybe];B[hh])", "bad-tag", 1),
    ],
)
def test_nothing_odd_passes_silently(text, code, turns):
    judged = judge_one(text)
    assert (problem_codes(judged), judged.turns) == ([code], turns)


def test_a_pass_in_a_variation_only_cuts_it_short():
    judged = judge_one("(;GM[4];B[hh](;W[aa])(;W[bb];B[];W[cc]))")
    assert judged.valid
    assert spelled(judged.record.moves[1].variations[0]) == "B14"
    assert judged.record.losses


def test_escapes_and_brackets_in_comments():
    text = "(;GM[4]C[a \\] b \\\\];B[hh]C[so\\\r\nft (;B[aa\\]) (;GM[4\\]]TE[2];W[aa]C[(;]IT[])"
    record = judge_one(text).record
    assert record.comments == ["a ] b \\"]
    assert [move.comments for move in record.moves] == [("soft (;B[aa]) (;GM[4]",), ("(;",)]
    assert [move.marks for move in record.moves] == ["!!", "!?"]


def test_variations_replace_the_first_branch():
    record = judge_one("(;GM[4];B[hh](;W[aa](;B[bb])(;B[cc]))(;C[or];W[dd];B[ee])(;W[ff]))").record
    assert spelled(record) == "H8 A15 B14"
    assert [spelled(line) for line in record.moves[1].variations] == ["D12 E11", "F10"]
    assert [spelled(line) for line in record.moves[2].variations] == ["C13"]
    assert record.moves[1].variations[0].comments == ["or"]


def test_every_move_in_its_own_parenthesis():
    moves = "".join(f"(;{'BW'[turn % 2]}[aa]" for turn in range(1000))
    assert len(judge_one(f"(;GM[4]{moves}{')' * 1001}").record.moves) == 1000


def test_old_long_property_names():
    record = judge_one("(;GaMe[4]PlayerBlack[Ana];Black[hh];w[aa])").record
    assert (record.players[0], spelled(record)) == ("Ana", "H8 A15")


@pytest.mark.parametrize(
    "bad",
    [
        "(;GM[4];B[hh];W[aa]",
        "(;GM[4];B[hh](;W[aa]",
        "(;GM[4];B[hh]C[never closed)",
        "(;GM[4];B[hh]C[swallows;W[aa])",
        "(;GM[4]PB[Ana;B[hh];W[aa])",
        "(;GM[4];B[h",
        "(;GM[4];B[hh]);W[aa](;B[bb])(;B[cc]))",
        "(;GM[4];B[hh](;W[aa]);W[bb])",
        "(;GM[4];B[hh]C[see [1] here)](;W[aa])(;W[bb]))",
        "(;GM[4];B[hh]C[see [1]) here](;W[aa])(;W[bb]))",
        "(;GM[4];B[hh]((;W[aa])))",
        "(;GM[4];B[hh];W)",
        ";GM[4];B[hh])",
        "(GM[4];B[hh])",
        "(;G?[4];B[hh])",
    ],
)
@pytest.mark.parametrize("joint", ["", "\n"])
def test_one_bad_game_costs_only_itself(bad, joint):
    judged = judge_all(joint.join([GOOD, bad, GOOD]))
    assert [problem_codes(one) for one in judged] == [[], ["syntax"], []]
    assert judged[2].winner == 1


def test_a_problem_points_at_its_move():
    judged = judge_all(f"Title\r\n{GOOD}\r\n (;GM[4]PB[Zoë];B[hh]\r\n;W[aa]C[é];B[hh])")[1]
    assert judged.record.line == 3
    assert diagnostic("f", judged, judged.problems[0])[1:3] == [
        "    4 | ;W[aa]C[é];B[hh])",
        "      |            ^^^^^",
    ]


def test_games_read_in_runs_all_come_before_a_failure():
    def blocks():
        yield b"(;GM[4];B[hh])\n" * 29
        raise Unreadable("cut short")

    lines = []
    with pytest.raises(Unreadable, match="cut short"):
        lines.extend(record.line for record in read_records(blocks()))
    assert lines == list(range(1, 30))
