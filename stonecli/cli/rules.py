"""`stones rules`: lists the games, or explains one."""

import shutil
import sys

import click

from stonecli.cli.options import Reading, wants_colour
from stonecli.referee.three_question import MATCH_ID, game_or_match_id
from stonecli.rules.variants import GAMES
from stonecli.table.rulebook import pages as rulebook


@click.command("rules")
@click.argument("game", required=False, type=Reading("game", game_or_match_id, *GAMES, MATCH_ID))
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
