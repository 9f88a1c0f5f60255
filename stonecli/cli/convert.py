"""`stones convert`: rewrites records in another format, or tidies them."""

import os
import sys

import click

from stonecli.batch.driver import read_records
from stonecli.batch.events import Failure
from stonecli.batch.tidiness import Untidy, untidy_files
from stonecli.cli import options
from stonecli.cli.inputs import Inputs
from stonecli.cli.output import output_option, record_output, replaces_input
from stonecli.cli.progress import Progress
from stonecli.formats.convert import TARGETS, convert
from stonecli.report.conversion import ConversionReport
from stonecli.report.diagnostics import headline
from stonecli.rules.variants import Options
from stonecli.words import printable


@click.command("convert")
@options.paths_argument
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(list(TARGETS), case_sensitive=False),
    help="The format to write.",
)
@output_option
@click.option("--check", is_flag=True, help="Write nothing; name the files that would change.")
@options.game_option
@options.rule_options
@options.encoding_option
def command(
    paths: tuple[str, ...],
    target: str,
    output: str | None,
    check: bool,
    flags: Options,
    encoding: str | None,
) -> None:
    """Rewrite records in another format, or tidy them.

    Whatever the format cannot hold is named on standard error. The output may be the input: it is
    then replaced only if nothing is lost. The exit code is 0 if every game is converted, 1 if one
    is not (or --check finds a file to change), and 2 if a PATH gives no game.

    \b
    Examples:
      stones convert club.zip --to sgf --output club.sgf
      stones convert game.txt --to stones --output game.txt
      stones convert club/ --to stones --check
    """
    if check and output:
        raise click.UsageError("--check writes nothing, so it takes no --output.")
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    if check:
        raise SystemExit(_check(paths, target, flags, encoding))
    raise SystemExit(_convert(paths, target, output, flags, encoding))


def _convert(
    paths: tuple[str, ...], target: str, path: str | None, flags: Options, encoding: str | None
) -> int:
    in_place = replaces_input(path, paths)
    progress = Progress(paths, wanted=bool(path) or not sys.stdout.isatty())
    games = Inputs(paths, flags, encoding, progress)
    report = ConversionReport(target)
    with progress, record_output(path, TARGETS[target].between) as output:
        for count, game in enumerate(games, 1):
            progress.update(count)
            if output.is_going_to(game.file):
                continue
            converted = convert(game.verdict.record, target, read_records)
            report.add(game, converted)
            if converted.text:
                output.write(converted.text)
        would_lose = in_place and (report.loses_anything or games.exit_code != 0)
        if would_lose or not output.count:
            output.discard()
    for line in report.lines():
        _tell(line)
    if would_lose:
        _tell(f"{path} is left as it was, so that nothing is lost; name another --output")
    elif in_place and any(map(os.path.isdir, paths)):
        _tell(f"{path} is in an input folder, so its own games were read too")
    return games.exit_code or (1 if report.unconverted or would_lose else 0)


def _check(paths: tuple[str, ...], target: str, flags: Options, encoding: str | None) -> int:
    exit_code = 0
    for event in untidy_files(paths, target, flags, encoding):
        if isinstance(event, Failure):
            _tell(str(event))
            exit_code = max(exit_code, event.exit_code)
        elif isinstance(event, Untidy):
            changes = printable(f"{event.file}: would be rewritten")
            click.echo(headline(event.file, event.obstacle) if event.obstacle else changes)
            exit_code = max(exit_code, 1)
    return exit_code


def _tell(message: str) -> None:
    click.echo(printable(message), err=True)
