import random

import pytest

from stonecli.replay.picker import GamePicker
from stonecli.rules.variants import Options
from stonecli.table.navigation import Table
from stonecli.terminal.commands import Link

from support.play import enter, new_controller
from support.replay import PENTE, replay_of


@pytest.mark.parametrize("link", [Link.QUIT, Link.BACK])
def test_unsaved_notes_are_dropped_only_when_asked_twice(tmp_path, link):
    board = replay_of(tmp_path, f"{PENTE}1. K10")
    table = Table(board, Options())
    for text in ("one", "two"):
        board.comment(text)
        table.follow(link)
        assert "not saved" in board.take_notices()[0].text
    board.forward()  # by now the warning may be forgotten
    table.follow(link)
    assert table.places == [board]
    table.follow(link)
    assert table.places == []


def test_a_new_game_asks_about_the_notes_behind_it_too(tmp_path):
    board = replay_of(tmp_path, f"{PENTE}1. K10")
    table = Table(board, Options())
    board.comment("mine")
    for link in (Link.NEW_GAME, Link.PLAY):
        table.follow(link)
    assert table.places[0] is board
    assert "unsaved notes" in table.place.notices[0].text


def test_back_leads_to_my_games_and_to_the_replay_that_a_position_came_from():
    game = new_controller()
    enter(game, "a1+a2")
    table = Table(game, Options())
    table.follow(Link.MY_GAMES)
    table.place.games.has(1)
    table.follow(Link.OPEN)
    board = table.place
    for link in (Link.SET_UP, Link.PLAY, Link.PLAY, Link.BACK):
        table.follow(link)
    assert table.place is board
    board.save()
    table.follow(Link.BACK)
    assert len(list(table.place.games)) == 2


def test_a_position_is_still_there_after_a_look_at_the_form():
    table = Table(new_controller(), Options())
    for link in (Link.NEW_GAME, Link.SET_UP):
        table.follow(link)
    table.place.read(position := "Red: a1; Blue: b2; to move: Red")
    table.place.clear()
    for link in (Link.BACK, Link.SET_UP):
        table.follow(link)
    table.place.undo()
    assert table.place.game().position() == position


def test_back_never_leaves_a_game_that_has_nothing_behind_it():
    table = Table(new_controller(), Options())
    table.follow(Link.BACK)
    assert "`undo`" in table.place.notices[0].text


def test_a_game_that_is_left_for_another_stops_its_computer():
    thinking = new_controller(levels={1: "8"})
    table, task = Table(thinking, Options()), thinking.engine_task
    for link in (Link.NEW_GAME, Link.PLAY):
        table.follow(link)
    assert (task.stop.is_set(), len(table.places)) == (True, 1)


def test_no_walk_fails_and_the_menu_never_piles_up():
    game = new_controller()
    enter(game, "a1+a2", "resign")
    table, chance, kinds = Table(game, Options()), random.Random(1), set()
    links = [link for link in Link if link is not Link.QUIT]
    for _ in range(600):
        if isinstance(table.place, GamePicker):
            table.place.games.has(1)
        link = chance.choice(links)
        if link is not Link.BACK or len(table.places) > 1:
            table.follow(link)
        kinds.add(type(table.place).__name__)
    assert len(kinds) == 6
    for link in [Link.NEW_GAME, Link.MY_GAMES, Link.PUZZLES] * 2:
        table.follow(link)
    depth = len(table.places)
    for link in [Link.NEW_GAME, Link.MY_GAMES, Link.PUZZLES] * 5:
        table.follow(link)
    assert len(table.places) == depth
