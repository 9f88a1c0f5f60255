"""The grammar's own promises: its examples, its messages and its page in the manual."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import stonecli
from stonecli.notation import grammar, vocabulary
from stonecli.notation.grammar import claims, people, rows, titles
from stonecli.notation.grammar.elements import Terminal

from support import ROOT, record, verdict

EXAMPLES = {
    example: element
    for module in (grammar, claims, people, rows, titles)
    for element in vars(module).values()
    if isinstance(element, Terminal)
    for example in element.examples
    if element.kind
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_terminal_reads_its_examples(example):
    """Some look at what follows them."""
    tokens = (
        EXAMPLES[example].read(before + example + rest, len(before))
        for before in ("", "3")
        for rest in ("", " c3", " \n")
    )
    assert example in [token.text.strip() for token in tokens if token]


@pytest.mark.parametrize("verb", vocabulary.WINS + vocabulary.LOSES)
def test_each_word_for_a_result_is_read(verb):
    found = verdict(f"White: Ann\nBlack: Bob\n1. K10 L10\nAnn {verb}")
    assert (found["valid"], found["claimed"]) == (True, "1-0" if verb in vocabulary.WINS else "0-1")


def test_the_manual_shows_this_grammar():
    """When this fails, run tools/make_grammar.py."""
    command = [sys.executable, ROOT / "tools" / "make_grammar.py", "--print"]
    printed = subprocess.check_output(command, encoding="utf-8", timeout=60)
    assert re.search(r"(?m)^line += tag ", printed)
    assert f"```grammar\n{printed}```" in (ROOT / "docs" / "notation.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("1. K10 {no end", 8, "comment is never closed"),
        ('[Event "x] 1. K10', 1, "tag is not closed"),
        ("1. K10 [Event]", 8, "a name and a value"),
        ("1. K10 1-0 L10", 12, '"L10" follows the result'),
        ("1. (K10 L10)", 4, "must follow the move"),
        ("1. K10 (K11 (K12)", 8, "variation is never closed"),
        ("1. K10 )", 8, "closes no variation"),
        ("1. K10 }", 8, "closes no comment"),
        ("1. !! K10", 4, 'mark "!!" follows no move'),
        ("1. 0 K11", 6, '"K11" is not an offset'),
        ("1. 0 U2D3", 6, '"U2D3" is not an offset'),
        ("1. 0 L2-U3", 6, '"L2-U3" is not an offset'),
        ("1. K10 0", 8, "0 means the centre only"),
        ("1. K10 L1O", 8, "letter O for a zero"),
        ("1. K10 10L", 8, "column letter comes first"),
        ("1. K10 10", 8, "lacks its column letter"),
        ("1. K10 Ll2", 8, "a letter for the figure 1"),
        ("1. K10 L-10", 8, "nothing stands between"),
        ("1. K10 3,4", 8, "its column is a letter"),
        ("1. K10 LL10", 8, "one letter and a number"),
        ("1. K10 pass", 8, "nobody may pass"),
        ("1. c3+d4 takes it", 10, "needs its point"),
        ("1. K10 [good]", 8, "brackets of a tag"),
        ("1. K10 what a move", 8, '"what a move" is not a turn'),
        ("1. KIO L10", 4, "not a player's name"),
        ("1. c3+d4 a1+", 10, '"a1+" is not a turn: + joins'),
        ("1. K10 oops", 8, '"oops" is not a turn such as'),
    ],
)
def test_each_syntax_error_names_its_cause_and_place(text, column, cause):
    (problem,) = verdict(text)["problems"]
    assert (problem["code"], problem["column"]) == ("syntax", column)
    assert cause in problem["message"]


def test_tags_below_a_mistake_still_name_the_game_and_its_people():
    found = verdict('[Event "x"] K1O\n[Game "Gomoku"]\n[Player1 "Ana"]\n1. K10')
    assert (found["game"], found["players"], found["turns"]) == ("gomoku", ["Ana", None], 0)


def test_a_result_inside_a_variation_is_only_a_comment():
    read = record("1. K10 (1. K11 1-0 L11) L10 0-1")
    [variation] = read.moves[0].variations
    assert (read.claimed, len(read.moves), variation.moves[0].comments) == ("0-1", 2, ("1-0",))


@pytest.mark.parametrize(
    ("text", "marks"),
    [("1. K10?", "?"), ("1. K10 ? L10", "?"), ("1. K10 ?\n", ""), ("? K10 L10", "")],
)
def test_a_question_mark_is_a_mark_unless_it_stands_for_the_result(text, marks):
    assert record(text).moves[0].marks == marks


def test_offsets_may_join_the_centre_to_another_stone():
    read = record('[Game "Connect6"]\n0 L1+U1 R2+0')
    assert [str(turn) for turn in read.turns] == ["K10", "J10+K11", "M10+K10"]


def test_threads_do_not_share_a_record():
    texts = [f"1. A{row} {{note}} " + f"B{row} " * 200 for row in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(record, texts, timeout=60)) == list(map(record, texts))


@pytest.mark.parametrize(
    ("typed", "turn"),
    [
        ("c3 d4", "c3+d4"),
        (" 2. xc3!? ", "xc3"),
        ("c3, d4.", "c3+d4"),
        ("0", "d4"),
        ("Resign", "resign"),
    ],
)
def test_a_typed_turn(typed, turn):
    assert str(stonecli.parse_turn(typed, stonecli.new_game())) == turn


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no turn"),
        ("3.", "no turn"),
        ("c3 zz", '"zz"'),
        ("c3 {x}", "not a turn"),
        ("0 K10", "K10"),
        ("c3+d4 resign", "by itself"),
    ],
)
def test_a_typed_text_that_is_no_turn(typed, cause):
    with pytest.raises(ValueError, match=cause):
        stonecli.parse_turn(typed, stonecli.new_game())
