"""`stones play`"""

import os
import sys
from pathlib import Path

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import Reading, bad_option, rule_options, wants_colour
from stonecli.engine.levels import LEVELS
from stonecli.play.new_game import DEFAULT_LEVEL, new_game
from stonecli.play.resuming import resume
from stonecli.play.run import play
from stonecli.play.save_format import CannotResume
from stonecli.play.saving import CannotSave, SaveFile
from stonecli.referee.three_question import MATCH_ID, game_or_match_id
from stonecli.rules.variants import GAMES, OptionError, Options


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
    save: Path | None,
    resumed: str | None,
    plain: bool,
    ascii_only: bool,
) -> None:
    """Play at this terminal, with friends or against the computer.

    GAME is five-stones unless you name another: dragon-stones, three-question (a match of Dragon
    Stones between two people), or any that `stones rules` lists. Click, use the arrow keys and
    Enter, or type your turns. Every turn is saved.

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
    if flags.game == MATCH_ID and (seats or level):
        raise click.UsageError(
            "Three Question is a match between people: the computer has no truths to tell. "
            "To play it, try `stones play dragon-stones --computer 2`."
        )
    try:
        if resumed is None:
            controller = new_game(flags, names, seats, level, seed)
        else:
            controller = resume(resumed, flags)
        if save and not controller.file.is_at(save):
            controller.file = SaveFile.new(save)
            controller.save()
    except OptionError as error:
        raise bad_option(error) from None
    except (CannotResume, CannotSave) as error:
        raise InputError(str(error)) from None
    if status := play(
        controller, plain=plain, colour=wants_colour(sys.stdout), ascii_only=ascii_only
    ):
        raise SystemExit(status)
