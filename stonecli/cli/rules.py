"""`stones rules`"""

import shutil
import sys

import click

from stonecli.cli.options import Reading, wants_colour
from stonecli.notation.tags import is_three_question
from stonecli.report import rulebook
from stonecli.report.rulebook import MATCH_ID
from stonecli.rules.games import GAMES, find_game


def read_game(name: str) -> str:
    return MATCH_ID if is_three_question(name) else find_game(name).id


@click.command("rules")
@click.argument("game", required=False, type=Reading("game", read_game, *GAMES, MATCH_ID))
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
        width = min(shutil.get_terminal_size().columns - 2, width)
    if game is None:
        lines = rulebook.game_list(colour)
    elif game == MATCH_ID:
        lines = rulebook.match_page(colour, width)
    else:
        lines = rulebook.game_page(GAMES[game], colour, width)
    click.echo("\n".join(lines))
