"""`stones analyze`: the best turn in a position, or a review of a whole game."""

import sys
from functools import partial
from typing import TYPE_CHECKING

import click

from stonecli.batch.driver import Judged
from stonecli.cli import options
from stonecli.cli.inputs import Inputs
from stonecli.cli.output import (
    check_not_shared,
    force_option,
    output_option,
    path_of,
    telling_refusal,
)
from stonecli.notation.header import new_record
from stonecli.notation.position_tag import options_shown
from stonecli.output.guard import Destination
from stonecli.referee.judge import judge
from stonecli.report.diagnostics import headline
from stonecli.rules.variants import Options

if TYPE_CHECKING:
    from stonecli.batch.driver import Judged

POSITION_SECONDS = 2.0
REVIEW_SECONDS = 0.5


@click.command("analyze")
@options.paths_argument
@options.position_option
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
@output_option("Review, and write the annotated games to this file, folder/ or .zip.")
@force_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@options.game_option
@options.rule_options
@options.encoding_option
def command(
    paths: tuple[str, ...],
    position: str | None,
    index: int | None,
    turn: int | None,
    seconds: float | None,
    review: bool,
    output: str | None,
    force: bool,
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
      stones analyze --from "Red: b3 c3 d3; Blue: c4 d4; to move: Blue"
    """
    from stonecli.engine.analyzer import Analyzer
    from stonecli.output.convert import Converter, new_game
    from stonecli.output.rewrite import NOTATION
    from stonecli.output.writers import record_output

    review = review or output is not None
    if review and turn is not None:
        raise click.UsageError("--turn picks one position, and a review takes the whole game.")
    check_not_shared(output, form)
    if position is not None and (paths or review or index or turn is not None):
        raise click.UsageError(
            "--from gives one position, so it takes no PATH, --index, --turn, --review or --output."
        )
    analyzer = Analyzer(
        seconds or (REVIEW_SECONDS if review else POSITION_SECONDS),
        as_json=form == "json",
        colour=options.wants_colour(sys.stdout),
        show=(lambda text: None) if output == "-" else click.echo,
        warn=partial(click.echo, err=True),
    )
    if position is not None:
        analyzer.analyse(_game_at(position, flags), None)
        return

    paths = options.paths_or_stdin(paths)
    inputs = Inputs(paths, flags, encoding, index=index)
    games = list(inputs) if index else inputs  # a game that is not there is told before any output
    if output is None:
        for judged in games:
            if review:
                analyzer.review(judged)
            else:
                analyzer.analyse(judged, turn)
        raise SystemExit(max(analyzer.exit_code, inputs.exit_code))

    destination = Destination(path_of(output), paths, encoding, rewrites=not index, force=force)
    converter = Converter(NOTATION, destination)
    try:
        with telling_refusal(), record_output(destination) as records:
            for judged in filter(analyzer.review, games):
                converter.write(new_game(judged, NOTATION), records)
                if converter.converted == 1:  # and not after an hour of reviews
                    destination.check_may_replace()
            exit_code = max(analyzer.exit_code, inputs.exit_code, min(converter.unconverted, 1))
            destination.loses_nothing = converter.loses_nothing and not exit_code
    finally:
        for line in converter.summary(headline):
            click.echo(line, err=True)
    raise SystemExit(exit_code)


def _game_at(position: str, flags: Options) -> "Judged":
    """The game of no turns that --from gives."""
    rules = options.rules_from(options_shown(position, flags))
    record = new_record(rules, (), start_position=options.start_position_from(position, rules))
    return Judged("--from", 1, judge(record))
