"""`stones stats`"""

import sys
from functools import partial

import click

from stonecli.batch.jobs import Job
from stonecli.cli import options
from stonecli.cli.batches import TABLE_FORMATS, BatchRun
from stonecli.cli.inputs import InputError
from stonecli.collection import stats_data, stats_text
from stonecli.collection.crosstable import TOO_MANY_PLAYERS
from stonecli.collection.find_text import untagged_lines
from stonecli.collection.names import Aliases
from stonecli.collection.query import Query
from stonecli.collection.scoring import DISPUTED, Scorer
from stonecli.collection.stats import StatsConsumer, StatsTotals
from stonecli.collection.stats_answer import StatsAnswer
from stonecli.output.writers import RecordStream
from stonecli.report.tally import Tally
from stonecli.report.text import unread
from stonecli.rules.variants import Options
from stonecli.words import counted

# How each format lists duplicates: what opens the list, what writes a run of it, what joins runs.
_REPEAT_LISTS = {
    "text": ("", stats_text.repeat_lines, ""),
    "json": (stats_data.REPEATS_JSON_OPENING, stats_data.repeats_json, ", "),
    "csv": (stats_data.REPEATS_CSV_HEADING, stats_data.repeats_csv, ""),
}


@click.command("stats")
@options.paths_argument
@click.option("--standings", is_flag=True, help="Rank the players by their points.")
@click.option("--crosstable", is_flag=True, help="Show who scored against whom, with tie-breaks.")
@click.option("--duplicates", is_flag=True, help="List the games that repeat an earlier one.")
@options.event_option
@options.round_option
@options.alias_option
@options.copies_option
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
    crosstable: bool,
    duplicates: bool,
    events: tuple[str, ...],
    rounds: tuple[str, ...],
    aliases: tuple[str, ...],
    counts_copies: bool,
    format_name: str,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Count a collection: results, standings, crosstable, duplicates.

    A PATH is a file, a folder, a zip or gzip archive, or - for standard input. Invalid games are
    counted apart. The exit code is 2 if a file cannot be read, and 1 if two sheets for one round
    disagree, so that neither scores.

    \b
    Examples:
      stones stats club.zip
      stones stats club.zip --standings --format csv > standings.csv
      stones stats club/ --event "Spring Open" --crosstable
      stones find club.zip --since 2024 | stones stats
    """
    if standings + crosstable + duplicates > 1 and format_name == "csv":
        raise click.UsageError(
            "A CSV file is one table: choose --standings, --crosstable or --duplicates."
        )
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    query, ranks = Query(events=events, rounds=rounds), standings or crosstable
    job = Job(partial(StatsConsumer, ranks, duplicates, query), flags, encoding)
    scorer = Scorer(Aliases(aliases), crosstable, counts_copies)
    totals, files = StatsTotals(duplicates, scorer), Tally()
    opening, list_repeats, joiner = _REPEAT_LISTS[format_name]
    output = RecordStream(sys.stdout.buffer, between="")
    if duplicates:
        output.write(opening)
    before_run, games = "", 0
    with BatchRun(job, paths, jobs) as batch:
        for chunk in batch.chunks(files):
            games += chunk.games
            if repeats := totals.add(chunk.product, chunk.offset):
                batch.progress.clear()
                output.write(before_run + list_repeats(repeats))
                before_run = joiner
            if scorer.has_too_many_people:
                raise InputError(f"{TOO_MANY_PLAYERS}; pick one --event, or use --standings")
    answer = StatsAnswer(totals, scorer, files, standings, duplicates)
    if format_name != "text":
        for piece in answer.json() if format_name == "json" else answer.csv():
            output.write(piece)
    elif games:
        click.echo(answer.text(), nl=False)
    if games:
        picked = answer.figures.valid + answer.figures.invalid
        remarks = [f"Picked {picked:,} of {counted(games, 'game')}."] if events or rounds else []
        remarks += untagged_lines(totals.untagged, query) + unread(files, named=True)
        for line in remarks + answer.remarks(format_name):
            click.echo(line, err=True)
    raise SystemExit(2 if files.failures else 1 if scorer.unscored[DISPUTED] else 0)
