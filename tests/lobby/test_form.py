import pytest

from stonecli.lobby.form import NewGameForm
from stonecli.rules.variants import GAMES, Options
from stonecli.terminal.notices import ActionRefused

from support.play import enter, new_controller


def chosen(form):
    return {choice.name: choice.value for choice in form.choices}


@pytest.mark.parametrize("game", [*GAMES, "three-question"])
def test_every_option_of_every_game_starts_a_game(game):
    form = NewGameForm()
    form.choose("game", game)
    for choice in form.choices[1:]:
        for value in choice.options:
            if choice.name in chosen(form):
                form.choose(choice.name, value)
                assert chosen(form)[choice.name] == value
            session = form.start().session
            assert session.in_match == (game == "three-question")
            assert str(session.rules.width) == chosen(form)["size"]


def test_the_side_level_and_names_are_seated():
    form = NewGameForm()
    for name, value in [("players", "3"), ("level", "PERFECT"), ("side", "Blue")]:
        form.choose(name, value)
    form.rename(0, "  Ana  Lee ")
    assert form.start().session.people == [
        ("Computer 1", "perfect"),
        ("Ana Lee", None),
        ("Computer 3", "perfect"),
    ]
    form.choose("game", "Three Question")
    form.rename(1, "Dragon")
    assert form.start().session.people == [("Ana Lee", None), ("Dragon", "perfect")]


def test_it_starts_out_as_the_last_game_was():
    friends = new_controller("pente", ["Ana", "Ben"], size=(11, 11))
    form = NewGameForm(friends.session)
    assert chosen(form) == {"game": "pente", "size": "11", "opponent": "friend"}
    assert form.names == {"White": "Ana", "Black": "Ben"}
    form.choose("game", "five-stones")
    assert chosen(form)["size"] == "6"

    untouched = new_controller()
    assert chosen(NewGameForm(untouched.session))["opponent"] == "computer"
    enter(untouched, "a1+a2")
    assert chosen(NewGameForm(untouched.session))["opponent"] == "friend"


def test_the_commands_rule_flags_hold_for_their_own_game_only():
    form = NewGameForm(flags=Options("pente", tournament=True))
    form.choose("game", "pente")
    assert form.rules.tournament
    form.choose("game", "keryo")
    assert (form.rules.tournament, form.rules.centre_first) == (False, True)


def test_what_cannot_be_had_is_refused():
    form = NewGameForm()
    with pytest.raises(ActionRefused, match="is not 1, 2"):
        form.choose("level", "9")
    form.rename(0, "computer")
    with pytest.raises(ActionRefused, match="same name"):
        form.start()
    form.choose("opponent", "friend")
    with pytest.raises(ActionRefused, match="no level"):
        form.choose("level", "1")
