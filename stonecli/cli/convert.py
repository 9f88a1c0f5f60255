"""`stones convert`: rewrites records in another format, or tidies them."""

import sys
from collections import Counter
from functools import partial

import click

from stonecli.batch.events import Failure
from stonecli.batch.jobs import Job
from stonecli.batch.tidiness import Untidy, untidy_files
from stonecli.batch.walk import STDIN
from stonecli.cli import options
from stonecli.cli.batches import BatchRun
from stonecli.cli.output import force_option, output_option, path_of, telling_refusal
from stonecli.formats.convert import TARGETS
from stonecli.output.guard import Destination, WouldLose
from stonecli.output.in_place import TARGET, Fate, tidy_in_place
from stonecli.output.records import record_output
from stonecli.output.rewriting import Rewriter, unpacked
from stonecli.report.conversion import Converter
from stonecli.report.diagnostics import headline
from stonecli.report.tally import Tally
from stonecli.report.text import skipped_lines
from stonecli.rules.variants import Options
from stonecli.words import counted, printable


@click.command("convert")
@options.paths_argument
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(list(TARGETS), case_sensitive=False),
    help="The format to write.",
)
@output_option("Write to this file; or a game a file, to this folder/ or .zip.")
@force_option
@click.option("--check", is_flag=True, help="Write nothing; name the files that would change.")
@click.option("--in-place", is_flag=True, help="Tidy each file where it lies, if nothing is lost.")
@options.game_option
@options.rule_options
@options.encoding_option
@options.jobs_option
def command(
    paths: tuple[str, ...],
    target: str,
    output: str | None,
    force: bool,
    check: bool,
    in_place: bool,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Rewrite records in another format, or tidy them.

    Whatever the format cannot hold is named on standard error. The output may be the input: it is
    then replaced only if nothing is lost. The exit code is 0 if every game is converted, 1 if one
    is not (or --check or --in-place leaves a file untidy), and 2 if a PATH gives no game. Those two
    always use one process.

    \b
    Examples:
      stones convert club.zip --to sgf --output club.sgf
      stones convert club.txt --to pente-org --output upload.zip
      stones convert game.txt --to stones --output game.txt
      stones convert club/ --to stones --check
      stones convert club/ --to stones --in-place
    """
    if in_place and (check or output or target != TARGET):
        raise click.UsageError("--in-place takes --to stones, and no --output or --check.")
    output = path_of(output)
    if check and output:
        raise click.UsageError("--check writes nothing, so it takes no --output.")
    if in_place and (not paths or STDIN in paths):
        raise click.UsageError("--in-place needs files or folders, and not standard input.")
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    if in_place:
        raise SystemExit(_tidy(paths, flags, encoding))
    if check:
        raise SystemExit(_check(paths, target, flags, encoding))
    destination = Destination(output, paths, encoding, rewrites=True, force=force)
    raise SystemExit(_convert(paths, target, destination, flags, encoding, jobs))


def _convert(
    paths: tuple[str, ...],
    target: str,
    destination: Destination,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
) -> int:
    job = Job(partial(Rewriter, target, flags), flags, encoding)
    to_terminal = not destination.path and sys.stdout.isatty()
    converter, files = Converter(target, destination), Tally()
    refusal = None
    with telling_refusal():
        try:
            with (
                record_output(destination, target) as records,
                BatchRun(job, paths, jobs, quiet=to_terminal) as batch,
            ):
                for chunk in batch.chunks(files):
                    for game in unpacked(chunk.product):
                        converter.add(game, records, chunk.offset)
                destination.loses_nothing = converter.loses_nothing and not files.exit_code
        except WouldLose as error:
            refusal = error
    for line in [*converter.lines(), *skipped_lines(files)]:
        _tell(line)
    if refusal:
        _tell(str(refusal))
    return files.exit_code or (1 if converter.unconverted or refusal else 0)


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


def _tidy(paths: tuple[str, ...], flags: Options, encoding: str | None) -> int:
    fates: Counter[Fate] = Counter()
    for file, fate, reason in tidy_in_place(paths, flags, encoding):
        fates[fate] += 1
        if fate is Fate.TIDIED:
            click.echo(printable(f"{file}: {fate.value}"))
        elif reason:
            _tell(f"{file}: {fate.value}: {reason}")
    counts = ", ".join(f"{fates[fate]:,} {fate.value}" for fate in Fate if fates[fate])
    _tell(f"{counted(fates.total(), 'file')}: {counts}.")
    return 2 if fates[Fate.FAILED] else 1 if fates[Fate.LEFT] else 0


def _tell(message: str) -> None:
    click.echo(printable(message), err=True)
