"""`stones play`"""

import os
import sys
from pathlib import Path

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import Reading, bad_option, position_option, rule_options, wants_colour
from stonecli.engine.levels import LEVELS
from stonecli.play.new_game import DEFAULT_LEVEL, new_game
from stonecli.play.resuming import resume
from stonecli.play.save_format import CannotResume
from stonecli.referee.three_question import MATCH_ID, game_or_match_id
from stonecli.replay.pictures import is_picture
from stonecli.rules.variants import GAMES, OptionError, Options
from stonecli.saving.files import CannotSave, SaveFile
from stonecli.table.run import TableOptions, run_table
from stonecli.terminal.console import supports_full_screen


def _read_game(name: str) -> str:
    try:
        return game_or_match_id(name)
    except OptionError:
        if os.path.isfile(name):
            raise OptionError(
                "game", "that is a file; to go on with it, use --resume FILE"
            ) from None
        raise


@click.command("play")
@click.argument("game", required=False, type=Reading("game", _read_game, *GAMES, MATCH_ID))
@click.option("--name", "names", multiple=True, metavar="NAME", help="A player; once for each.")
@click.option(
    "--computer",
    "seats",
    multiple=True,
    metavar="SEAT",
    help="The computer takes this seat: 1, 2, ... or a colour. May be repeated.",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="LEVEL",
    help=f"The computer's strength: 1 to 8, or perfect. [default: {DEFAULT_LEVEL}]",
)
@click.option("--seed", type=int, metavar="N", help="Makes the computer's play repeatable.")
@position_option
@click.option(
    "--save",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Keep the game in this new file, not in the data folder.",
)
@click.option(
    "--resume",
    "resumed",
    is_flag=False,
    flag_value="",
    type=click.Path(readable=False),
    metavar="[FILE]",
    help="Go on with this saved game, or with the latest unfinished one.",
)
@click.option("--plain", is_flag=True, help="No full screen: one turn or command a line.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
@rule_options
def command(
    flags: Options,
    names: tuple[str, ...],
    seats: tuple[str, ...],
    level: str | None,
    seed: int | None,
    position: str | None,
    save: Path | None,
    resumed: str | None,
    plain: bool,
    ascii_only: bool,
) -> None:
    """Play at this terminal, with friends or against the computer.

    GAME is five-stones unless you name another: dragon-stones, three-question (a match of Dragon
    Stones), or any that `stones rules` lists. Click, use the arrow keys and Enter, or type your
    turns. Every turn is saved. New game, My games, Review and Puzzles are all on the screen.

    \b
    Examples:
      stones play
      stones play dragon-stones --computer 2 --level 5
      stones play --name Ana --name Ben --name Cy --size 8
      stones play three-question --name Ana --name Ben
      stones play --resume
    """
    if resumed is not None and (names or seats or level or seed is not None):
        raise click.UsageError(
            "A resumed game keeps its players: leave out --name, --computer, --level and --seed."
        )
    if resumed is not None and position is not None:
        raise click.UsageError("A resumed game goes on where it stopped: leave out --from.")
    try:
        if resumed is None:
            controller = new_game(flags, names, seats, level, seed, position)
        else:
            controller = resume(resumed, flags)
        if save and is_picture(save):
            controller.notify(
                f"{save} will hold text. For a picture, type `save FILE{save.suffix}`."
            )
        if save and not controller.file.is_at(save):
            controller.file = SaveFile.new(save)
            controller.save()
    except OptionError as error:
        raise bad_option(error) from None
    except (CannotResume, CannotSave) as error:
        raise InputError(str(error)) from None
    full_screen = supports_full_screen() and not plain
    flags = flags._replace(game=controller.session.rules.id)  # which a resumed game has chosen
    options = TableOptions(full_screen, wants_colour(sys.stdout), ascii_only, flags)
    if status := run_table(controller, options):
        raise SystemExit(status)
