from itertools import chain
from random import Random

import pytest

import stonecli
from stonecli.engine.search import constants
from stonecli.engine.search.root import position_of, turn_of
from stonecli.engine.weights import TRAINED_GAMES, network_for, read_weights, weights_file
from stonecli.rules import codes
from stonecli.rules.packed import pack_turn
from stonecli.rules.setups import MOST_CAPTURED
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.variants import GAMES

from support import played
from support.engine import careless_game


def learned(game):
    return position_of(game, network_for(game.rules))


def opinion(position):
    return position.evaluate(), position.candidates(5, True)


def set_up(white, black, to_move="White", captured="0 0", name="dragon-stones"):
    text = f"White: {white}; Black: {black}; to move: {to_move}; captured: {captured}"
    return learned(stonecli.new_game(name, position=text))


def test_the_games_with_captures_have_a_network():
    with_network = {name for name, rules in GAMES.items() if network_for(rules)}
    assert with_network == {name for name, rules in GAMES.items() if rules.longest_capture}
    assert network_for(GAMES["keryo"]) is not network_for(GAMES["pente"])


@pytest.mark.parametrize("name", TRAINED_GAMES.values())
def test_the_weights_are_small_enough_not_to_overflow_when_compiled(name):
    weights = read_weights(weights_file(name))
    values = chain.from_iterable(chain.from_iterable(weights.values()))
    assert max(map(abs, values)) <= constants.MAX_WEIGHT
    assert min(weights["thresholds"][0]) >= 0


def test_the_limits_keep_every_short_within_16_bits():
    cells_changed = 1 + constants.AXIS_COUNT * constants.DIGITS
    assert cells_changed * constants.MAX_ACTIVATION < 2**15
    assert constants.AXIS_COUNT * constants.MAX_CHANNEL + constants.MAX_WEIGHT < 2**15


@pytest.mark.parametrize(("name", "size"), [("pente", 19), ("keryo", 9), ("o-pente", (25, 5))])
def test_catching_up_gives_what_a_fresh_look_does(name, size):
    rng, captures = Random(1), 0
    game = stonecli.new_game(name, size=size, tournament=False)
    position, moves = learned(game), []
    for step in range(150):
        if game.outcome or (moves and rng.random() < 0.3):
            position.unmake(moves.pop())
            game.undo()
        else:
            moves.append(rng.choice(position_of(game).candidates(4, False)))
            position.make(moves[-1])
            game.play(turn_of(moves[-1]))
        captures = max(captures, sum(game.captured))
        if step % 7 == 0 and not game.outcome:
            assert opinion(position) == opinion(learned(game))
    assert captures


def test_a_move_that_is_taken_back_and_made_again_leaves_the_same_opinion():
    position = learned(played("pente", "K10 L9 N10 M8 M10"))
    move = position.candidates(1, True)[0]
    position.make(move)
    first = opinion(position)
    position.unmake(move)
    position.make(move)
    assert opinion(position) == first


def test_the_stack_of_changes_can_fill_the_largest_board_after_the_most_captures():
    """Each captured stone is two changes more: its removal, and the stone that takes its place."""
    assert codes.MAX_SIDE**2 + 2 * 2 * MOST_CAPTURED < constants.MAX_CHANGES


def test_a_position_and_its_turned_or_mirrored_images_score_the_same():
    turns = [each.turn for each in careless_game("dragon-stones", 2).history[:14]]
    symmetries, scores = symmetries_of(19, 19), set()
    for symmetry in range(symmetries.count):
        game = stonecli.new_game("dragon-stones")
        for turn in turns:
            game.play(turn_of(symmetries.turn_image(pack_turn(turn), symmetry)))
        scores.add(learned(game).evaluate())
    assert len(scores) == 1


def test_it_sees_whose_move_it_is_and_not_their_colour():
    ours, theirs = "K10 M10 K12", "F6 H6 F8"
    to_move = set_up(ours, theirs).evaluate()
    assert to_move == set_up(theirs, ours, "Black").evaluate()
    assert to_move > 0 > -set_up(ours, theirs, "Black").evaluate()


@pytest.mark.parametrize("name", ["dragon-stones", "keryo"])
def test_it_counts_captures(name):
    counts = ["0 8", "0 4", "0 0", "4 0", "8 0"]
    scores = [set_up("K10 M10 H7", "L11 J12 N8", "White", each, name).evaluate() for each in counts]
    assert scores == sorted(set(scores))


def test_a_three_is_worth_less_when_one_of_its_stones_can_be_captured():
    safe = set_up("K10 L10 M10 L11", "O13 D4 D16", "Black").evaluate()
    exposed = set_up("K10 L10 M10 L11", "L12 D4 D16", "Black").evaluate()
    assert exposed > safe + constants.UNIT


def test_it_ranks_first_the_point_where_two_threats_meet():
    position = learned(played("dragon-stones", "H10 A1 M10 A19 K8 T1 K12 T19 J10 C3 K13 R17"))
    assert str(turn_of(position.candidates(1, True)[0])) == "K10"
