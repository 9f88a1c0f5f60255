import pytest

from support.play import enter, enter_words, new_controller, prompt_text, reopened, turns, verified

NAMES = ["Ana", "Ben"]


def players(controller):
    return verified(controller.file.path)[0].record.players


@pytest.mark.parametrize("game", ["d-pente", "dk-pente"])
@pytest.mark.parametrize(
    ("colour", "seated"), [("white", ("Ben", "Ana")), ("black", ("Ana", "Ben"))]
)
def test_the_opener_places_four_and_the_other_chooses(game, colour, seated):
    controller = new_controller(game, NAMES, opening="centre")
    for point, stone in zip(["A1", "B2", "C4", "D7"], ["White", "Black"] * 2, strict=True):
        assert prompt_text(controller).startswith(f"Ana, place a {stone} stone")
        enter(controller, point)
    assert prompt_text(controller) == "Ben, choose your colour (White moves next)."
    assert enter(controller, "K10") == "A colour has to be chosen first."
    assert enter(controller, "more") == "Please answer white or black."
    enter(controller, colour)
    assert players(controller) == seated
    assert prompt_text(controller) == f"{seated[0]} (White) to move."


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
    controller = new_controller(game, NAMES)
    actors = []
    for line in f"A1 B2 C4 {rest}".split():
        actors.append(prompt_text(controller)[:3])
        enter(controller, line)
        controller = reopened(controller)
    assert actors == ["Ana", "Ana", "Ana", "Ben", "Ben", "Ben", "Ana"][: len(actors)]
    assert players(controller) == seated
    assert prompt_text(controller) == f"{seated[1]} (Black) to move."


def test_undo_and_redo_cross_the_choice_even_after_resuming():
    controller = new_controller("swap2-pente", NAMES)
    enter_words(controller, "A1 B2 C4 more E1 F3 black K10")
    controller = reopened(controller)
    enter_words(controller, "undo undo")
    assert prompt_text(controller).startswith("Ana, choose")
    assert players(controller) == ("Ana", "Ben")
    enter_words(controller, "undo undo undo")
    assert prompt_text(controller).endswith("or place two more.")
    enter_words(controller, "redo redo redo redo")
    assert players(controller) == ("Ben", "Ana")
    assert turns(controller) == "A1 B2 C4 E1 F3"


def test_who_resigns_during_the_opening_loses():
    controller = new_controller("d-pente", NAMES)
    enter_words(controller, "A1 resign")
    assert prompt_text(controller) == "Ben (Black) wins by resignation."
