"""Turns as text, and the list of legal ones."""

import pytest

import stonecli
from stonecli import Game, Point, Turn
from stonecli.rules.variants import Options, configure

from support import COPIERS, played


@pytest.mark.parametrize(
    ("name", "before", "text", "printed"),
    [
        ("five-stones", "", "c3+d4", "c3+d4"),
        ("five-stones", "", " D4 + C3\n", "d4+c3"),
        ("five-stones", "c3+d4", "XC3", "xc3"),
        ("five-stones", "x1+x2", "x x1", "xx1"),
        ("five-stones", "", "resign", "resign"),
        ("pente", "", "x1", "X1"),
        ("connect6", "K10", "a1+a2", "A1+A2"),
    ],
)
def test_a_text_is_played_as_the_turn_that_the_notation_reads(name, before, text, printed):
    game = played(name, before, size=25, players=3 if name == "five-stones" else 2)
    parsed = stonecli.parse_turn(text, game)
    assert game.check(text) is None
    turn = game.play(text).turn
    assert (turn, str(turn), str(parsed)) == (parsed, printed, printed)


def test_a_text_is_in_the_games_lettering():
    game = Game(configure(Options("gomoku", columns="with-i")))
    assert game.play("I1").turn == Turn((Point(8, 0),))
    assert "I1" not in game.legal_turns()
    assert "J1" in game.legal_turns()


@pytest.mark.parametrize("text", ["", "x", "c3+", "c3+xd4", "hello", "c3+d4 a1+a2", "ç3"])
def test_a_text_that_is_no_turn_is_a_value_error(text):
    game = stonecli.new_game()
    for method in (game.check, game.play):
        with pytest.raises(ValueError, match="is not a turn, such as"):
            method(text)
    assert text not in game.legal_turns()


def test_an_illegal_text_is_refused_like_its_turn():
    assert played("five-stones", "c3+d4").check("c3+a1").code == "occupied"


@pytest.mark.parametrize("copier", COPIERS)
def test_a_five_stones_turn_prints_in_lower_case_and_is_otherwise_a_plain_turn(copier):
    plain = Turn((Point(0, 0), Point(0, 1)))
    game = stonecli.new_game()
    for turn in (next(game.legal_turns()), game.play(plain).turn):
        turn = COPIERS[copier](turn)
        assert (f"{turn}", turn, hash(turn)) == ("a1+a2", plain, hash(plain))
        assert repr(turn) == repr(plain)


@pytest.mark.parametrize(("name", "before"), [("five-stones", "c3+d4"), ("connect6", "C3")])
def test_legal_turns_hold_each_turn_in_either_order_however_often_asked(name, before):
    game = played(name, before, size=6)
    turns = game.legal_turns()
    for turn in game.legal_turns():
        assert Turn(turn.points[::-1], turn.replaces) in turns
        assert turn in turns
        assert str(turn) in turns
    assert [other for other in ("c3+a1", "a1+a1", "xa1", "resign", None) if other in turns] == []


def test_legal_turns_are_an_iterator_over_the_position_that_was_asked_about():
    game = stonecli.new_game()
    listed, turns = list(game.legal_turns()), game.legal_turns()
    game.play(first := next(turns))
    assert [first, *turns] == listed
    assert next(turns, None) is None
    assert first in turns
    assert (iter(turns) is turns, len(turns)) == (True, len(listed))


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_legal_turns_goes_on_from_the_same_place(copier):
    turns = stonecli.new_game().legal_turns()
    next(turns)
    assert list(COPIERS[copier](turns)) == list(turns) != []


def test_the_turns_of_a_five_stones_record_print_as_it_spells_them(tmp_path):
    (path := tmp_path / "game.txt").write_text("1. c3+d4 xc3")
    for (record,) in (stonecli.read(path.read_text()), stonecli.read_file(path)):
        assert list(map(str, record.turns)) == ["c3+d4", "xc3"]
