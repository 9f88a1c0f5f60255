"""`stones find`"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import click

from stonecli.batch.worker import Job
from stonecli.cli import options
from stonecli.cli.inputs import InputError
from stonecli.cli.output import RecordOutput, output_option, record_output, replaces_input
from stonecli.cli.progress import Progress
from stonecli.cli.stats import FORMATS, surveyed
from stonecli.collection.codes import ENDINGS
from stonecli.collection.dates import Span, read_period
from stonecli.collection.query import OUTCOME_WORDS, Query, read_wanted_result
from stonecli.report.tally import Tally
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import Options
from stonecli.words import counted, printable

if TYPE_CHECKING:
    from stonecli.collection.find import Findings

_DATE = options.Reading("date", read_period)
_RESULT = options.Reading("result", read_wanted_result, "1-0", "0-1", "draw", "none", "win", "loss")
_TURNS = click.IntRange(0)


@click.command("find")
@options.paths_argument
@click.option("--player", multiple=True, metavar="NAME", help="Who played; * stands for any text.")
@click.option(
    "--seat", type=click.IntRange(1, MAX_PLAYERS), metavar="N", help="Where --player sat."
)
@click.option("--game", "games", type=options.GAME, multiple=True, help="Only games of this kind.")
@click.option(
    "--result", type=_RESULT, multiple=True, help="1-0, 0-1, draw, none; win or loss for --player."
)
@click.option(
    "--how",
    type=click.Choice([*ENDINGS[1:], ENDINGS[0]], case_sensitive=False),
    multiple=True,
    metavar="ENDING",
    help=f"How it ended: {', '.join(ENDINGS[1:])} or {ENDINGS[0]}.",
)
@click.option("--min-turns", type=_TURNS, metavar="N", help="At least this long.")
@click.option("--max-turns", type=_TURNS, metavar="N", help="At most this long.")
@click.option("--since", type=_DATE, help="From this day, month or year: 2024-05-03.")
@click.option("--until", type=_DATE, help="Up to and including this day, month or year.")
@click.option("--valid/--invalid", default=None, help="Only valid games, or only invalid ones.")
@click.option("--position", metavar="TURNS", help="Reached in any order, rotated or mirrored.")
@click.option("--exact", is_flag=True, help="The position only as given: not rotated or mirrored.")
@click.option("--next", "explores", is_flag=True, help="Show what was played from the position.")
@click.option("--format", "format_name", type=FORMATS, help="The form of --next's answer.")
@click.option("--count", "counts", is_flag=True, help="Print only how many games fit.")
@output_option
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
    flags: Options,
    encoding: str | None,
    jobs: int | None,
    **filters: Any,
) -> None:
    """Pick games from a collection, or explore its openings.

    It writes the records that fit every filter, for the other commands to read. Repeat --game,
    --result or --how for alternatives, and --player for people who met. The exit code is 0 if a
    game fits, 1 if none does, and 2 if a file cannot be read.

    \b
    Examples:
      stones find club.zip --player Ana --result win --output ana.txt
      stones find club.zip --how captures --since 2024 | stones stats
      stones find club.zip --position "K10 L9" --next
    """
    from stonecli.collection.find import Findings, Searcher

    if explores and (counts or filters["valid"] is False):
        raise click.UsageError("--next scores the valid games: it takes no --count or --invalid.")
    if format_name and not explores:
        raise click.UsageError("--format is for --next; `stones convert` reformats records.")
    query = _query(explores, **filters)
    paths = options.paths_or_stdin(paths)
    if flags.game:
        options.rules_from(flags)
    if replaces_input(output, paths):
        raise click.UsageError("The output is also an input, whose other games would be lost.")
    job = Job(partial(Searcher, query, flags, not (counts or explores), explores), flags, encoding)
    findings, files, progress = Findings(), Tally(), Progress(paths)
    shares_terminal = output is None and sys.stdout.isatty()
    with _records(output, paths) as records:
        with closing(surveyed(job, paths, jobs, files, progress)) as portions:
            for haul, _ in portions:
                findings.add(haul)
                if haul.text:
                    if shares_terminal:
                        progress.clear()
                    records.write(haul.text.decode())
        if not findings.found:
            _check_playable(findings, query)
        if counts:
            records.write(f"{findings.found}\n")
        elif explores and (answer := _explored(findings, query, format_name, output is None)):
            # The board's colours are not to be escaped, as a record's controls are.
            records.write(answer) if output else click.echo(answer, nl=False)
        if not records.count:
            records.discard()
    if findings.games:
        _summarise(findings, files, explores, told=counts or explores)
    answered = findings.found - findings.invalid * explores
    raise SystemExit(2 if files.failures else int(not answered))


@contextmanager
def _records(output: str | None, paths: tuple[str, ...]) -> Iterator[RecordOutput]:
    """After `find . > found.txt`, records wait aside, or they would be found again for ever."""
    to_file = output is None and sys.stdout.seekable() and not sys.stdout.isatty()
    if not (to_file and any(map(os.path.isdir, paths))):
        with record_output(output) as records:
            yield records
        return
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    with TemporaryFile() as aside:
        yield RecordOutput(cast(BinaryIO, aside), "\n")
        aside.seek(0)
        copyfileobj(aside, sys.stdout.buffer)


def _query(
    explores: bool,
    player: tuple[str, ...],
    result: tuple[str | int, ...],
    how: tuple[str, ...],
    since: Span | None,
    until: Span | None,
    position: str | None,
    **others: Any,
) -> Query:
    from stonecli.collection.position import Unplayable, check_wording

    query = Query(
        players=player,
        outcomes=tuple(OUTCOME_WORDS[each] for each in result if isinstance(each, str)),
        results=tuple(each for each in result if isinstance(each, int)),
        endings=how,
        since=since[0] if since else None,
        until=until[1] if until else None,
        position=position or ("" if explores else None),
        **others,
    )
    mistakes = {
        "--seat, --result win and --result loss need a --player.": (
            (query.seat or query.outcomes) and not player
        ),
        f"A game has at most {MAX_PLAYERS} players, and --player asks for them all in one.": (
            len(player) > MAX_PLAYERS
        ),
        "--exact needs a --position or --next.": query.exact and query.position is None,
        "--since is after --until.": since and until and since[0] > until[1],
        "--min-turns is above --max-turns.": (
            query.max_turns is not None and (query.min_turns or 0) > query.max_turns
        ),
    }
    for message, made in mistakes.items():
        if made:
            raise click.UsageError(message)
    try:
        check_wording(position or "")
    except Unplayable as reason:
        raise click.BadParameter(printable(str(reason)), param_hint="--position") from None
    return query


def _check_playable(findings: "Findings", query: Query) -> None:
    """A position that none of the collection's games allows is a mistake, and not a miss."""
    from stonecli.collection.openings import refusals
    from stonecli.report.tables import rules_label

    reasons = refusals(findings.followed, query.position or "")
    if reasons and len(reasons) == len(findings.followed):
        told = [f"in {rules_label(rules)}, {reason}" for rules, reason in reasons.items()]
        raise InputError("the position cannot arise in these games: " + "; ".join(told[:3]))


def _explored(findings: "Findings", query: Query, format_name: str | None, shown: bool) -> str:
    from stonecli.collection.openings import openings
    from stonecli.report.openings import openings_csv, openings_json, openings_text

    found = openings(findings.followed, query.position or "", query.exact)
    if format_name in ("json", "csv"):
        return openings_json(found) if format_name == "json" else openings_csv(found)
    return openings_text(found, shown and options.wants_colour(sys.stdout))


def _summarise(findings: "Findings", files: Tally, explores: bool, told: bool) -> None:
    from stonecli.report.text import unread

    remarks = findings.remarks.items()
    lines = [printable(f"{file}:{line}: {remark}") for remark, (file, line) in remarks]
    if more := findings.remarked - len(remarks):
        lines.append(f"Likewise for {counted(more, 'more game')}.")
    invalid = f" ({findings.invalid:,} invalid)" if findings.invalid else ""
    if explores and invalid:
        lines.append(f"Left out {counted(findings.invalid, 'invalid game')}.")
    elif not told or invalid or (explores and not findings.found):
        lines.append(f"Found {findings.found:,} of {counted(findings.games, 'game')}{invalid}.")
    if findings.undated:
        games = counted(findings.undated, "game")
        lines.append(
            f"Left out {games} whose Date is missing or unclear; 2024-05-03 is always clear."
        )
    for line in lines + unread(files, named=True):
        click.echo(line, err=True)
