"""One seeded suite of properties, run on every game."""

import random

import pytest

import stonecli
from stonecli import Point, Turn
from stonecli.rules.variants import GAMES, Options, configure

from support import random_game, record

VARIANTS = [Options(game) for game in GAMES] + [
    Options("five-stones", players=3),
    Options("five-stones", size=(7, 5), players=6, repetition=True),
    Options("five-stones", size=(5, 5), stalemate=False, repetition=True),
    Options("dragon-stones", size=(5, 5)),
    Options("dragon-stones", size=(25, 7)),
    Options("pente", size=(9, 9), tournament=True),
    Options("o-pente", size=(7, 7)),
    Options("connect6", size=(7, 7), opening="centre"),
]


@pytest.fixture(
    scope="module", params=VARIANTS, ids=lambda options: f"{options.game}{options.size}"
)
def games(request):
    chance = random.Random(repr(request.param))
    return [random_game(configure(request.param), chance) for _ in range(6)]


def state(game):
    seen = game.stones(), game.to_move, game.captured, game.outcome, game.dropped
    return *seen, game.key, game.stones_left


def test_undo_restores_the_position(games):
    for finished in games:
        game, states = stonecli.Game(finished.rules), []
        for played in finished.history:
            states.append(state(game))
            assert game.play(played.turn) == played
        for before in reversed(states):
            game.undo()
            assert state(game) == before
        # A count that undoing left wrong would show when the game is played again.
        for played, before in zip(finished.history, states, strict=True):
            assert state(game) == before
            assert game.play(played.turn) == played
        assert state(game) == state(finished)


def test_listed_turns_are_exactly_the_accepted_ones(games):
    chance = random.Random(1)
    finished = games[0]
    game, rules = stonecli.Game(finished.rules), finished.rules
    points = [*rules.points(), Point(rules.width, 0), Point(0, -1), Point(99, 99)]
    checked = {0, 2, len(finished.history) // 2, len(finished.history) - 1, len(finished.history)}
    for number, played in enumerate([*finished.history, None]):
        if number in checked:
            listed = list(game.legal_turns())
            keys = {(frozenset(turn.points), len(turn.points), turn.replaces) for turn in listed}
            assert len(keys) == len(listed)
            tried = [Turn((point,), replaces) for point in points for replaces in (False, True)]
            tried += [Turn(tuple(chance.choices(points, k=2))) for _ in range(200)]
            for turn in tried + chance.sample(listed, min(len(listed), 50)):
                key = (frozenset(turn.points), len(turn.points), turn.replaces)
                assert (game.check(turn) is None) == (key in keys), turn
        if played:
            game.play(played.turn)


def test_write_then_read_is_the_identity(games):
    for game in games:
        text = stonecli.write(game, players=["Ana", 'B "] \\'])
        read = record(text)
        assert (read.rules, read.turns) == (game.rules, [played.turn for played in game.history])
        assert read.players[:2] == ("Ana", 'B "] \\')
        assert stonecli.write(read) == text
        verdict = stonecli.judge(read)
        assert verdict.valid
        assert verdict.game.outcome == game.outcome
        assert "move-number" not in [note.code for note in verdict.notes]


@pytest.mark.parametrize("symmetry", range(1, 8))
def test_a_rotated_or_mirrored_game_gets_the_same_verdict(games, symmetry):
    rules = games[0].rules
    turned = rules._replace(width=rules.height, height=rules.width) if symmetry & 4 else rules

    def moved(point):
        column = rules.width - 1 - point.column if symmetry & 1 else point.column
        row = rules.height - 1 - point.row if symmetry & 2 else point.row
        return Point(row, column) if symmetry & 4 else Point(column, row)

    for game in games:
        image = stonecli.Game(turned)
        for played in game.history:
            image.play(played.turn._replace(points=tuple(map(moved, played.turn.points))))
        assert (image.outcome, image.captured) == (game.outcome, game.captured)
        assert image.stones() == {moved(point): owner for point, owner in game.stones().items()}
