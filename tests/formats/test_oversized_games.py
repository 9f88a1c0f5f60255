"""An SGF or psq game that is past a limit costs only itself."""

import pytest

from stonecli import limits

from support.formats import PSQ_HEADER, PSQ_WIN, SGF_WIN, judge_all, judge_one, problem_codes

SGF_GAME = f"(;GM[4] PB[Zoë]\nRE[B+]\n{SGF_WIN})\n"
PAST_A_LIMIT = {
    "size": lambda: "C[" + "x" * limits.RECORD_BYTES + "])",
    "only (": lambda: "(" * limits.RECORD_BYTES,
    "only [": lambda: "[" * limits.RECORD_BYTES,
    "depth": lambda: "(;" * (limits.VARIATION_DEPTH + 1) + ")" * (limits.VARIATION_DEPTH + 2),
    "variations": lambda: "(;)" * (limits.ANNOTATIONS + 1) + ")",
    "comments": lambda: "C[x]" * (limits.ANNOTATIONS + 1) + ")",
    "turns": lambda: ";B[aa]" * (limits.TURNS + 1) + ")",
    "values": lambda: "LB" + "[]" * 5 * limits.TURNS + ")",
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_an_sgf_game_past_a_limit_costs_only_itself(limit):
    good = SGF_GAME
    judged = judge_all(f"{good}(;GM[4]{PAST_A_LIMIT[limit]()}\n{good}")
    assert [(problem_codes(one), one.record.line) for one in judged] == [
        ([], 1),
        (["limit"], 4),
        ([], 5),
    ]


@pytest.mark.parametrize(
    ("piece", "count"), [("1", limits.RECORD_BYTES), ("1,1,0\n", limits.TURNS + 9)]
)
def test_a_psq_game_past_a_limit_costs_only_itself(piece, count):
    judged = judge_all(PSQ_HEADER + piece * count + "\n" + PSQ_HEADER + PSQ_WIN)
    assert [problem_codes(one) for one in judged] == [["limit"], []]


def test_ten_thousand_nested_variations_are_read():
    judged = judge_one("(;GM[4]" + "(;B[aa])(;B[ab](;W[bb])(;W[bc]" * 5000 + ")" * 10_001)
    assert judged.valid
    assert sum(1 for _ in judged.record.lines()) == 10_001
