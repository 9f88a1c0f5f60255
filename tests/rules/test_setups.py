"""A position as text and as a key, and games that start from one."""

import random

import pytest

import stonecli
from stonecli import Game
from stonecli.rules.position_text import read_position
from stonecli.rules.variants import GAMES, Options, configure

from support import COPIERS, played, random_game

EVERY_KIND = [
    *(Options(name, size=(9, 9)) for name in GAMES),
    Options(players=4),
    Options(stalemate=False),
    Options("gomoku", size=(11, 9), columns="with-i", first="Black"),
]
BOAT_FIVE = "White: A3 B3 C3 D3 E3 C4; Black: C5; to move: "


def from_its_text(game):
    return Game(game.rules, read_position(game.position(), game.rules))


def state(game):
    return game.position(), game.key, game.stones(), game.captured, game.outcome, str(game)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (played("five-stones", ""), "Red: ; Blue: ; to move: Red"),
        (played("five-stones", "d4+c3 a1+a2"), "Red: c3 d4; Blue: a1 a2; to move: Red"),
        (
            played("five-stones", "c3+d4 xc3"),
            "Red: d4; Blue: c3; to move: Red; last replaced: - c3",
        ),
        (played("five-stones", "c3+d4 xc3", stalemate=False), "Red: d4; Blue: c3; to move: Red"),
        (
            played("five-stones", "c3+d4 resign", players=3),
            "Red: c3 d4; Blue: ; Green: ; to move: Green; out: Blue",
        ),
        (
            played("pente", "E5 F5 A1 G5 H5"),
            "White: A1 E5 H5; Black: ; to move: Black; captured: 2 0",
        ),
        (played("connect6", "K10 A1"), "White: K10; Black: A1; to move: Black; stones left: 1"),
    ],
)
def test_the_text_of_a_position(game, text):
    assert game.position() == text
    assert state(from_its_text(game)) == state(game)


def test_case_order_spacing_and_empty_parts_do_not_matter():
    game = stonecli.new_game(position=" TO  MOVE:blue\nblue: -; red : D4, c3; captured: 0 0;")
    assert game.position() == "Red: c3 d4; Blue: ; to move: Blue"


@pytest.mark.parametrize("options", EVERY_KIND, ids=lambda options: options.game)
def test_a_game_goes_on_from_its_text_as_it_did_from_its_turns(options):
    chance = random.Random(1)
    for _ in range(6):
        game = random_game(configure(options), chance, most_turns=70)
        rest = [game.undo().turn for _ in range(chance.randint(1, len(game.history) - 3))]
        twin, start = from_its_text(game), state(game)
        assert list(twin.legal_turns()) == list(game.legal_turns())
        for turn in reversed(rest):
            assert (twin.play(turn)[:3], state(twin)) == (game.play(turn)[:3], state(game))
        if game.outcome:
            with pytest.raises(ValueError, match=r"already decided|only one player"):
                from_its_text(game)
        while twin.history:
            twin.undo()
        assert state(twin) == start


@pytest.mark.parametrize("options", EVERY_KIND, ids=lambda options: options.game)
def test_the_engine_plays_on_from_a_position(options):
    game = from_its_text(random_game(configure(options), random.Random(2), most_turns=6))
    for level in (1, 3):
        assert stonecli.choose_turn(game, level=level) in game.legal_turns()
    assert stonecli.analyze(game, seconds=0.02).best in game.legal_turns()


def test_the_book_is_not_followed_from_a_position():
    game = stonecli.new_game(position="Red: a1 b1 c1 d1; Blue: e1; to move: Red")
    assert str(stonecli.choose_turn(game, level="perfect")) == "xe1"


def test_keys_are_equal_just_for_equal_positions():
    assert played("pente", "K10 A1 L10").key == played("pente", "L10 A1 K10").key
    chance, keys = random.Random(1), {}
    for _ in range(60):
        game = random_game(configure(Options(size=(5, 5), players=3)), chance, most_turns=8)
        while game.history:
            assert keys.setdefault(game.position(), game.key) == game.key
            game.undo()
    assert len(set(keys.values())) == len(keys)


@pytest.mark.parametrize(
    ("name", "part"),
    [("pente", "captured: 2 0"), ("pente", "captured: 0 2"), ("connect6", "stones left: 1")],
)
def test_the_key_counts_more_than_stones(name, part):
    text = "White: A1; Black: B2; to move: White"
    one, other = (stonecli.new_game(name, position=each) for each in (text, f"{text}; {part}"))
    assert one.key != other.key


@pytest.mark.parametrize("copier", [*COPIERS.values(), Game.copy])
def test_a_copy_keeps_the_position_that_it_began_from(copier):
    game = stonecli.new_game(position="Red: c3; Blue: a1; to move: Blue")
    start = state(game)
    game.play("xc3")
    twin = copier(game)
    assert state(twin) == state(game)
    twin.undo()
    assert state(twin) == start != state(game)


def test_opening_rules_do_not_apply():
    for text in ("to move: White", "White: K10; Black: L10; to move: White"):
        assert "K11" in stonecli.new_game("pente", tournament=True, position=text).legal_turns()


def test_the_stalemate_rule_knows_the_last_replacement():
    game = stonecli.new_game(position="Blue: c3; to move: Red; last replaced: c3 c3")
    game.play("xc3")
    assert game.outcome == (2, "stalemate")


def test_the_first_position_counts_towards_a_repetition():
    text = "Red: c3; Blue: a1; to move: Red"
    game = stonecli.new_game(position=text, stalemate=False, repetition=True)
    for turn in ["xa1"] * 4:
        game.play(turn)
    assert game.outcome == (None, "repetition")


@pytest.mark.parametrize(("reply", "outcome"), [("C2", None), ("T19", (1, "line"))])
def test_a_boat_five_that_can_be_broken_must_survive_a_turn(reply, outcome):
    game = stonecli.new_game("boat", position=f"{BOAT_FIVE}Black")
    game.play(reply)
    assert game.outcome == outcome


def test_a_refusal_knows_the_stones_that_were_set_up():
    game = stonecli.new_game(position="Red: c3; Blue: a1; to move: Red")
    assert game.check("a1+a2").message == "a1 has held a Blue stone since the start"
    assert game.check("xc3").message == "c3 has been Red's own stone since the start"


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("five-stones", "", "one colour to move"),
        ("five-stones", "c3+d4", "no part of a position"),
        ("five-stones", "Green: c3; to move: Red", "no part of a position in Five Stones for 2"),
        ("five-stones", "Red: c3, Blue: a1; to move: Red", "semicolon"),
        ("five-stones", "Red: c3; red: a1; to move: Red", "twice"),
        ("five-stones", "to move: \x1b[2J", r'"\\x1b\[2J" is not Red or Blue'),
        ("five-stones", "Red: xc3; to move: Red", "not a point"),
        ("five-stones", "Red: g1; to move: Red", "off the 6x6 board"),
        ("five-stones", "Red: c3; Blue: C3; to move: Red", "more than one stone on c3"),
        ("five-stones", "to move: Red; captured: 2 0", "never captured"),
        ("five-stones", "to move: Red; last replaced: c3", "each player"),
        ("five-stones", "to move: Red; last replaced: c3 -", "no stone there"),
        ("five-stones", "Red: c3; to move: Red; last replaced: - c3", "no turn since"),
        ("five-stones", "Red: c3; to move: Red; stones left: 1", "never half played"),
        ("five-stones", "to move: Red; out: Red", "cannot be to move"),
        ("five-stones", "to move: Red; out: Blue", "decided: Red is the last one left"),
        ("five-stones", "Blue: a1 a2 a3 a4 a5; to move: Red", "decided: Blue has won with a line"),
        ("pente", "White: I5; to move: White", "no column I"),
        ("pente", "White: A1; to move: Black; last replaced: A1 -", "never replaced"),
        ("pente", "to move: White; captured: 3 0", "cannot add up to 3"),
        ("pente", "to move: White; captured: -2 0", "not a number"),
        ("pente", "to move: White; captured: 0 10", "decided: Black has won by captures"),
        ("pente", "to move: White; captured: 10 10", "only one player"),
        ("poof", "to move: White; captured: 5000 5000", "cannot add up"),
        ("boat", f"{BOAT_FIVE}White", "decided"),
        ("boat", "White: A3 B3 C3 D3 E3; to move: Black", "decided"),
        ("connect6", "to move: Black; stones left: 1", "has no stone"),
        ("connect6", "to move: Black; stones left: 3", "half played"),
    ],
)
def test_a_bad_position_is_refused_with_its_reason(name, text, why):
    with pytest.raises(ValueError, match=why):
        stonecli.new_game(name, position=text)


def test_a_full_board_is_decided_unless_stones_can_be_replaced():
    points = stonecli.new_game(size=5).rules.points()
    first, second = (
        " ".join(str(point) for point in points if (point.column // 2 + point.row) % 2 == side)
        for side in (0, 1)
    )
    game = stonecli.new_game(size=5, position=f"Red: {first}; Blue: {second}; to move: Red")
    assert stonecli.choose_turn(game, level=2).replaces
    with pytest.raises(ValueError, match="the board is full"):
        stonecli.new_game(
            "pente", size=5, position=f"White: {first}; Black: {second}; to move: White"
        )
