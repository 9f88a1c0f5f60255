"""`stones engine`: the computer player on standard input and output."""

import click

from stonecli.cli import options
from stonecli.engine.levels import LEVELS, STRONGEST
from stonecli.rules.variants import Options


@click.command("engine")
@options.game_option
@click.option("--level", type=click.Choice(LEVELS), default=STRONGEST, show_default=True)
@click.option("--seed", type=int, default=0, metavar="N", help="Varies its choices.")
@options.gtp_rule_options
def command(level: str, seed: int, flags: Options) -> None:
    """Be the computer player, over version 2 of the Go Text Protocol.

    The game is Five Stones until --game or the command `stones-game` chooses another.
    `list_commands` lists what it understands.

    \b
    Example:
      printf 'play black K10\\ngenmove white\\n' | stones engine --game pente
    """
    from stonecli.arena.gtp.computer import ComputerServer
    from stonecli.draw.text import game_lines

    options.rules_from(flags)
    ComputerServer(flags, game_lines, level, seed).serve_standard_streams()
