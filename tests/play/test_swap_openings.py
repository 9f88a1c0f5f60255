import pytest

from support.tables import asked, moves, new_table, reopened, say, turns, verified

NAMES = ["Ana", "Ben"]


def players(table):
    return verified(table.file.path)[0].record.players


@pytest.mark.parametrize("game", ["d-pente", "dk-pente"])
@pytest.mark.parametrize(
    ("colour", "seated"), [("white", ("Ben", "Ana")), ("black", ("Ana", "Ben"))]
)
def test_the_opener_places_four_and_the_other_chooses(game, colour, seated):
    table = new_table(game, NAMES, opening="centre")
    for point, stone in zip(["A1", "B2", "C4", "D7"], ["White", "Black"] * 2, strict=True):
        assert asked(table).startswith(f"Ana, place a {stone} stone")
        say(table, point)
    assert asked(table) == "Ben, choose your colour (White moves next)."
    assert say(table, "K10") == "A colour has to be chosen first."
    assert say(table, "more") == "Please answer white or black."
    say(table, colour)
    assert players(table) == seated
    assert asked(table) == f"{seated[0]} (White) to move."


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
    table = new_table(game, NAMES)
    actors = []
    for line in f"A1 B2 C4 {rest}".split():
        actors.append(asked(table)[:3])
        say(table, line)
        table = reopened(table)
    assert actors == ["Ana", "Ana", "Ana", "Ben", "Ben", "Ben", "Ana"][: len(actors)]
    assert players(table) == seated
    assert asked(table) == f"{seated[1]} (Black) to move."


def test_undo_and_redo_cross_the_choice_even_after_resuming():
    table = new_table("swap2-pente", NAMES)
    moves(table, "A1 B2 C4 more E1 F3 black K10")
    table = reopened(table)
    moves(table, "undo undo")
    assert asked(table).startswith("Ana, choose")
    assert players(table) == ("Ana", "Ben")
    moves(table, "undo undo undo")
    assert asked(table).endswith("or place two more.")
    moves(table, "redo redo redo redo")
    assert players(table) == ("Ben", "Ana")
    assert turns(table) == "A1 B2 C4 E1 F3"


def test_who_resigns_during_the_opening_loses():
    table = new_table("d-pente", NAMES)
    moves(table, "A1 resign")
    assert asked(table) == "Ben (Black) wins by resignation."
