"""Inputs that fuzzing found fault with, each with its right answer."""

import pytest

from stonecli.batch.driver import read_records
from stonecli.output.rewrite import rewrite

from support import record as record_in


def test_a_bom_inside_an_sgf_value_is_dropped():
    record = record_in(b"(;GM[4]PB[A\xef\xbb\xbfna]\xef\xbb\xbf;B[hh])")
    assert (record.players[0], record.problems) == ("Ana", [])
    assert rewrite(record, "stones").losses == set()


def test_a_game_that_would_be_written_as_a_binary_file_is_refused():
    converted = rewrite(record_in(b"(;GM[4]GC[x]SO[\0\0\0\0];B[hh])"), "stones")
    assert (converted.text, converted.obstacle.code) == ("", "cannot-hold")


@pytest.mark.parametrize("space", [b"\x1c", b"\x1d", b"\x1e", b"\x1f"])
def test_any_space_may_stand_before_the_dot_of_a_move_number(space):
    record = record_in(b'[Game "Pente"]\n\n1%b. K10 L9 *\n' % space)
    assert (len(record.moves), record.problems) == (2, [])


@pytest.mark.parametrize("tags", [b'[Game "Five Stones"]', b'[Game "Five Stones"][Players "3"]'])
def test_a_short_turn_is_not_joined_to_the_next_when_written(tags):
    record = record_in(tags + b"\n1. a1 1... b1 *")
    copy = record_in(rewrite(record, "stones").text.encode())
    assert [str(turn) for turn in copy.turns] == ["a1", "b1"]


@pytest.mark.parametrize("start", ["\n\xa0 ", "\n\xa0", " \u200b"])
def test_any_mix_of_spaces_may_start_a_file(start):
    record = record_in(f'{start}[Game "Pente"]\n1. K10 L9'.encode())
    assert (record.rules.id, len(record.moves), record.problems) == ("pente", 2, [])


def test_the_longest_tag_name_is_written_back():
    record = record_in(b'[Game "Pente"]\n[%b"x"]\n1. K10' % (b"Q" * 61))
    assert record_in(rewrite(record, "stones").text.encode()) == record


def test_a_mark_inside_a_line_is_kept_wherever_the_blocks_break():
    first, second = b"1. K10 L9 2. N10 A1 *", b"\xef\xbb\xbf1. K10 *"
    assert [len(record.moves) for record in read_records([first, second])] == [4, 1]
