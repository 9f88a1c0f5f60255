"""Shorthand for the tests of replay."""

from stonecli.rules.variants import Options
from stonecli.table.game_list import GameList
from stonecli.table.modes.study import Study

from support.play import at_table

PENTE = '[Game "Pente"]\n'
# Black lets an open three stand at turn 6, and blocks one end of the four too late.
LOST_TO_A_THREE = f"{PENTE}1. K10 A1 2. L10 A3 3. M10 A5 4. N10 J10 5. O10"


def games_in(folder, text=None):
    """The list of the games in this text, which is saved in the folder; or of those saved last."""
    path = folder / "game.txt"
    if text is not None:
        path.write_text(text, encoding="utf-8")
    return GameList.under([str(path)], Options())


def replay_of(folder, text=None):
    return at_table(Study(games_in(folder, text), has_person=True))
