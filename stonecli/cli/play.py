"""`stones play`"""

import os
import random
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stonecli.cli.options import Reading, rule_options, rules_from, wants_colour
from stonecli.engine.levels import LEVELS
from stonecli.referee.three_question import MATCH_ID, game_or_match_id
from stonecli.rules.variants import DRAGON_STONES, GAMES, OptionError, Options

if TYPE_CHECKING:
    from stonecli.play.controller import Table

USUAL_LEVEL = "3"
_LATEST = ""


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
    help=f"The computer's strength: 1 to 8, or perfect. [default: {USUAL_LEVEL}]",
)
@click.option("--seed", type=int, metavar="N", help="Makes the computer's play repeatable.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Keep the game in this new file, not in the data folder.",
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value=_LATEST,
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
    resume: str | None,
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
    if resume is None:
        table = _new_table(flags, names, seats, level, seed)
    elif names or seats or level or seed is not None:
        raise click.UsageError(
            "A resumed game keeps its players: leave out --name, --computer, --level and --seed."
        )
    else:
        table = _resumed_table(resume, flags)
    if save and not table.file.is_at(save):
        _save_to(table, save)
    sit_at(table, plain, ascii_only)


def has_full_screen() -> bool:
    on_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")


def sit_at(table: "Table", plain: bool, ascii_only: bool) -> None:
    """Plays until the table is left. A script learns by the exit code that nothing was saved."""
    from stonecli.play.start import open_table

    open_table(table, plain or not has_full_screen(), wants_colour(sys.stdout), ascii_only)
    if table.file.error:
        raise SystemExit(2)


def _new_table(
    flags: Options,
    names: tuple[str, ...],
    seats: tuple[str, ...],
    level: str | None,
    seed: int | None,
) -> "Table":
    from stonecli.play.controller import Table
    from stonecli.play.saving import SaveFile
    from stonecli.play.seating import read_seat, seat_people
    from stonecli.play.session import Session

    match = flags.game == MATCH_ID
    if match and (seats or level):
        raise click.UsageError(
            "Three Question is a match between people: the computer has no truths to tell. "
            "To play it, try `stones play dragon-stones --computer 2`."
        )
    flags = flags._replace(game=DRAGON_STONES.id if match else flags.game)
    seats = seats or ("2",) * bool(level)
    widest = rules_from(flags)
    widest = widest._replace(players=flags.players or len(widest.colours))
    try:
        levels = {read_seat(seat, widest): level or USUAL_LEVEL for seat in seats}
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--computer") from None
    players = flags.players or min(max(len(names) + len(levels), 2, *levels), widest.players)
    repetition = len(levels) == players if flags.repetition is None else flags.repetition
    flags = flags._replace(players=players, repetition=repetition)
    rules = rules_from(flags._replace(opening=flags.opening or "centre"))
    try:
        people = seat_people(rules, names, levels, match)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--name") from None
    seed = random.randrange(1_000_000) if seed is None else seed
    return Table(Session(rules, people, int(match), seed), SaveFile())


def _resumed_table(file: str, flags: Options) -> "Table":
    from stonecli.cli.inputs import InputError
    from stonecli.play.resuming import resume, resume_latest
    from stonecli.play.stored import CannotResume

    if file in (*GAMES, MATCH_ID) and not os.path.exists(file):
        file, flags = _LATEST, flags._replace(game=file)
    match = flags.game == MATCH_ID
    flags = flags._replace(game=DRAGON_STONES.id if match else flags.game)
    try:
        table = resume(Path(file), flags) if file else resume_latest(flags, match)
    except CannotResume as error:
        raise InputError(str(error)) from None
    table.tell(f"Resumed after turn {len(table.sitting.game.history)}.")
    return table


def _save_to(table: "Table", path: Path) -> None:
    from stonecli.cli.inputs import InputError
    from stonecli.play.saving import SaveFile, is_taken

    if is_taken(path):
        raise InputError(
            f"{path} already exists, and is left alone: "
            "go on with it by --resume, or give --save another name"
        )
    if not os.path.isdir(path.parent):
        raise InputError(f"{path}: there is no folder {path.parent}")
    table.file = SaveFile(path)
    table.save()
