import pytest
from hypothesis import given
from hypothesis import strategies as st

import stonecli
from stonecli.notation.record import Tag

from support import record

ONE_LINE = st.text(st.sampled_from('ab "“”[]\\{}();#é\t\x1b'), max_size=12)


@pytest.mark.parametrize(
    "text",
    [
        "{first} 1. K10! {good} (1. K11?! {other} L9 (1... L8)) ({lead} 1. K12) L10 ; why }\n*",
        "1. K10 {two\n\n  lines} L10 1-0 {after}",
        "1. c3+d4 a1+a2 (1... xc3 2. xc3) 2. xa1 Resign",
        '[Players "3"]\n1. a1+a2 b1+b2 resign 2. c1+c2 (d1+d2) resign 1-0-0',
        '[Game "Connect6"]\n1. K10 A1 2. A3 (A2 A4) L10',
        "1. K10 I10 Z99 A0",
        "0 L12D30",
        '[Game "Five Stones"]\n1. a1 1... b1',
        '[Game "Five Stones"]\n[Players "3"]\n1. a1 1. b1 c1',
        "1. K10 Forfeit 0-1",
        '[Game "Connect6"]\n1. K10\n2. A1\n3. L10\n4. B1 B2',
        "1. K10 White wins on time",
        '[Termination "normal"]\n1. K10 resigns',
        "1. K10 {" + "a long comment " * 4 + "end} 1-0 Resign {and more}",
        '[Game "Pente"]\n',
    ],
)
def test_what_is_written_reads_back_equal(text):
    read = record(text)
    assert read.problems == []
    written = stonecli.write(read)
    assert record(written) == read
    assert stonecli.write(record(written)) == written


def test_records_differ_by_their_annotations():
    texts = ["K10", "K10!", "K10 {a}", "{a} K10", "K10 (K11)", "K10 (K12)", "K10 1-0", "K10 * {a}"]
    records = [record(text) for text in texts]
    assert [records.count(each) for each in records] == [1] * len(texts)


def test_the_layout():
    text = '# Club\n[event "x"] 1.c3-d4 a1 a2 {ok} 2.XA1!(2. b1b2) xa1 Blue wins'
    assert stonecli.write(record(text)) == (
        '# Club\n[event "x"]\n\n1. c3+d4 a1+a2 {ok}\n2. xa1! (2. b1+b2) 2... xa1 0-1\n'
    )


def test_pente_org_tags_are_written_back_as_they_came():
    tags = '[Player 1 Name "the "Rock""]\n[Player\'s Swapped? "N"]\n[Site "C:\\games"]\n'
    read = record(tags)
    assert read.players[0] == 'the "Rock"'
    assert stonecli.write(read).startswith(tags)


def test_a_value_may_end_in_a_bare_backslash():
    assert record('[Player1 "back\\"]\n1. K10').players[0] == "back\\"


def test_a_game_chosen_by_a_flag_is_written_as_a_tag():
    read = record("1. c3 d4 2. a1 a2", game="dragon-stones")
    assert record(stonecli.write(read)).rules == read.rules


@given(ONE_LINE, ONE_LINE, st.lists(ONE_LINE.map(str.strip), max_size=3))
def test_any_text_survives_in_tags_and_comments(question, answer, comments):
    read = record("1. K10 L10 *")
    read.tags = [Tag("Question", question), Tag("Answer", answer)]
    read.moves[0].comments = read.moves[1].comments = tuple(comments)
    read.comments = read.closing = comments
    assert stonecli.read(f"{stonecli.write(read)}\n" * 2) == [read, read]


def test_deep_variations_need_no_recursion():
    read = record("1. K10 " + "(K11 " * 10_000 + ")" * 10_000 + " L10")
    assert stonecli.judge(read).turns == 2
    assert record(stonecli.write(read)) == read
