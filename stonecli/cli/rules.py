"""`stones rules`"""

import shutil
import sys

import click

from stonecli.cli.options import Reading, wants_colour
from stonecli.notation.tags import is_three_question
from stonecli.report import rulebook
from stonecli.rules.games import GAMES, find_game

_NARROWEST = 40


def _read_name(name: str) -> str:
    return rulebook.MATCH_ID if is_three_question(name) else find_game(name).id


@click.command("rules")
@click.argument("game", required=False, type=Reading("game", _read_name, *GAMES, rulebook.MATCH_ID))
def command(game: str | None) -> None:
    """List the games, or explain one with diagrams.

    \b
    Examples:
      stones rules
      stones rules five-stones
      stones rules three-question
    """
    colour = wants_colour(sys.stdout)
    width = rulebook.WIDTH
    if sys.stdout.isatty():
        width = max(min(shutil.get_terminal_size().columns - 2, width), _NARROWEST)
    if game is None:
        lines = rulebook.game_list(colour)
    elif game == rulebook.MATCH_ID:
        lines = rulebook.match_page(colour, width)
    else:
        lines = rulebook.game_page(GAMES[game], colour, width)
    click.echo("\n".join(lines))
