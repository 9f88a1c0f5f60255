"""`stones stats`"""

import sys
from functools import partial

import click

from stonecli.batch.jobs import Job
from stonecli.cli import options
from stonecli.cli.batches import TABLE_FORMATS, BatchRun
from stonecli.collection.figures import Figures, figures_of
from stonecli.collection.stats import StatsConsumer, StatsTotals
from stonecli.output.records import RecordStream
from stonecli.report import stats_data, stats_text
from stonecli.report.tally import Tally
from stonecli.report.text import unread
from stonecli.rules.variants import Options

# How each format lists duplicates: what opens the list, what writes a run of it, what joins runs.
_REPEAT_LISTS = {
    "text": ("", stats_text.repeat_lines, ""),
    "json": (stats_data.REPEATS_JSON_OPENING, stats_data.repeats_json, ", "),
    "csv": (stats_data.REPEATS_CSV_HEADING, stats_data.repeats_csv, ""),
}


@click.command("stats")
@options.paths_argument
@click.option("--standings", is_flag=True, help="Rank the players by their points.")
@click.option("--duplicates", is_flag=True, help="List the games that repeat an earlier one.")
@click.option(
    "--format",
    "format_name",
    type=TABLE_FORMATS,
    default="text",
    help="For people, as JSON or as CSV.",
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
    if standings and duplicates and format_name == "csv":
        raise click.UsageError("A CSV file is one table: choose --standings or --duplicates.")
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    job = Job(partial(StatsConsumer, standings, duplicates), flags, encoding)
    totals, files = StatsTotals(duplicates), Tally()
    opening, list_repeats, joiner = _REPEAT_LISTS[format_name]
    output = RecordStream(sys.stdout.buffer, between="")
    if duplicates:
        output.write(opening)
    before_run = ""
    with BatchRun(job, paths, jobs) as batch:
        for chunk in batch.chunks(files):
            if repeats := totals.add(chunk.product, chunk.offset):
                batch.progress.clear()
                output.write(before_run + list_repeats(repeats))
                before_run = joiner
    figures = figures_of(totals)
    _write_figures(output, figures, files, format_name, standings, duplicates)
    if figures.valid or figures.invalid:
        remarks = unread(files, named=True)
        if format_name == "csv" and (standings or duplicates):  # such a table cannot hold these
            remarks += stats_text.headline(figures)[1:] + stats_text.unnamed(figures)
        for line in remarks:
            click.echo(line, err=True)
    raise SystemExit(2 if files.failures else 0)


def _write_figures(
    output: RecordStream,
    figures: Figures,
    files: Tally,
    format_name: str,
    standings: bool,
    duplicates: bool,
) -> None:
    if format_name == "json":
        for piece in stats_data.stats_json(figures, files, standings, duplicates):
            output.write(piece)
    elif format_name == "csv":
        if standings:
            output.write(stats_data.standings_csv(figures))
        elif not duplicates:
            output.write(stats_data.summary_csv(figures, files))
    elif figures.valid or figures.invalid:
        click.echo(stats_text.stats_text(figures, standings, duplicates), nl=False)
