"""`stones find`"""

import sys
from functools import partial
from typing import Any

import click

from stonecli.batch.jobs import Job
from stonecli.cli import options
from stonecli.cli.batches import TABLE_FORMATS, BatchRun
from stonecli.cli.inputs import InputError
from stonecli.cli.output import force_option, output_option, path_of, telling_refusal
from stonecli.collection.codes import ENDINGS_AS_LISTED
from stonecli.collection.find import CopyFilter, FindConsumer, FindTotals
from stonecli.collection.find_text import (
    closing_lines,
    next_turns_text,
    unique_lines,
    untagged_lines,
    why_impossible,
)
from stonecli.collection.names import Aliases
from stonecli.collection.query import (
    OUTCOME_WORDS,
    BadPosition,
    Query,
    check_wording,
    read_period,
    read_wanted_result,
)
from stonecli.formats.dates import DateSpan
from stonecli.output.guard import Destination
from stonecli.output.writers import RecordStream, record_output, takes_many_files
from stonecli.report.tally import Tally
from stonecli.report.text import unread
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import Options
from stonecli.words import printable

_DATE = options.Reading("date", read_period)
_RESULT = options.Reading("result", read_wanted_result, "1-0", "0-1", "draw", "none", "win", "loss")
_TURNS = click.IntRange(0)


@click.command("find")
@options.paths_argument
@click.option("--player", multiple=True, metavar="NAME", help="Who played; * stands for any text.")
@options.alias_option
@click.option(
    "--seat", type=click.IntRange(1, MAX_PLAYERS), metavar="N", help="Where --player sat."
)
@click.option("--game", "games", type=options.GAME, multiple=True, help="Only games of this kind.")
@click.option(
    "--result", type=_RESULT, multiple=True, help="1-0, 0-1, draw, none; win or loss for --player."
)
@click.option(
    "--how",
    type=click.Choice(ENDINGS_AS_LISTED, case_sensitive=False),
    multiple=True,
    metavar="ENDING",
    help=f"How it ended: {', '.join(ENDINGS_AS_LISTED[:-1])} or {ENDINGS_AS_LISTED[-1]}.",
)
@click.option("--min-turns", type=_TURNS, metavar="N", help="At least this long.")
@click.option("--max-turns", type=_TURNS, metavar="N", help="At most this long.")
@options.event_option
@options.round_option
@click.option("--since", type=_DATE, help="From this day, month or year: 2024-05-03.")
@click.option("--until", type=_DATE, help="Up to and including this day, month or year.")
@click.option("--valid/--invalid", default=None, help="Only valid games, or only invalid ones.")
@click.option("--unique", is_flag=True, help="Leave out later copies of the same people's game.")
@click.option("--position", metavar="TURNS", help="Reached in any order, rotated or mirrored.")
@click.option("--exact", is_flag=True, help="The position only as given: not rotated or mirrored.")
@click.option("--next", "explores", is_flag=True, help="Show what was played from the position.")
@click.option("--format", "format_name", type=TABLE_FORMATS, help="The form of --next's answer.")
@click.option("--count", "counts", is_flag=True, help="Print only how many games fit.")
@output_option("Write to this file; or a game a file, to this folder/ or .zip.")
@force_option
@click.option("--as", "game", type=options.GAME, help="Judge as this game, whatever the tags say.")
@options.rule_options
@options.encoding_option
@options.jobs_option
def command(
    paths: tuple[str, ...],
    explores: bool,
    format_name: str | None,
    counts: bool,
    output: str | None,
    force: bool,
    flags: Options,
    encoding: str | None,
    jobs: int | None,
    **filters: Any,
) -> None:
    """Pick games from a collection, or explore its openings.

    It writes the records that fit every filter, for the other commands to read. Repeat --player
    for people who met, or --game, --result, --how, --event or --round for alternatives. The exit
    code is 0 if a game fits, 1 if none does or one cannot be written, and 2 if a file cannot be
    read.

    \b
    Examples:
      stones find club.zip --player Ana --result win --output ana.txt
      stones find club.zip --how captures --since 2024 | stones stats
      stones find club.zip --position "K10 L9" --next
    """
    if explores and (counts or filters["valid"] is False):
        raise click.UsageError("--next scores the valid games: it takes no --count or --invalid.")
    if format_name and not explores:
        raise click.UsageError("--format is for --next; `stones convert` reformats records.")
    query = _query(explores, **filters)
    _check_query(query)
    paths = options.paths_or_stdin(paths)
    options.check_flags(flags)
    output, writes = path_of(output), not (counts or explores)
    splits = takes_many_files(output)
    if splits and not writes:
        raise click.UsageError("A folder or a zip takes games: --count and --next need a file.")

    job = Job(partial(FindConsumer, query, flags, writes, explores, splits), flags, encoding)
    totals, files, copies = FindTotals(), Tally(), CopyFilter(Aliases(query.aliases))
    to_terminal = output is None and sys.stdout.isatty()
    destination = Destination(output, paths, encoding, force=force)
    with telling_refusal(), record_output(destination) as records:
        with BatchRun(job, paths, jobs) as batch:
            for chunk in batch.chunks(files):
                copies.settle(chunk.product)
                totals.add(chunk.product, chunk.games)
                if to_terminal and chunk.product.texts:
                    batch.progress.clear()
                for found in chunk.product.texts:
                    number = found.number + chunk.offset
                    records.write_game(found.text, found.file, number, found.goes_on_match)
        if not totals.found and (reason := why_impossible(totals, query)):
            raise InputError(reason)
        if isinstance(records, RecordStream) and counts:
            records.write(f"{totals.found}\n")
        elif isinstance(records, RecordStream) and explores:
            colour = to_terminal and options.wants_colour(sys.stdout)
            answer = next_turns_text(totals, query, format_name or "text", colour)
            if output is None:
                click.echo(answer, nl=False)  # `records` would escape the board's colours
            elif answer:
                records.write(answer)

    if totals.games:
        lines = unique_lines(copies.finder) + closing_lines(totals, counts, explores)
        for line in lines + untagged_lines(totals.untagged, query) + unread(files, named=True):
            click.echo(line, err=True)
    if files.failures:
        raise SystemExit(2)
    answered = totals.found - totals.invalid if explores else totals.found
    raise SystemExit(0 if answered and not totals.leaves_out else 1)


def _query(
    explores: bool,
    player: tuple[str, ...],
    result: tuple[str | int, ...],
    how: tuple[str, ...],
    since: DateSpan | None,
    until: DateSpan | None,
    position: str | None,
    **others: Any,
) -> Query:
    """The query that the filter options make. Those in `others` have the names of its fields."""
    if not position:
        position = "" if explores else None  # --next alone explores the empty board
    return Query(
        players=player,
        outcomes=tuple(OUTCOME_WORDS[word] for word in result if isinstance(word, str)),
        results=tuple(code for code in result if isinstance(code, int)),
        endings=how,
        since=since.first if since else None,
        until=until.last if until else None,
        position=position,
        **others,
    )


def _check_query(query: Query) -> None:
    """Raises a usage error for filters that make no sense together."""
    if (query.seat or query.outcomes) and not query.players:
        raise click.UsageError("--seat, --result win and --result loss need a --player.")
    if len(query.players) > MAX_PLAYERS:
        raise click.UsageError(
            f"A game has at most {MAX_PLAYERS} players, and --player asks for them all in one."
        )
    if query.exact and query.position is None:
        raise click.UsageError("--exact needs a --position or --next.")
    if query.since and query.until and query.since > query.until:
        raise click.UsageError("--since is after --until.")
    if query.max_turns is not None and (query.min_turns or 0) > query.max_turns:
        raise click.UsageError("--min-turns is above --max-turns.")
    try:
        check_wording(query.position or "")
    except BadPosition as reason:
        raise click.BadParameter(printable(str(reason)), param_hint="--position") from None
