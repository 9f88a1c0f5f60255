"""`stones match`: two engines, many games, and a score."""

from contextlib import ExitStack, closing

import click

from stonecli.cli import options
from stonecli.cli.output import check_not_shared, output_option, path_of, telling_refusal
from stonecli.rules.variants import Options


@click.command("match")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.game_option
@click.option("--games", type=click.IntRange(1), default=10, metavar="N", help="[default: 10]")
@click.option(
    "--time", "seconds", type=options.SECONDS, default="10", help="For a move.  [default: 10]"
)
@click.option("--seed", type=int, default=0, metavar="N", help="Chooses the openings.")
@click.option(
    "--opening-turns",
    type=click.IntRange(0, 40),
    metavar="N",
    help="Random turns that start each pair of games.  [default: 4, or 2 of two stones]",
)
@click.option(
    "--max-turns",
    type=click.IntRange(1, 100_000),
    default=400,
    metavar="N",
    help="A game this long is a draw.  [default: 400]",
)
@output_option("Add each game to this file as it ends.", dir_okay=False)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@options.gtp_rule_options
def command(
    first: str,
    second: str,
    games: int,
    seconds: float,
    seed: int,
    opening_turns: int | None,
    max_turns: int,
    output: str | None,
    form: str,
    flags: Options,
) -> None:
    """Play a match between two engines.

    A and B are each a level (1 to 8, or perfect) or a quoted command that speaks GTP. Every
    opening is played from both sides. An illegal move, a crash or a late answer forfeits that
    game, and the match goes on. Repetition is on unless switched off.

    \b
    Examples:
      stones match 5 4 --game dragon-stones --games 20
      stones match 8 "python mybot.py" --time 2 --output games.txt
    """
    from stonecli.arena.entrants import entrant_for
    from stonecli.arena.match import MatchSettings, play_match
    from stonecli.cli.inputs import InputError
    from stonecli.output.appending import appending_output
    from stonecli.report.match import MatchReport

    rules = options.rules_from(flags._replace(repetition=flags.repetition is not False))
    if rules.players != 2:
        raise click.BadParameter("a match is between two engines", param_hint="--players")
    check_not_shared(output, form)
    settings = MatchSettings(rules, games, seed, max_turns, opening_turns)
    with telling_refusal(), ExitStack() as stack:
        try:
            entrants = [
                stack.enter_context(closing(entrant_for(text, seconds))) for text in (first, second)
            ]
        except ValueError as error:
            raise InputError(str(error)) from None
        append = None if output is None else stack.enter_context(appending_output(path_of(output)))
        report = MatchReport([entrant.name for entrant in entrants])
        try:
            for finished in play_match(entrants, settings):
                report.add(finished)
                if append:
                    append(report.game_record(finished))
                click.echo(report.game_line(finished), err=True)
        finally:
            if report.score.games:  # an interrupted match still has a score
                score = report.as_json() if form == "json" else report.as_text()
                click.echo(score, err=output == "-")
