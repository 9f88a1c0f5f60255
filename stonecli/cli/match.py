"""`stones match`: two engines, many games, and a score."""

import json
import math
from contextlib import ExitStack
from typing import TYPE_CHECKING, BinaryIO

import click

from stonecli.cli import options
from stonecli.rules.variants import Options
from stonecli.words import counted, printable

if TYPE_CHECKING:
    from stonecli.arena.match import Finished, Score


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
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Add each game to this file as it ends."
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@options.rule_options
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
    from stonecli.arena.entrants import entrant
    from stonecli.arena.match import Score, Terms, play_match
    from stonecli.cli.inputs import InputError

    rules = options.rules_from(flags._replace(repetition=flags.repetition is not False))
    if rules.players != 2:
        raise click.BadParameter("a match is between two engines", param_hint="--players")
    turns = 4 // rules.turn_stones if opening_turns is None else opening_turns
    score = Score()
    with ExitStack() as stack:
        try:
            entrants = []
            for text in (first, second):
                entrants.append(entrant(text, seconds))
                stack.callback(entrants[-1].close)
            records = stack.enter_context(open(output, "ab")) if output else None
        except ValueError as error:
            raise InputError(str(error)) from None
        except OSError as error:
            raise InputError(f"{output} can't be written: {error.strerror}") from None
        names = [printable(each.name) for each in entrants]
        if names[0] == names[1]:
            names = [f"{names[0]} (A)", f"{names[1]} (B)"]
        try:
            for finished in play_match(entrants, Terms(rules, games, seed, turns, max_turns)):
                score = score.plus(finished)
                if records:
                    _add_record(records, finished, names, sum(score))
                click.echo(f"game {sum(score)}: {_story(finished, names)}", err=True)
        finally:
            if sum(score):  # an interrupted match still has a score
                click.echo(_as_json(score, names) if form == "json" else _as_text(score, names))


def _fault(finished: "Finished", names: list[str]) -> str:
    loser = "" if finished.winner is None else f"{names[finished.seats[2 - finished.winner]]} "
    return printable(f"{loser}{finished.reason}")


def _story(finished: "Finished", names: list[str]) -> str:
    from stonecli.referee.wording import outcome_phrase, player_label

    game, seated = finished.game, [names[seat] for seat in finished.seats]
    if game.outcome:
        turns = counted(len(game.history), "turn")
        return f"{outcome_phrase(game.rules, seated, game.outcome)} after {turns}"
    if finished.winner is None:
        return f"a draw: {_fault(finished, names)}"
    return f"{player_label(game.rules, seated, finished.winner)} wins: {_fault(finished, names)}"


def _add_record(records: BinaryIO, finished: "Finished", names: list[str], number: int) -> None:
    from stonecli.notation.header import new_record
    from stonecli.notation.results import result_for
    from stonecli.notation.writer import write_record

    game = finished.game
    tags = [("Round", str(number)), ("Result", result_for(finished.winner, 2))]
    tags += [("Termination", finished.termination)] if finished.termination else []
    turns = (played.turn for played in game.history)
    record = new_record(game.rules, turns, [names[seat] for seat in finished.seats], tags)
    record.closing += [_fault(finished, names)] * bool(finished.reason)
    records.write(f"{write_record(record)}\n".encode())
    records.flush()


def _as_text(score: "Score", names: list[str]) -> str:
    elo, low, high = (f"{value:+.0f}".replace("inf", "infinity") for value in score.elo())
    return (
        f"{names[0]} against {names[1]}: {score.wins} won, {score.draws} drawn, "
        f"{score.losses} lost ({score.share:.1%})\n"
        f"Elo difference {elo} (95% interval {low} to {high})"
    )


def _as_json(score: "Score", names: list[str]) -> str:
    elo, low, high = (round(value) if math.isfinite(value) else None for value in score.elo())
    figures = {"score": score.share, "elo": elo, "elo_low": low, "elo_high": high}
    return json.dumps({"players": names, **score._asdict(), **figures})
