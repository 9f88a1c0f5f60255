"""What `stones find` says besides the records: its closing lines, and the explorer's answer."""

from stonecli.collection.copies import CopyFinder
from stonecli.collection.explorer import (
    openings,
    openings_csv,
    openings_json,
    openings_text,
    refusals,
)
from stonecli.collection.find import FindTotals
from stonecli.collection.query import Query
from stonecli.collection.tables import rules_label
from stonecli.collection.warnings import copy_lines, lookalike_lines, unlisted_lines
from stonecli.words import counted, printable

_MOST_REASONS = 3


def closing_lines(totals: FindTotals, counts: bool, explores: bool) -> list[str]:
    """The warnings and the count, for standard error. The flags are --count and --next."""
    lines = [printable(f"{one.file}:{one.line}: {one.message}") for one in totals.remarks.values()]
    lines += unlisted_lines(totals.remark_count - len(lines))
    found = f"Found {totals.found:,} of {counted(totals.games, 'game')}"
    output_has_count = counts or (explores and totals.found)
    if totals.invalid and explores:
        lines.append(f"Left out {counted(totals.invalid, 'invalid game')}.")
    elif totals.invalid:
        lines.append(f"{found} ({totals.invalid:,} invalid).")
    elif not output_has_count:
        lines.append(f"{found}.")
    if totals.undated:
        games = counted(totals.undated, "game")
        lines.append(
            f"Left out {games} whose Date is missing or unclear; 2024-05-03 is always clear."
        )
    return lines


def unique_lines(finder: CopyFinder) -> list[str]:
    """What --unique has left out, and which duplicates it has not."""
    left_out = copy_lines(finder.first_copies, finder.copies, "left out")
    return left_out + lookalike_lines(finder.lookalikes, "Kept")


def untagged_lines(untagged: int, query: Query) -> list[str]:
    """A line that counts the games which --event or --round could not place, if there are any."""
    wanted = {"Event": query.events, "Round": query.rounds}
    tags = " or ".join(tag for tag, values in wanted.items() if values)
    return [f"Left out {counted(untagged, 'game')} with no {tags} tag."] if untagged else []


def why_impossible(totals: FindTotals, query: Query) -> str | None:
    """Why none of the games' rules allow the query's position; or None, if any do."""
    reasons = refusals(totals.next_turns, query.position or "")
    if not reasons or len(reasons) < len(totals.next_turns):
        return None
    told = [f"in {rules_label(rules)}, {reason}" for rules, reason in reasons.items()]
    return "the position cannot arise in these games: " + "; ".join(told[:_MOST_REASONS])


def next_turns_text(totals: FindTotals, query: Query, format_name: str, colour: bool) -> str:
    """The answer of --next, as text, JSON or CSV."""
    found = openings(totals.next_turns, query.position or "", query.exact)
    if format_name == "json":
        return openings_json(found)
    if format_name == "csv":
        return openings_csv(found)
    return openings_text(found, colour)
