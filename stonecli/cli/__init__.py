"""The `stones` command. Each subcommand is a module, loaded only when it is asked for."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from stonecli.signals import Terminated, unwinding_on_signals
from stonecli.version import VERSION

# In the order of --help. Each module has a click command named `command`.
COMMANDS = {
    "play": "Play at this terminal, with friends or against the computer.",
    "replay": "Step through a recorded game, study it, or draw it as a picture.",
    "verify": "Judge recorded games: files, folders, archives or a pipe.",
    "puzzle": "Find the forced win, in our puzzles or in your own games.",
    "rules": "List the games, or explain one.",
    "convert": "Rewrite records in another format, or tidy them.",
    "analyze": "Find the best turn, or where a game was lost.",
    "stats": "Count a collection: results, lengths, standings, duplicates.",
    "find": "Pick games from a collection, or explore its openings.",
    "match": "Play a match between two engines.",
    "engine": "Be the computer player, over GTP.",
}
INTERRUPTED = 130
PIPE_CLOSED = 141


class LazyGroup(click.Group):
    """The group of commands, which imports only the one that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        from stonecli.cli.options import format_options

        command: click.Command = import_module(f"stonecli.cli.{cmd_name}").command
        command.format_options = format_options  # type: ignore[method-assign]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            close = get_close_matches(name.lower(), COMMANDS, n=1)
            meant = f"verify {name}" if os.path.exists(name) and not close else "".join(close)
            advice = f" Did you mean {meant!r}?" if meant else ""
            ctx.fail(f"No such command {name!r}.{advice}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _ending_quietly():  # --help is written here
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> object:
        with _ending_quietly():
            return super().invoke(ctx)


@contextmanager
def _ending_quietly() -> Iterator[None]:
    """A closed pipe or Ctrl-C gives the code that a shell would, and a full disk one line."""
    try:
        try:
            yield
        finally:
            if not isinstance(sys.exception(), Terminated):  # nobody may be reading
                sys.stdout.flush()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or (is_windows_pipe and not error.filename):
            raise SystemExit(PIPE_CLOSED) from None
        click.echo(f"stones: {error.strerror or error}", err=True)
        raise SystemExit(2) from None


def _show_version(ctx: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        from stonecli.rules import board

        core = "uncompiled" if board.__file__.endswith(".py") else "compiled"
        click.echo(f"stones {VERSION} ({core})")
        ctx.exit()


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the core is compiled.",
)
def stones() -> None:
    """Play, replay and verify Five Stones, Dragon Stones and the Pente family.

    \b
    Examples:
      stones play
      stones replay game.txt
      stones verify club.zip
    """


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell: the exit code still tells
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        stream = getattr(sys, name)
        if hasattr(stream, "reconfigure"):  # a name that the terminal cannot show is no crash
            encoding = None if stream.isatty() else "utf-8"  # and not Windows' code page
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Hunting for cycles while modules load, and again at exit, is a tenth of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    with unwinding_on_signals():
        stones(prog_name="stones", windows_expand_args=False)  # `options.expanded` does that
