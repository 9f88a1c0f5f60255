from collections import Counter

import pytest

from stonecli.engine.player import COMPILED
from stonecli.engine.puzzles.defence import winning_line
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, read_puzzle, shipped_puzzles, write_puzzle
from stonecli.rules.symmetry import symmetries_of

LESSONS = 4
each_game = pytest.mark.parametrize("name", SHIPPED_GAMES)


@each_game
def test_lessons_come_first_and_then_a_spread_from_short_to_long(name):
    puzzles = shipped_puzzles(name)
    assert len(puzzles) >= 100
    assert all(0 < len(puzzle.lesson) <= 130 for puzzle in puzzles[:LESSONS])
    lengths = [puzzle.win_in for puzzle in puzzles[LESSONS:]]
    assert lengths == sorted(lengths)
    kinds = Counter((puzzle.win_in, puzzle.position.to_move) for puzzle in puzzles)
    assert all(kinds[turns, solver] >= 5 for turns in range(1, 6) for solver in (1, 2))


@each_game
def test_every_solution_wins_on_its_last_turn(name):
    for puzzle in shipped_puzzles(name):
        game = puzzle.game()
        game.play_all(list(puzzle.solution))
        assert game.outcome.winner == puzzle.position.to_move
        assert len(puzzle.solution) == 2 * puzzle.win_in - 1
        assert read_puzzle(write_puzzle(puzzle), puzzle.rules) == puzzle


@each_game
def test_no_puzzle_is_another_turned_or_mirrored(name):
    images = Counter()
    for puzzle in shipped_puzzles(name):
        symmetries = symmetries_of(puzzle.rules.width, puzzle.rules.height)
        stones = puzzle.position.owners().items()
        images.update(
            {
                frozenset(
                    (symmetries.cell_image(point.cell, way), owner) for point, owner in stones
                )
                for way in range(symmetries.count)
            }
        )
    assert set(images.values()) == {1}


@each_game
def test_the_early_puzzles_take_as_long_as_they_say(name):
    for puzzle in shipped_puzzles(name)[: 70 if COMPILED else LESSONS]:
        assert len(winning_line(puzzle.game(), puzzle.win_in)) == len(puzzle.solution)


def test_other_games_have_none():
    assert shipped_puzzles("gomoku") == []
