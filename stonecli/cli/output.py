"""The --output and --force options of the commands that write files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from stonecli.cli.inputs import InputError
from stonecli.cli.options import Command
from stonecli.output.guard import CannotWrite

STANDARD_OUTPUT = "-"


def output_option(help: str, dir_okay: bool = True) -> Callable[[Command], Command]:
    return click.option(
        "-o",
        "--output",
        metavar="PATH" if dir_okay else "FILE",
        type=click.Path(dir_okay=dir_okay, readable=False, allow_dash=True),
        help=help,
    )


force_option = click.option(
    "--force", is_flag=True, help="Replace an --output that exists. Never one that is an input."
)


def path_of(output: str | None) -> str | None:
    """The path that --output names, or None for standard output."""
    if output == "":
        raise click.BadParameter("it is empty", param_hint="--output")
    return None if output == STANDARD_OUTPUT else output


def check_not_shared(output: str | None, form: str) -> None:
    """A usage error if --output and --format json both ask for standard output."""
    if output == STANDARD_OUTPUT and form == "json":
        raise click.UsageError("The records and the JSON can't both go to standard output.")


@contextmanager
def telling_refusal() -> Iterator[None]:
    """Ends the command with the reason, and exit code 2, if its output cannot be written."""
    try:
        yield
    except CannotWrite as refusal:
        raise InputError(str(refusal)) from None
