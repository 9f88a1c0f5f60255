import pytest

from stonecli.engine.search.alphabeta import AlphaBeta
from stonecli.engine.search.constants import DECIDED, PROBCUT_DEPTH
from stonecli.engine.search.root import UNLIMITED
from stonecli.engine.search.selective import SelectiveAlphaBeta

from support import played
from support.engine import move_named, network_search

TWO_THREES = "K10 A1 L10 A4 M11 A7 M12 T1", "M10"
QUIET = "K10 L9 N10 M8 M10 L10", "O10"


def searched(moves, name, depth, alpha, beta, kind=SelectiveAlphaBeta, **settings):
    """A move's score, and the nodes that it took."""
    game = played("dragon-stones", moves)
    tree = network_search(game).tree
    tree.set_budget(UNLIMITED)
    score = kind(tree, **settings).score_move(move_named(name), depth, alpha, beta)
    return score, tree.nodes


@pytest.mark.parametrize("depth", [3, PROBCUT_DEPTH + 1])
def test_no_guess_answers_a_question_about_a_forced_win(depth):
    assert searched(*TWO_THREES, depth, DECIDED, DECIDED + 1)[0] > DECIDED


@pytest.mark.parametrize("bound", [-900, 0, 900])
def test_a_guess_is_never_taken_for_a_forced_result(bound):
    score, _ = searched(*QUIET, PROBCUT_DEPTH + 1, bound, bound + 1)
    assert abs(score) < DECIDED
    assert (score > bound) == (bound < 900)


def test_caution_leaves_out_less_but_still_more_than_plain_alpha_beta():
    question = *QUIET, 4, 400, 401
    _, usual = searched(*question)
    _, cautious = searched(*question, caution=3)
    _, plain = searched(*question, kind=AlphaBeta)
    assert usual < cautious < plain
