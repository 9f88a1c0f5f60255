"""`stones stats`"""

import gc
import sys
from collections.abc import Generator
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import click

from stonecli.batch.chunks import run_batch
from stonecli.batch.events import Failure
from stonecli.batch.worker import Chunk, Job
from stonecli.cli import options
from stonecli.cli.output import record_output
from stonecli.cli.progress import Progress
from stonecli.report.tally import Tally
from stonecli.rules.variants import Options

if TYPE_CHECKING:
    from stonecli.collection.find import FindChunk
    from stonecli.collection.stats import Count

Stretch = TypeVar("Stretch", "Count", "FindChunk")
FORMATS = click.Choice(["text", "json", "csv"], case_sensitive=False)


@click.command("stats")
@options.paths_argument
@click.option("--standings", is_flag=True, help="Rank the players by their points.")
@click.option("--duplicates", is_flag=True, help="List the games that repeat an earlier one.")
@click.option(
    "--format", "format_name", type=FORMATS, default="text", help="For people, as JSON or as CSV."
)
@options.game_option
@options.rule_options
@options.encoding_option
@options.jobs_option
def command(
    paths: tuple[str, ...],
    standings: bool,
    duplicates: bool,
    format_name: str,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Count a collection: results, lengths, standings, duplicates.

    A PATH is a file, a folder, a zip or gzip archive, or - for standard input. Invalid games are
    counted apart. The exit code is 2 if a file cannot be read, and otherwise 0.

    \b
    Examples:
      stones stats club.zip
      stones stats club.zip --standings --format csv > standings.csv
      stones find club.zip --since 2024 | stones stats
    """
    from stonecli.collection.figures import figures_of
    from stonecli.collection.stats import Enumerator, StatsTotals
    from stonecli.report import stats_data as data
    from stonecli.report import stats_text as text
    from stonecli.report.text import unread

    if standings and duplicates and format_name == "csv":
        raise click.UsageError("A CSV file is one table: choose --standings or --duplicates.")
    paths = options.paths_or_stdin(paths)
    if flags.game:
        options.rules_from(flags)
    opening, listing, between = {
        "text": ("", text.repeat_lines, ""),
        "json": (data.REPEATS_JSON_OPENING, data.repeats_json, ", "),
        "csv": (data.REPEATS_CSV_HEADING, data.repeats_csv, ""),
    }[format_name]
    job = Job(partial(Enumerator, standings, duplicates), flags, encoding)
    census, files, progress = StatsTotals(duplicates), Tally(), Progress(paths)
    with record_output(None, between="") as output, ExitStack() as stack:
        output.write(opening * duplicates)
        with closing(surveyed(job, paths, jobs, files, progress)) as portions:
            for count, offset in portions:
                if repeats := census.add(count, offset):
                    progress.clear()
                    output.write(between * (output.count > 1) + listing(repeats))
        gc.disable()  # the standings are many small objects, with no cycles to look for
        stack.callback(gc.enable)
        figures, asides = figures_of(census), unread(files, named=True)
        if format_name == "json":
            for piece in data.stats_json(figures, files, standings, duplicates):
                output.write(piece)
        elif format_name == "csv" and (standings or duplicates):
            output.write(data.standings_csv(figures) if standings else "")
            asides += text.headline(figures)[1:] + text.unnamed(figures)
        elif format_name == "csv":
            output.write(data.summary_csv(figures, files))
        elif figures.valid + figures.invalid:
            click.echo(text.stats_text(figures, standings, duplicates), nl=False)
    for line in asides if figures.valid + figures.invalid else ():
        click.echo(line, err=True)
    raise SystemExit(2 if files.failures else 0)


def surveyed(
    job: Job[Stretch], paths: tuple[str, ...], jobs: int | None, files: Tally, progress: Progress
) -> Generator[Chunk[Stretch], None, None]:
    """The batch's portions. A file that cannot be read is told at once, and counted in `files`."""
    games = 0
    with progress, closing(run_batch(job, paths, jobs, progress.meter)) as portions:
        for portion in portions:
            for event in portion.product.events:
                files.meet(event)
                if isinstance(event, Failure):
                    progress.clear()
                    click.echo(str(event), err=True)
            yield portion
            sys.stdout.flush()
            games += portion.product.games
            progress.update(games)
