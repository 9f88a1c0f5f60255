"""`stones match`: two engines, many games, and a score."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

import click

from stonecli.arena.sprt import HIGH, Sprt
from stonecli.batch.driver import Failure, Skipped, judged_games
from stonecli.cli import options
from stonecli.cli.inputs import InputError
from stonecli.cli.output import check_not_shared, output_option, path_of, telling_refusal
from stonecli.engine.levels import LEVELS
from stonecli.output.guard import Destination
from stonecli.problems import is_about_reading
from stonecli.report.diagnostics import headline
from stonecli.rules.variants import Options

if TYPE_CHECKING:
    from stonecli.arena.openings import RecordedOpening

_MOST_TESTED_GAMES = 20_000


@click.command("match")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.game_option
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="[default: 10, two for each opening, or 20,000 with --sprt]",
)
@click.option(
    "--sprt",
    "test",
    type=options.Reading("bounds", Sprt.read),
    metavar="LOW,HIGH",
    help="Stop once it is clear which Elo difference A has over B. Exits 1 unless it is HIGH.",
)
@click.option(
    "--time", "seconds", type=options.SECONDS, default="10", help="For a move.  [default: 10]"
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="Chooses the openings, and seeds the engines."
)
@click.option(
    "--opening-turns",
    type=click.IntRange(0, 40),
    metavar="N",
    help="Random turns that start each pair of games.  [default: 4, or 2 of two stones]",
)
@click.option(
    "--openings",
    "openings_path",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="Records to start from, in place of random turns.",
)
@click.option(
    "--max-turns",
    type=click.IntRange(1, 100_000),
    default=400,
    metavar="N",
    help="A game this long is a draw.  [default: 400]",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Games to play at once.  [default: 1]",
)
@output_option("Add each game to this file as it ends.", dir_okay=False)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@options.gtp_rule_options
@options.columns_option
def command(
    first: str,
    second: str,
    games: int | None,
    test: Sprt | None,
    seconds: float,
    seed: int,
    opening_turns: int | None,
    openings_path: str | None,
    max_turns: int,
    jobs: int,
    output: str | None,
    form: str,
    flags: Options,
) -> None:
    """Play a match between two engines.

    A and B are each a level (1 to 8, or perfect) or a quoted command that speaks GTP. Every
    opening is played from both sides. An illegal move, a crash or a late answer forfeits that
    game, and the match goes on. The exit code is 2, with no score, if a program never gets as far
    as a move. Repetition is on unless switched off.

    \b
    Examples:
      stones match 5 4 --game dragon-stones --games 20
      stones match 8 "python mybot.py" --time 2 --output games.txt
      stones match 5 "python mybot.py" --openings openings.txt --jobs 4
      stones match "./new-bot" "./old-bot" --sprt 0,20 --time 0.1
    """
    from stonecli.arena.entrants import entrant_for
    from stonecli.arena.match import MatchSettings, play_match
    from stonecli.arena.report import MatchReport
    from stonecli.output.appending import appending_output

    flags = flags._replace(repetition=flags.repetition is not False)
    rules = options.rules_from(flags._replace(columns=None))  # GTP has its own lettering
    if rules.players != 2:
        raise click.BadParameter("a match is between two engines", param_hint="--players")
    check_not_shared(output, form)
    if openings_path is not None and opening_turns is not None:
        raise click.UsageError("--opening-turns is for random openings, and not for --openings.")
    if output and openings_path and Destination(path_of(output), [openings_path]).replaces_input:
        raise click.UsageError("--output is one of the --openings, which the games would spoil.")
    over_gtp = not {first, second} <= {*LEVELS}
    openings = [] if openings_path is None else _read_openings(openings_path, flags, over_gtp)
    games = games or 2 * len(openings) or (_MOST_TESTED_GAMES if test else 10)
    settings = MatchSettings(rules, games, seed, max_turns, opening_turns, openings)
    with telling_refusal(), ExitStack() as stack:
        try:
            entrants = [
                stack.enter_context(closing(entrant_for(text, seconds))) for text in (first, second)
            ]
        except ValueError as error:
            raise InputError(str(error)) from None
        append = None if output is None else stack.enter_context(appending_output(path_of(output)))
        report = MatchReport(entrants, flags.columns, test)
        if jobs == 1:
            match = play_match(entrants, settings)
        else:
            from stonecli.arena.parallel import play_in_parallel

            match = play_in_parallel(entrants, settings, jobs)
        records = []  # which wait while there may prove to be no score
        try:
            for finished in stack.enter_context(closing(match)):
                report.add(finished)
                if append:
                    records.append(report.game_record(finished))
                    while records and not report.why_no_score:
                        append(records.pop(0))
                click.echo(report.game_line(finished), err=True)
                if report.accepted:
                    break
        finally:
            if report.score.games and not report.why_no_score:  # even if it was interrupted
                score = report.as_json() if form == "json" else report.as_text()
                click.echo(score, err=output == "-")
    if report.why_no_score:
        raise InputError(report.why_no_score)
    if test and report.accepted != HIGH:
        raise SystemExit(1)


def _read_openings(path: str, flags: Options, over_gtp: bool) -> list["RecordedOpening"]:
    """Every record under the path. The first that is no opening ends the command."""
    from stonecli.arena.openings import RecordedOpening, opening_problem

    openings = []
    for item in judged_games([path], flags):
        if isinstance(item, Failure):
            raise InputError(str(item))
        if isinstance(item, Skipped):
            if not item.is_hidden:
                click.echo(str(item), err=True)
            continue
        if problem := opening_problem(item.verdict, over_gtp):
            raise InputError(headline(item.file, problem))
        for note in filter(is_about_reading, item.verdict.notes):
            click.echo(headline(item.file, note, note=True), err=True)
        assert item.verdict.game is not None
        openings.append(RecordedOpening.of(item.verdict.game))
    if len(titles := sorted({opening.rules.title for opening in openings})) > 1:
        click.echo(f"the openings mix {' and '.join(titles)}; --game plays all as one", err=True)
    return openings
