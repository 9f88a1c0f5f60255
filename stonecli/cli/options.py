"""The options that mean the same in every command."""

import functools
import math
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TextIO

import click

from stonecli.decoding import check_is_text_encoding
from stonecli.notation.tags import read_columns, read_opening, read_size
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import (
    GAMES,
    LETTERINGS,
    OptionError,
    Options,
    Rules,
    configure,
    find_game,
)

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from stonecli.rules.setups import Setup

Command = Callable[..., Any]


class Reading(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A value that a function reads, or refuses with ValueError."""

    def __init__(self, name: str, read: Callable[[str], object], *choices: str) -> None:
        self.name = name
        self._read = read
        self._choices = choices

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except OptionError as error:
            self.fail(str(error), param, ctx)
        except ValueError as error:
            self.fail(f"{value!r} is not {error}", param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        return [CompletionItem(word) for word in self._choices if word.startswith(incomplete)]


def _read_board_size(text: str) -> tuple[int, int]:
    size = read_size(text)
    configure(Options(size=size))
    return size


def _read_encoding(name: str) -> str:
    try:
        check_is_text_encoding(name)
    except LookupError:
        raise ValueError("an encoding, such as cp1251 or shift_jis") from None
    return name


def _read_colour(text: str) -> str:
    if text.title() not in ("Black", "White"):
        raise ValueError("black or white")
    return text.title()


def _read_seconds(text: str) -> float:
    try:
        seconds = float(text.removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise ValueError("a number of seconds, above 0 and up to a day")
    return seconds


def _check_alias(text: str) -> str:
    from stonecli.collection.names import read_alias

    read_alias(text)
    return text


def expanded(_context: object, _option: object, paths: tuple[str, ...]) -> tuple[str, ...]:
    """Paths with `*` and `~` filled in, if the shell has not: on Windows. No other value is."""
    if os.name != "nt":
        return paths
    from glob import glob

    found: list[str] = []
    for path in map(os.path.expanduser, paths):
        matches = [] if os.path.exists(path) else sorted(glob(path, recursive=True))
        found += matches or [path]
    return tuple(found)


SECONDS = Reading("seconds", _read_seconds)
GAME = Reading("game", lambda name: find_game(name).id, *GAMES)

game_option = click.option(
    "--game", type=GAME, help="The game, whatever the tags say. `stones rules` lists them."
)
encoding_option = click.option(
    "--encoding",
    type=Reading("name", _read_encoding),
    help="The files' encoding, if not UTF-8, UTF-16 or cp1252.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use. By default one, or every core for a large input.",
)
alias_option = click.option(
    "--alias",
    "aliases",
    type=Reading("alias", _check_alias),
    multiple=True,
    metavar="NAME=NAME",
    help='Two names of one person, who is shown by the second: "Lee, Ann=Ann Lee".',
)
copies_option = click.option(
    "--count-copies",
    "counts_copies",
    is_flag=True,
    help="Score a game as often as it was sent in, and not just once.",
)
event_option = click.option(
    "--event", "events", multiple=True, metavar="NAME", help="By the Event tag; * is any text."
)
round_option = click.option(
    "--round", "rounds", multiple=True, metavar="N", help="By the Round tag; 3 takes in 3.1."
)
paths_argument = click.argument(
    "paths",
    nargs=-1,
    metavar="[PATH]...",
    type=click.Path(readable=False, allow_dash=True),
    callback=expanded,
)
position_option = click.option(
    "--from",
    "position",
    metavar="TEXT",
    help='Start from a position, such as "Red: c3 d4; Blue: a1 a2; to move: Red".',
)


def start_position_from(text: str, rules: Rules) -> "Setup":
    """The position that --from gives, or a usage error."""
    from stonecli.notation.position_tag import possible_position

    try:
        return possible_position(text, rules)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--from") from None


class RuleOption(click.Option):
    """A flag that adjusts the rules. --help lists these apart."""


_rule_option = functools.partial(click.option, cls=RuleOption)
_RULE_OPTIONS = (
    _rule_option("--size", type=Reading("WxH", _read_board_size), help="Board: 13, or 13x9."),
    _rule_option(
        "--players", type=click.IntRange(2, MAX_PLAYERS), metavar="N", help="Five Stones players."
    ),
    _rule_option(
        "--stalemate/--no-stalemate", default=None, help="Repeating your own last move loses."
    ),
    _rule_option(
        "--repetition/--no-repetition", default=None, help="The same position three times draws."
    ),
    _rule_option(
        "--tournament/--no-tournament", default=None, help="The third stone leaves the centre."
    ),
    _rule_option(
        "--opening",
        type=Reading("centre|free", read_opening, "centre", "free"),
        help="Where the first stone may go.",
    ),
)
columns_option = _rule_option(
    "--columns",
    type=Reading("with-i|skip-i", read_columns, *LETTERINGS),
    help="Whether the column letters include I. By default they skip it.",
)
_FIRST_OPTION = _rule_option(
    "--first",
    "first_colour",
    type=Reading("black|white", _read_colour, "black", "white"),
    help="The colour that moves first, in games of Black and White.",
)


def rule_options(command: Command) -> Command:
    """Adds the rule flags. They arrive, with any parameter named `game`, as `flags: Options`."""
    return gtp_rule_options(columns_option(_FIRST_OPTION(command)))


def gtp_rule_options(command: Command) -> Command:
    """Like `rule_options`, but GTP fixes its own lettering and colours."""

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> Any:
        chosen = {name: arguments.pop(name, None) for name in Options._fields if name != "first"}
        flags = Options(**chosen, first=arguments.pop("first_colour", None))
        return command(flags=flags, **arguments)

    decorated: Command = with_flags
    for option in reversed(_RULE_OPTIONS):
        decorated = option(decorated)
    return decorated


def format_options(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    """Writes a command's own options for --help, and then its rule flags under their heading."""
    sections: dict[str, list[tuple[str, str]]] = {"Options": [], "Rule options": []}
    for param in ctx.command.get_params(ctx):
        if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
            sections["Rule options" if isinstance(param, RuleOption) else "Options"].append(row)
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)


def bad_option(error: OptionError) -> click.BadParameter:
    return click.BadParameter(str(error), param_hint=f"--{error.option}")


def rules_from(flags: Options) -> Rules:
    """The rules for a new game, or a usage error."""
    try:
        return configure(flags)
    except OptionError as error:
        raise bad_option(error) from None


def check_flags(flags: Options) -> None:
    """A usage error if --game names a game that cannot take the other rule flags."""
    if flags.game:
        rules_from(flags)


def paths_or_stdin(paths: tuple[str, ...]) -> tuple[str, ...]:
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("Name a file, folder or archive, or pipe records in.")
    return paths or ("-",)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
