"""`stones verify`"""

import sys
from functools import partial
from importlib import import_module

import click

from stonecli.batch.jobs import Job
from stonecli.cli import options
from stonecli.cli.batches import BatchRun
from stonecli.report.base import Report, ReportOptions
from stonecli.rules.variants import Options

# Each format's module in `stonecli.report`, and its class there. Only the one in use is imported.
_FORMATS = {
    "text": ("text", "TextReport"),
    "json": ("json_lines", "JsonReport"),
    "junit": ("junit", "JunitReport"),
    "github": ("github", "GithubReport"),
}


@click.command("verify")
@options.paths_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_FORMATS), case_sensitive=False),
    default="text",
    help="For people, as JSON Lines, as JUnit XML or as GitHub annotations.",
)
@click.option("--board", is_flag=True, help="Give each game's last legal position.")
@click.option(
    "--require-finished",
    is_flag=True,
    help="A game that the board has not decided needs a result and a Termination.",
)
@click.option(
    "--strict",
    is_flag=True,
    help="Also fail on a skipped file that is not hidden, or a note on how a record was read.",
)
@click.option(
    "--found-in",
    metavar="FOLDER",
    help="Skip a PATH inside a folder of this name if verifying that folder would. For hooks.",
)
@click.option("-q", "--quiet", is_flag=True, help="Print no text report: the exit code tells.")
@click.option("-v", "--verbose", is_flag=True, help="List every game, note and skipped file.")
@options.game_option
@options.rule_options
@options.encoding_option
@options.jobs_option
def command(
    paths: tuple[str, ...],
    format_name: str,
    board: bool,
    require_finished: bool,
    strict: bool,
    found_in: str | None,
    quiet: bool,
    verbose: bool,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Judge recorded games.

    A PATH is a file, a folder, a zip or gzip archive, or - for standard input. The exit code is
    0 if every game is valid, 1 if one is not, and 2 if a PATH gives no game.

    \b
    Examples:
      stones verify game.txt
      stones verify club.zip --format json
      stones verify submissions --strict
      echo "1. c3+d4 a1+a2 2. xa1" | stones verify
    """
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    report_options = ReportOptions(verbose, options.wants_colour(sys.stdout), board, strict)
    new_report = partial(_report_class(format_name, quiet), report_options)
    job = Job(new_report, flags, encoding, require_finished, found_in)
    with BatchRun(job, paths, jobs, quiet) as batch:
        total = new_report().write(batch.items(), batch.write_output, batch.write_error)
    if format_name == "json" and total.skipped and not (verbose or quiet):
        from stonecli.report.text import skipped_lines

        click.echo("\n".join(skipped_lines(total, named=False)), err=True)
    raise SystemExit(total.exit_code)


def _report_class(format_name: str, quiet: bool) -> type[Report]:
    if quiet and format_name == "text":
        return Report
    module, name = _FORMATS[format_name]
    report_class: type[Report] = getattr(import_module(f"stonecli.report.{module}"), name)
    return report_class
