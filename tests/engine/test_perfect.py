import pytest

import stonecli
from stonecli.engine import perfect, player


@pytest.mark.parametrize("symmetry", range(perfect.SYMMETRIES.count))
def test_the_book_answers_in_every_orientation(symmetry):
    for turns, booked in perfect.book().items():
        if turns:
            image = tuple(perfect.image_of(turn, symmetry) for turn in turns)
            answer = player.choose_turn(perfect.game_after(image), "perfect", 0)
            assert perfect.standard_form([*image, answer])[0] == (*turns, booked)


@pytest.mark.skipif(not player.COMPILED, reason="uncompiled, the proofs take minutes")
@pytest.mark.parametrize("seed", range(6))
def test_perfect_wins_within_eight_turns(seed):
    game = stonecli.new_game(repetition=True)
    while not game.outcome and len(game.history) < 15:
        game.play(player.choose_turn(game, "perfect" if game.to_move == 1 else "5", seed))
    assert game.outcome == (1, "line")
