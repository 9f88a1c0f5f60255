import pytest

from support.play import enter, enter_words, new_play, reopened, turns, verified

NAMES = ["Ana", "Ben"]


def players(mode):
    return verified(mode.series.file.path)[0].record.players


@pytest.mark.parametrize("game", ["d-pente", "dk-pente"])
@pytest.mark.parametrize(
    ("colour", "seated"), [("white", ("Ben", "Ana")), ("black", ("Ana", "Ben"))]
)
def test_the_opener_places_four_and_the_other_chooses(game, colour, seated):
    mode = new_play(game, NAMES, opening="centre")
    for point, stone in zip(["A1", "B2", "C4", "D7"], ["White", "Black"] * 2, strict=True):
        assert mode.prompt.text.startswith(f"Ana, place a {stone} stone")
        enter(mode, point)
    assert mode.prompt.text == "Ben, choose your colour (White moves next)."
    assert enter(mode, "K10") == "A colour has to be chosen first."
    assert enter(mode, "more") == "Please answer white or black."
    enter(mode, colour)
    assert players(mode) == seated
    assert mode.prompt.text == f"{seated[0]} (White) to move."


@pytest.mark.parametrize("game", ["swap2-pente", "swap2-keryo"])
@pytest.mark.parametrize(
    ("rest", "seated"),
    [
        ("white", ("Ben", "Ana")),
        ("black", ("Ana", "Ben")),
        ("more E1 F3 white", ("Ana", "Ben")),
        ("more E1 F3 black", ("Ben", "Ana")),
    ],
)
def test_swap2_resumed_after_every_step(game, rest, seated):
    mode = new_play(game, NAMES)
    actors = []
    for line in f"A1 B2 C4 {rest}".split():
        actors.append(mode.prompt.text[:3])
        enter(mode, line)
        mode = reopened(mode)
    assert actors == ["Ana", "Ana", "Ana", "Ben", "Ben", "Ben", "Ana"][: len(actors)]
    assert players(mode) == seated
    assert mode.prompt.text == f"{seated[1]} (Black) to move."


def test_undo_and_redo_cross_the_choice_even_after_resuming():
    mode = new_play("swap2-pente", NAMES)
    enter_words(mode, "A1 B2 C4 more E1 F3 black K10")
    mode = reopened(mode)
    enter_words(mode, "undo undo")
    assert mode.prompt.text.startswith("Ana, choose")
    assert players(mode) == ("Ana", "Ben")
    enter_words(mode, "undo undo undo")
    assert mode.prompt.text.endswith("or place two more.")
    enter_words(mode, "redo redo redo redo")
    assert players(mode) == ("Ben", "Ana")
    assert turns(mode) == "A1 B2 C4 E1 F3"


def test_who_resigns_during_the_opening_loses():
    mode = new_play("d-pente", NAMES)
    enter_words(mode, "A1 resign")
    assert mode.prompt.text == "Ben (Black) wins by resignation."
