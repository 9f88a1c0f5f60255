"""Counts the ways to open a game of Five Stones. The figures come from a separate program."""

import random

import pytest

import stonecli

COUNTS = {1: 630, 2: 354_690, 3: 176_716_260, 4: 77_663_417_580}


def every_turn(turns):
    return [(turn, 1) for turn in turns]


def few_placements(turns):
    """Every replacement, and some placements to stand for the rest.

    Nobody has five stones within four turns, so where a pair goes changes no count.
    """
    placements = [turn for turn in turns if not turn.replaces]
    first, second = random.Random(len(turns)).sample(placements, 2)
    replacements = every_turn(turn for turn in turns if turn.replaces)
    return [(first, 1), (second, len(placements) - 1), *replacements]


def perft(game, depth, choose, count=len):
    """The sequences of `depth` turns. `choose` picks turns, each with how many it stands for."""
    turns = list(game.legal_turns())
    if depth == 1:
        return count(turns)
    total = 0
    for turn, alike in choose(turns):
        game.play(turn)
        total += alike * perft(game, depth - 1, choose, count)
        game.undo()
    return total


@pytest.mark.parametrize("depth", [1, 2])
def test_turn_by_turn(depth):
    assert perft(stonecli.new_game(), depth, every_turn) == COUNTS[depth]


@pytest.mark.parametrize("depth", [3, 4])
def test_with_like_placements_counted_together(depth):
    assert perft(stonecli.new_game(), depth, few_placements) == COUNTS[depth]


@pytest.mark.parametrize(("depth", "repeats"), [(3, 0), (4, 1_260)])
def test_the_sequences_that_end_in_a_losing_repeat(depth, repeats):
    game = stonecli.new_game()

    def loses(turn):
        game.play(turn)
        outcome = game.outcome
        game.undo()
        return outcome is not None and outcome.how == "stalemate"

    def losing(turns):
        return sum(alike for turn, alike in few_placements(turns) if loses(turn))

    assert perft(game, depth, few_placements, losing) == repeats
