"""Whatever a caller does to a Game, the compiled board under it stays whole."""

import copy
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction

import pytest

import stonecli
from stonecli import Game, IllegalTurn, Point, Turn
from stonecli.rules.variants import GAMES, Options, configure

from support import COPIERS, played, random_game


def state(game):
    return list(game.history), game.stones(), game.to_move, game.captured, game.outcome


def in_threads(*jobs):
    """Runs the jobs at once, switching among them as often as Python can."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(jobs)) as pool:
            return [future.result(60) for future in [pool.submit(job) for job in jobs]]
    finally:
        sys.setswitchinterval(interval)


def test_threads_that_ask_questions_all_get_the_same_answers():
    game = played("five-stones", "a1+b1 a6+b6 c1+d1 c6+f3")
    turns = list(game.legal_turns())

    def ask():
        return [(game.check(turn), game.outcome, game.to_move) for turn in turns * 5], state(game)

    assert in_threads(ask, ask, ask, ask) == [ask()] * 4


@pytest.mark.parametrize("name", ["five-stones", "keryo", "connect6"])
def test_threads_that_play_and_undo_leave_a_game_that_its_history_explains(name):
    game, chance = stonecli.new_game(name, size=6), random.Random(1)

    def meddle():
        for _ in range(100):
            with suppress(IllegalTurn, IndexError):  # another thread got there first
                if game.outcome or chance.random() < 0.3:
                    game.undo()
                else:
                    game.play(chance.choice(list(game.legal_turns())))
            copy.copy(game)

    in_threads(meddle, meddle, meddle, meddle)
    assert state(copy.copy(game)) == state(game)


@pytest.mark.parametrize("number", [-1, -6, 25, 2**31, -(2**63), 10**40])
def test_a_point_however_far_away_is_off_the_board(number):
    game = stonecli.new_game("pente", size=25)
    for point in (Point(number, 0), Point(0, number), Point(number, number)):
        assert game.check(Turn((point,))).code == "off-board"


@pytest.mark.parametrize(
    "turn",
    [
        *(Turn((Point(1, odd),)) for odd in (0.5, float("nan"), float("inf"), "1", None, 1j)),
        Turn(("K10",)),
        Turn(Point(1, 1)),
        Turn([Point(1, 1)]),
        Turn((Point(1, 1),), "no"),
        Point(1, 1),
        None,
    ],
    ids=repr,
)
def test_what_is_no_turn_is_a_type_error(turn):
    game = stonecli.new_game("pente")
    for method in (game.check, game.play):
        with pytest.raises(TypeError):
            method(turn)
    assert game.history == []


@pytest.mark.parametrize("game", ["five-stones", "pente", "connect6"])
@pytest.mark.parametrize(
    "turn", [Turn((Point(0, 0), Point(1, 1), Point(2, 2))), Turn((), replaces=True)], ids=repr
)
def test_a_turn_that_no_game_has_is_refused(game, turn):
    assert played(game, "").check(turn).code == "wrong-turn"


def test_other_kinds_of_whole_number_are_played_as_integers():
    class Byte(int):
        """Wraps round, as NumPy's small integers do."""

        def __add__(self, other):
            return Byte((int(self) + other + 128) % 256 - 128)

        def __mul__(self, other):
            return Byte(int(self) * other) + 0

    game = stonecli.new_game("pente", size=25)
    for point in (Point(Byte(21), Byte(23)), Point(22.0, Fraction(23)), (23, 23)):
        game.play(Turn((point,)))
    assert stonecli.write(game).endswith("1. W24 X24\n2. Y24 *\n")


@pytest.mark.parametrize(
    "change",
    [
        *({side: size} for side in ("width", "height") for size in (-1, 0, 26, 10**6, 9.5)),
        *({"players": players} for players in (-1, 0, 1, 7, 1000)),
        {"longest_capture": 2},
        {"turn_stones": 3},
        {"line": 0},
        {"split_turns": True},
    ],
    ids=repr,
)
def test_altered_rules_that_no_board_can_have_are_refused(change):
    with pytest.raises(ValueError, match="cannot be played"):
        Game(stonecli.new_game().rules._replace(**change))


def test_a_game_is_not_made_from_a_name():
    with pytest.raises(TypeError, match="new_game"):
        Game("pente")


def test_a_lengthened_history_cannot_take_the_board_back_past_its_start():
    game = played("pente", "K10")
    game.history *= 2
    game.undo()
    with pytest.raises(IndexError):
        game.undo()
    assert (game.stones(), game.to_move) == ({}, 1)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "options",
    [*map(Options, GAMES), Options(players=4, repetition=True, columns="with-i", size=(9, 6))],
    ids=lambda options: options.game,
)
def test_a_copy_is_the_same_game_on_its_own_board(options, copier):
    game = random_game(configure(options), random.Random(1))
    before, twin = state(game), COPIERS[copier](game)
    assert (state(twin), twin.rules) == (before, game.rules)
    while twin.history:
        twin.undo()
    assert (twin.stones(), state(game)) == ({}, before)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_keeps_half_a_turn_and_a_callers_attributes(copier):
    game = played("connect6", "K10 A1 A2 B1")
    game.label = "mine"
    twin = COPIERS[copier](game)
    assert twin.label == "mine"
    assert str(twin.play(Turn((Point.named("B2"),))).turn) == "B1+B2"


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "fail",
    [
        lambda: played("five-stones", "c3+d4 c3+a1"),
        lambda: stonecli.new_game("chess"),
        lambda: stonecli.new_game(size="big"),
        lambda: stonecli.parse_turn("hello", stonecli.new_game()),
        lambda: stonecli.read(""),
    ],
)
def test_an_exception_is_copied_whole(fail, copier):
    with pytest.raises((ValueError, stonecli.Unreadable)) as raised:
        fail()
    error = raised.value
    error.add_note("seen")
    twin = COPIERS[copier](error)
    assert (type(twin), twin.args, vars(twin)) == (type(error), error.args, vars(error))
