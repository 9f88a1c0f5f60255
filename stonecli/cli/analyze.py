"""`stones analyze`: the best turn in a position, or a review of a whole game."""

import os
import sys
from functools import partial

import click

from stonecli.cli import options
from stonecli.rules.variants import Options

POSITION_SECONDS = 2.0
REVIEW_SECONDS = 0.5


@click.command("analyze")
@options.paths_argument
@click.option("--index", type=click.IntRange(1), metavar="N", help="Only this game of the input.")
@click.option(
    "--turn", type=click.IntRange(0), metavar="N", help="The position after so many turns."
)
@click.option(
    "--time",
    "seconds",
    type=options.SECONDS,
    help=f"For each position.  [default: {POSITION_SECONDS:g}, or {REVIEW_SECONDS} in a review]",
)
@click.option("--review", is_flag=True, help="Mark missed forced wins and the turn that lost.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Review, and write the games with comments and variations to this file.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@options.game_option
@options.rule_options
@options.encoding_option
def command(
    paths: tuple[str, ...],
    index: int | None,
    turn: int | None,
    seconds: float | None,
    review: bool,
    output: str | None,
    form: str,
    flags: Options,
    encoding: str | None,
) -> None:
    """Find the best turn, or where a game was lost.

    "Wins in N" is said only when it is proved against every defence. Anything else is called
    an estimate.

    \b
    Examples:
      stones analyze game.txt
      stones analyze game.txt --turn 12 --time 10
      stones analyze game.txt --review --output reviewed.txt
    """
    from stonecli.cli.inputs import Inputs
    from stonecli.report.analyzer import Analyzer

    review = review or output is not None
    if review and turn is not None:
        raise click.UsageError("--turn picks one position, and a review takes the whole game.")
    if output == "-" and form == "json":
        raise click.UsageError("The records and the JSON can't both go to standard output.")
    paths = options.paths_or_stdin(paths)
    inputs = Inputs(paths, flags, encoding)
    analyzer = Analyzer(
        seconds or (REVIEW_SECONDS if review else POSITION_SECONDS),
        as_json=form == "json",
        colour=options.wants_colour(sys.stdout),
        show=(lambda text: None) if output == "-" else click.echo,
        warn=partial(click.echo, err=True),
    )
    records = []
    for judged in [inputs.pick(index)] if index else inputs:
        if not review:
            analyzer.analyse(judged, turn)
        elif (record := analyzer.review(judged)) and output:
            records.append(record)
    exit_code = max(analyzer.exit_code, inputs.exit_code)
    if output and records:
        _write(output, records, protected=paths if exit_code or index else ())
    raise SystemExit(exit_code)


def _write(output: str, records: list[str], protected: tuple[str, ...]) -> None:
    """Writes --output, unless it is a `protected` input: one with games that `records` lacks."""
    from stonecli.cli.inputs import InputError
    from stonecli.files import atomic_output

    data = "\n".join(records).encode(errors="replace")
    if output == "-":
        sys.stdout.buffer.write(data)
        return
    if os.path.realpath(output) in map(os.path.realpath, protected):
        raise InputError(f"{output} is left as it was: writing it would drop games from it")
    try:
        with atomic_output(output) as stream:
            stream.write(data)
    except OSError as error:
        raise InputError(f"{output} can't be written: {error.strerror}") from None
