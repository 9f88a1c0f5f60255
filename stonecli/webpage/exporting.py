"""`stones replay --output FILE.html`: gathers the games for a page, and writes it."""

from collections.abc import Iterable, Sequence

from stonecli import limits
from stonecli.batch.driver import Judged
from stonecli.collection.names import Aliases
from stonecli.collection.stats_answer import EventTables, event_tables
from stonecli.output.guard import Destination
from stonecli.table import wording
from stonecli.table.commands import ActionRefused
from stonecli.webpage.writer import page_text
from stonecli.words import counted

_FEWER = (
    "pick some with `stones find`, as in: stones find PATH --player NAME | stones replay -o ..."
)


def within_limits(games: Iterable[Judged]) -> list[Judged]:
    """The games. Raises ActionRefused as soon as they are too many for a page."""
    gathered, turns = [], 0
    for judged in games:
        gathered.append(judged)
        turns += sum(len(line.moves) for line, _ in judged.verdict.record.lines())
        if len(gathered) > limits.PAGE_GAMES:
            raise ActionRefused(f"a page holds at most {limits.PAGE_GAMES:,} games; {_FEWER}")
        if turns > limits.PAGE_TURNS:
            raise ActionRefused(f"a page holds at most {limits.PAGE_TURNS:,} turns; {_FEWER}")
    return gathered


def tables_for(games: Sequence[Judged], aliases: Sequence[str], counts_copies: bool) -> EventTables:
    """One game has no tables, and Three Question keeps no score."""
    if len(games) == 1 or all(wording.match_round(judged.verdict.record.tag) for judged in games):
        return EventTables()
    return event_tables(games, aliases, counts_copies)


def write_page(
    games: Sequence[Judged],
    tables: EventTables,
    destination: Destination,
    aliases: Sequence[str],
    speed: float,
    first_turn: int | None,
) -> None:
    """Raises ActionRefused, CannotWrite."""
    if first_turn is not None and len(games) > 1:
        raise ActionRefused("--turn is for a page of one game: pick it with --index")
    if first_turn and first_turn > (turns := games[0].verdict.turns):
        raise ActionRefused(f"there is no turn {first_turn}: the game has {counted(turns, 'turn')}")
    text = page_text(games, tables, Aliases(aliases), speed, first_turn or 0)
    with destination.open() as stream:
        stream.write(text.encode(errors="replace"))
