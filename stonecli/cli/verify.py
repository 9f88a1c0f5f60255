"""`stones verify`"""

import sys
from collections.abc import Generator
from contextlib import closing
from functools import partial
from importlib import import_module

import click

from stonecli.batch.chunks import run_batch
from stonecli.batch.worker import Job
from stonecli.cli import options
from stonecli.cli.progress import Progress
from stonecli.report.base import Report, Style
from stonecli.report.tally import Tally
from stonecli.rules.variants import Options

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
      echo "1. c3+d4 a1+a2 2. xa1" | stones verify
    """
    paths = options.paths_or_stdin(paths)
    if flags.game:
        options.rules_from(flags)
    module, name = _FORMATS[format_name]
    silent = quiet and format_name == "text"
    report = Report if silent else getattr(import_module(f"stonecli.report.{module}"), name)
    new_report = partial(report, Style(verbose, options.wants_colour(sys.stdout), board))
    total = Tally()
    job = Job(new_report, flags, encoding, require_finished)

    def pages() -> Generator[str, None, None]:
        with closing(run_batch(job, paths, jobs, progress.meter)) as portions:
            for page, offset in portions:
                total.add(page.tally)
                if page.aside:
                    progress.clear()
                    sys.stderr.write(page.aside)
                yield page.numbered(offset)
                progress.update(total.games.total())

    with Progress(paths, wanted=not quiet) as progress, closing(pages()) as texts:
        for text in filter(None, new_report().framed(texts, total)):
            progress.clear()
            sys.stdout.write(text)
            sys.stdout.flush()
    raise SystemExit(total.exit_code)
