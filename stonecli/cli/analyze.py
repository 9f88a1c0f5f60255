"""`stones analyze`: the best turn in a position, or a review of a whole game."""

import json
import sys
from typing import TYPE_CHECKING, BinaryIO

import click

from stonecli.cli import options
from stonecli.rules.variants import Options
from stonecli.words import counted, printable

if TYPE_CHECKING:
    from stonecli.batch.driver import Judged
    from stonecli.rules.game import Game

POSITION_SECONDS = 2.0
REVIEW_SECONDS = 0.5
LONGEST_REVIEW = 2_000  # turns
_FIXED_FIELDS = ("best", "line", "win_in", "loss_in", "nodes")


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

    review = review or output is not None
    if review and turn is not None:
        raise click.UsageError("--turn picks one position, and a review takes the whole game.")
    if output == "-" and form == "json":
        raise click.UsageError("The records and the JSON can't both go to standard output.")
    paths = options.paths_or_stdin(paths)
    inputs = Inputs(paths, flags, encoding)
    seconds = seconds or (REVIEW_SECONDS if review else POSITION_SECONDS)
    run = _Run(seconds, form == "json", quiet=output == "-", keeping=output is not None)
    for judged in [inputs.pick(index)] if index else inputs:
        run.take(judged, review, turn)
    exit_code = max(run.exit_code, inputs.exit_code)
    if output:
        _write(output, run.records, paths, whole=exit_code == 0 and index is None)
    raise SystemExit(exit_code)


def _write(output: str, records: list[str], paths: tuple[str, ...], whole: bool) -> None:
    import os

    from stonecli.cli.inputs import InputError
    from stonecli.files import atomic_output

    def write(stream: BinaryIO) -> None:
        stream.write("\n".join(records).encode(errors="replace"))

    if output == "-":
        write(sys.stdout.buffer)
    elif records:
        if not whole and os.path.realpath(output) in map(os.path.realpath, paths):
            raise InputError(f"{output} is left as it was: writing it would drop games from it")
        try:
            with atomic_output(output) as stream:
                write(stream)
        except OSError as error:
            raise InputError(f"{output} can't be written: {error.strerror}") from None


class _Run:
    def __init__(self, seconds: float, as_json: bool, quiet: bool, keeping: bool) -> None:
        self.seconds = seconds
        self.as_json = as_json
        self.quiet = quiet
        self.keeping = keeping
        self.records: list[str] = []
        self.exit_code = 0
        self.shown = 0

    def take(self, judged: "Judged", review: bool, turn: int | None) -> None:
        from stonecli.report.diagnostics import headline

        verdict = judged.verdict
        game = verdict.game
        for problem in verdict.problems:
            click.echo(headline(judged.file, problem), err=True)
            self.exit_code = max(self.exit_code, 1)
        # A broken record's last position is not the one that its writer meant.
        if game is None or (not verdict.valid and turn is None):
            self.refuse(judged, verdict.problems[0].message, 1, told=True)
        elif turn is not None and turn > len(game.history):
            length = counted(len(game.history), "turn")
            self.refuse(judged, f"there is no turn {turn}: the game has {length}", 2)
        elif review and len(game.history) > LONGEST_REVIEW:
            self.refuse(judged, f"a review takes at most {LONGEST_REVIEW:,} turns", 1)
        elif review:
            self.review(judged, game)
        else:
            while turn is not None and len(game.history) > turn:
                game.undo()
            self.analyse(judged, game)

    def refuse(self, judged: "Judged", reason: str, exit_code: int, told: bool = False) -> None:
        from stonecli.engine.analysis import Analysis

        self.exit_code = max(self.exit_code, exit_code)
        if not told:
            click.echo(printable(f"{judged.file}, game {judged.number}: {reason}"), err=True)
        if self.as_json:
            blank = {field: getattr(Analysis(()), field) for field in _FIXED_FIELDS}
            self.show(judged, [], blank | {"error": reason})

    def analyse(self, judged: "Judged", game: "Game") -> None:
        from stonecli.draw.scene import Scene
        from stonecli.draw.text import board_lines
        from stonecli.engine.analysis import analyse
        from stonecli.report.analysis import analysis_fields, analysis_lines

        found = analyse(game, self.seconds)
        scene = Scene.of(game, found.best.points if found.best else ())
        lines = board_lines(scene, options.wants_colour(sys.stdout))
        lines += analysis_lines(game, judged.verdict.record.players, found)
        heading = f"{game.rules.title}, after {counted(len(game.history), 'turn')}"
        self.show(judged, [heading, *lines], analysis_fields(game, found))

    def review(self, judged: "Judged", game: "Game") -> None:
        from stonecli.engine.review import review
        from stonecli.notation.writer import write_record
        from stonecli.report.analysis import annotate, finding_fields, review_lines
        from stonecli.report.sentences import sentence

        record, turns = judged.verdict.record, len(game.history)

        def progress(done: int) -> None:
            if sys.stderr.isatty():
                text = f"reviewing turn {done} of {turns}"
                click.echo(
                    f"\r{text}" if done < turns else f"\r{' ' * len(text)}\r", nl=False, err=True
                )

        findings = review(game, self.seconds, progress)
        lines = [sentence(judged.verdict), *review_lines(record, game.rules, findings)]
        self.show(judged, lines, {"review": [finding_fields(game.rules, one) for one in findings]})
        if self.keeping:
            annotate(record, game.rules, findings)
            self.records.append(write_record(record))

    def show(self, judged: "Judged", lines: list[str], fields: dict[str, object]) -> None:
        """The first line follows the game's name."""
        if self.as_json:
            rules = judged.verdict.record.rules
            place = {"file": judged.file, "index": judged.number, "game": rules and rules.id}
            click.echo(json.dumps(place | fields))
        elif not self.quiet:
            name = printable(judged.file) + f", game {judged.number}" * (judged.number > 1)
            click.echo("\n" * bool(self.shown) + f"{name}: " + "\n".join(lines))
            self.shown += 1
