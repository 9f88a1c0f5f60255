import pytest

import stonecli
from stonecli.lobby.editor import EditorPresenter, PositionEditor
from stonecli.terminal.notices import ActionRefused


def edited(game, *lines):
    presenter = EditorPresenter(PositionEditor(stonecli.new_game(game)))
    for line in lines:
        presenter.enter(line)
    return presenter


def test_stones_are_placed_recoloured_and_removed():
    presenter = edited("five-stones", "a1 a2 a3", "BLUE a2, f6+f5", "f5", "turn")
    assert presenter.controller.game().position() == "Red: a1 a3; Blue: a2 f6; to move: Blue"


@pytest.mark.parametrize(
    ("game", "counts"), [("pente", [2, 4, 6, 8, 0]), ("keryo", [*range(2, 15), 0])]
)
def test_captures_go_through_every_count_that_a_game_can_have(game, counts):
    presenter, seen = edited(game, "black"), []
    for _ in counts:
        presenter.enter("capture")
        seen.append(presenter.controller.game().captured[1])
    assert seen == counts


def test_a_typed_position_is_kept_whole_until_it_is_changed():
    text = "Red: c3; Blue: a1; to move: Blue; last replaced: c3 -"
    presenter = edited("five-stones", text)
    assert presenter.controller.game().position() == text
    presenter.enter("c3")
    assert presenter.controller.game().position() == "Red: ; Blue: a1; to move: Blue"


def test_a_decided_position_says_so_and_cannot_be_played():
    presenter = edited("five-stones", "a1 b1 c1 d1 e1")
    assert presenter.display().status == "The position is already decided: Red has won with a line."
    with pytest.raises(ActionRefused, match="already decided"):
        presenter.controller.game()


@pytest.mark.parametrize(
    "line", ["a1 g9", "a1 green", "claer", "capture", "Red: z9; to move: Red", "Red: a1", "resign"]
)
def test_a_line_with_a_mistake_changes_nothing(line):
    presenter = edited("five-stones", "c3")
    with pytest.raises(ActionRefused):
        presenter.enter(line)
    assert presenter.controller.game().position() == "Red: c3; Blue: ; to move: Red"
