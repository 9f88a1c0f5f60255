"""Shorthand for the tests of replay."""

from stonecli.batch.driver import judged_games
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.game_list import GameList
from stonecli.rules.variants import Options

PENTE = '[Game "Pente"]\n'
# Black lets an open three stand at turn 6, and blocks one end of the four too late.
LOST_TO_A_THREE = f"{PENTE}1. K10 A1 2. L10 A3 3. M10 A5 4. N10 J10 5. O10"


def games_in(folder, text):
    """The list of the games in this text, which is saved in the folder."""
    path = folder / "game.txt"
    path.write_text(text, encoding="utf-8")
    return GameList(judged_games([str(path)], Options()))


def replay_of(folder, text):
    return AnalysisBoard(games_in(folder, text))
