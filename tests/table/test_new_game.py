import pytest

from stonecli.engine.levels import LEVELS
from stonecli.rules.variants import GAMES, Options
from stonecli.table.modes.new_game import NewGameForm
from stonecli.table.table import Table

from support.play import at_table, bare_play, enter, new_play, play


def chosen(form):
    return {choice.name: choice.value for choice in form.choices}


def options(form, name):
    return next([*choice.options] for choice in form.choices if choice.name == name)


@pytest.mark.parametrize("game", [*GAMES, "three-question"])
def test_every_option_of_every_game_starts_a_game(game):
    form = NewGameForm()
    form.enter(f"game {game}")
    for choice in form.choices[1:]:
        for value in choice.options:
            if choice.name in chosen(form):
                form.enter(f"{choice.name} {value}")
                assert chosen(form)[choice.name] == value
            session = form.session()
            assert session.in_match == (game == "three-question")
            assert str(session.rules.width) == chosen(form)["size"]


def test_the_side_level_and_names_are_seated():
    enter(form := NewGameForm(), "players 3", "LEVEL 7", "side Blue", "name 1  Ana  Lee ")
    assert form.session().people == [("Computer 1", "7"), ("Ana Lee", None), ("Computer 3", "7")]
    enter(form, "game Three Question", "name 2 Dragon")
    assert form.session().people == [("Ana Lee", None), ("Dragon", "7")]


def test_three_games_come_first_and_the_rest_under_more():
    form = NewGameForm()
    assert options(form, "game") == ["five-stones", "dragon-stones", "three-question", "more"]
    enter(form, "game more")
    assert ({*options(form, "game")}, form.rules.id) == ({*GAMES, "three-question"}, "five-stones")


@pytest.mark.parametrize("change", ["side red", "size 8", "players 3", "game pente"])
def test_perfect_is_offered_only_where_it_is(change):
    enter(form := NewGameForm(), "side blue", "level perfect")
    assert (options(form, "level"), form.session().people[0].level) == ([*LEVELS], "perfect")
    enter(form, change)
    assert ("perfect" in options(form, "level"), chosen(form)["level"]) == (False, "8")


def test_it_starts_out_as_the_last_game_was():
    form = NewGameForm([new_play("pente", ["Ana", "Ben"], size=(11, 11)).session])
    assert chosen(form) == {"game": "pente", "size": "11", "opponent": "friend"}
    assert [row[:2] for row in form.names] == [("White", "Ana"), ("Black", "Ben")]
    enter(form, "game five-stones")
    assert chosen(form)["size"] == "6"

    untouched = new_play()
    assert chosen(NewGameForm([untouched.session]))["opponent"] == "computer"
    enter(untouched, "a1+a2")
    assert chosen(NewGameForm([untouched.session]))["opponent"] == "friend"


@pytest.mark.parametrize(("has_person", "level", "name"), [(True, "2", "Ana"), (False, "3", "")])
def test_a_person_but_no_script_has_their_name_and_level_remembered(has_person, level, name):
    play(["--name=Ana", "--level=2"], ["a1+a2"])
    table = Table(bare_play(), has_person=has_person)
    table.mode.enter("new")
    assert (chosen(table.mode)["level"], table.mode.names[0].value) == (level, name)


def test_the_commands_rule_flags_hold_for_their_own_game_only():
    enter(form := NewGameForm(flags=Options("pente", tournament=True)), "game pente")
    assert form.rules.tournament
    enter(form, "game keryo")
    assert (form.rules.tournament, form.rules.centre_first) == (False, True)


def test_what_cannot_be_had_is_refused():
    form = at_table(NewGameForm())
    assert "is not 1, 2" in enter(form, "level 9")
    assert "same name" in enter(form, "opponent friend", "name 1 Al", "name 2 al", "start")
    assert "not a choice" in enter(form, "level 1")
