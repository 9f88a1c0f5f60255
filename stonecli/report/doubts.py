"""Words the warnings under the standings, and what `find --unique` says of the same games."""

import shlex

from stonecli.collection.copies import Copy
from stonecli.collection.doubts import Doubts
from stonecli.collection.names import alias_text
from stonecli.report.tables import name_cell
from stonecli.words import counted, printable

_MOST_LISTED = 10


def warnings(doubts: Doubts) -> list[str]:
    """A sentence for each doubt, with what to do about it."""
    lines = copy_lines(doubts.first_copies, doubts.copies, "counted again")
    if doubts.copies:
        lines.append(
            "To count each game once, take the games from `stones find --unique`, "
            "with the same --event, --round and --alias."
        )
    lines += lookalike_lines(doubts.lookalikes, "Counted")
    for file, line, first_file, first_line in doubts.second_games[:_MOST_LISTED]:
        same = f"the same people, seats and round as {first_file}:{first_line}"
        lines.append(printable(f"{file}:{line}: counted, though it has {same}."))
    lines += unlisted_lines(len(doubts.second_games) - _MOST_LISTED)
    for other, usual in doubts.similar_names[:_MOST_LISTED]:
        option = f"--alias {shlex.quote(alias_text(other, usual))}"
        lines.append(f"{_named(other)} and {_named(usual)} may be one person; if so, add {option}")
    if (more := len(doubts.similar_names) - _MOST_LISTED) > 0:
        lines.append(f"Likewise for {counted(more, 'more pair')}, which --format json lists.")
    if own := doubts.own_opponents:
        names = ", ".join(map(_named, own[:_MOST_LISTED])) + (", ..." if own[_MOST_LISTED:] else "")
        lines.append(f"Counted on both sides of a game against themselves: {names}.")
    lines += [f"No valid game has {_named(name)}, from --alias." for name in doubts.unused_aliases]
    return lines


def doubt_fields(doubts: Doubts) -> dict[str, object]:
    """The doubts that a program can act on."""
    similar = [
        {"player": other, "probably": usual, "alias": alias_text(other, usual)}
        for other, usual in doubts.similar_names
    ]
    return {"copies": doubts.copies, "similar_names": similar}


def copy_lines(first_copies: list[Copy], copies: int, fate: str) -> list[str]:
    """A line for each of the first few copies, which says what became of it."""
    lines = [
        printable(f"{file}:{line}: {fate}: a copy of {first_file}:{first_line}.")
        for file, line, first_file, first_line in first_copies
    ]
    return lines + unlisted_lines(copies - len(lines))


def unlisted_lines(games: int) -> list[str]:
    """A line for the games that a list left out, if there are any."""
    return [f"Likewise for {counted(games, 'more game')}."] if games > 0 else []


def lookalike_lines(lookalikes: int, fate: str) -> list[str]:
    if not lookalikes:
        return []
    return [
        f"{fate} as different games: {counted(lookalikes, 'duplicate')} with other players or "
        "another result, event, round, date or time."
    ]


def _named(name: str) -> str:
    return f'"{name_cell(name)}"'
