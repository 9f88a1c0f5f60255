"""`stones play`"""

import os
import sys
from pathlib import Path

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import Reading, bad_option, position_option, rule_options, wants_colour
from stonecli.engine.levels import LEVELS
from stonecli.referee.three_question import MATCH_ID, game_or_match_id
from stonecli.rules.variants import GAMES, OptionError, Options
from stonecli.table.modes.match import mode_for
from stonecli.table.pictures import is_picture
from stonecli.table.saving.files import SaveFile, holds_data
from stonecli.table.saving.format import CannotResume
from stonecli.table.saving.resuming import recent_games, resume, unfinished_games
from stonecli.table.saving.series import Series
from stonecli.table.seating import DEFAULT_LEVEL, session_from_options, session_like
from stonecli.ui.run import Manner, run_table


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

    GAME is five-stones, dragon-stones, three-question (a match of Dragon Stones), or any that
    `stones rules` lists. With no options, the screen opens on the game and the players that you had
    last, or on Five Stones. Click or type your turns. Every turn is saved.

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
    manner = Manner.detect(plain, wants_colour(sys.stdout), ascii_only)
    is_bare = (flags, names, seats, level, seed, position) == (Options(), (), (), None, None, None)
    try:
        if resumed is not None:
            series = resume(resumed, flags)
        elif is_bare and manner.full_screen and (last := next(recent_games(), None)):
            series = Series([session_like(last)])
        else:
            series = Series([session_from_options(flags, names, seats, level, seed, position)])
    except OptionError as error:
        raise bad_option(error) from None
    except CannotResume as error:
        raise InputError(str(error)) from None
    play = mode_for(series)
    if resumed is None and manner.has_person:
        play.unfinished = next(unfinished_games(), None)
    if save and is_picture(save):
        play.notify(f"{save} will hold text. For a picture, type `save FILE{save.suffix}`.")
    if save and not series.file.is_at(save):
        _check_is_free(save)
        series.file = SaveFile(series.file.stem, save)
        play.notices += series.file.save(series.text)
    flags = flags._replace(game=series.session.rules.id)  # which a resumed game has chosen
    if status := run_table(play, manner, flags):
        raise SystemExit(status)


def _check_is_free(path: Path) -> None:
    if holds_data(path):
        raise InputError(
            f"{path} already exists, and is left alone: "
            "go on with it by --resume, or give --save another name"
        )
    if not os.path.isdir(path.parent):
        raise InputError(f"{path}: there is no folder {path.parent}")
