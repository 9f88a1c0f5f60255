"""`stones convert`: rewrites records in another format, or tidies them."""

import sys
from collections import Counter

import click

from stonecli.batch.driver import Failure
from stonecli.batch.walk import STDIN
from stonecli.cli import options
from stonecli.cli.batches import BatchRun
from stonecli.cli.output import force_option, output_option, path_of, telling_refusal
from stonecli.output.convert import Converter, RewritingJob, games_in, rewriting_job
from stonecli.output.guard import Destination, WouldLose
from stonecli.output.rewrite import NOTATION, TARGETS
from stonecli.output.tidy import Fate, Untidy, tidy_in_place, untidy_files
from stonecli.output.writers import record_output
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
    if in_place and (check or output or target != NOTATION):
        raise click.UsageError("--in-place takes --to stones, and no --output or --check.")
    output = path_of(output)
    if check and output:
        raise click.UsageError("--check writes nothing, so it takes no --output.")
    if in_place and (not paths or STDIN in paths):
        raise click.UsageError("--in-place needs files or folders, and not standard input.")
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    job = rewriting_job(target, flags, encoding)
    if in_place:
        raise SystemExit(_tidy(paths, job))
    if check:
        raise SystemExit(_check(paths, job, target))
    destination = Destination(output, paths, encoding, rewrites=True, force=force)
    raise SystemExit(_convert(paths, job, target, destination, jobs))


def _convert(
    paths: tuple[str, ...],
    job: RewritingJob,
    target: str,
    destination: Destination,
    jobs: int | None,
) -> int:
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
                    for game in games_in(chunk):
                        converter.write(game, records)
                destination.loses_nothing = converter.loses_nothing and not files.exit_code
        except WouldLose as error:
            refusal = error
    for line in [*converter.summary(headline), *skipped_lines(files)]:
        _tell(line)
    if refusal:
        _tell(str(refusal))
    return files.exit_code or (1 if converter.unconverted or refusal else 0)


def _check(paths: tuple[str, ...], job: RewritingJob, target: str) -> int:
    exit_code = 0
    for event in untidy_files(paths, job, target):
        if isinstance(event, Failure):
            _tell(str(event))
            exit_code = max(exit_code, event.exit_code)
        elif isinstance(event, Untidy):
            changes = printable(f"{event.file}: would be rewritten")
            click.echo(headline(event.file, event.obstacle) if event.obstacle else changes)
            exit_code = max(exit_code, 1)
    return exit_code


def _tidy(paths: tuple[str, ...], job: RewritingJob) -> int:
    fates: Counter[Fate] = Counter()
    for file, fate, reason in tidy_in_place(paths, job):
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
