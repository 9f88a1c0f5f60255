"""Shorthand for the tests of replay."""

from stonecli.batch.driver import judged_games
from stonecli.replay.controller import ReplayController
from stonecli.replay.game_list import GameList
from stonecli.rules.variants import Options

PENTE = '[Game "Pente"]\n'


def games_in(folder, text):
    """The list of the games in this text, which is saved in the folder."""
    path = folder / "game.txt"
    path.write_text(text, encoding="utf-8")
    return GameList(judged_games([str(path)], Options()))


def replay_of(folder, text):
    return ReplayController(games_in(folder, text))
