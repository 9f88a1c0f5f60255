import pytest

from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, declare


@pytest.mark.parametrize(
    ("game", "assumption"),
    [
        (DRAGON_STONES._replace(line=4), "five or more"),
        (DRAGON_STONES._replace(turn_stones=3), "one or two stones"),
        (DRAGON_STONES._replace(colours=("A", "B", "C")), "between two players"),
        (DRAGON_STONES._replace(replacing=True), "captures nothing"),
        (FIVE_STONES._replace(colours=tuple("ABCDEFG")), "at most 6"),
        (FIVE_STONES._replace(boat=True), "need captures"),
    ],
)
def test_a_game_that_the_board_cannot_play_is_refused_when_declared(game, assumption):
    with pytest.raises(ValueError, match=assumption):
        declare(game)
