"""Warns of the names and copies that may make standings wrong, though every game is valid."""

import shlex
from typing import NamedTuple

from stonecli.collection.copies import Copy
from stonecli.collection.figures import Standing
from stonecli.collection.names import alias_text, has_initial, similar_pairs
from stonecli.collection.scoring import DISPUTED, INVALID, NO_RESULT, UNNAMED, Scorer
from stonecli.collection.tables import name_cell
from stonecli.words import counted, printable

_MOST_LISTED = 10
_CAUSES = {
    INVALID: "it is invalid ({})",
    DISPUTED: "{} is another game of the same people, seats and round",
    UNNAMED: "it names no player",
    NO_RESULT: "it has no result",
}


class Doubts(NamedTuple):
    """The matter of the warnings under the standings."""

    similar_names: list[tuple[str, str]]  # each a name, and the one that it probably stands for
    own_opponents: list[str]  # people who have two seats in one game
    unused_aliases: list[str]


def doubts_of(standings: list[Standing], scorer: Scorer) -> Doubts:
    by_person = {standing.person: standing for standing in standings}
    pairs = similar_pairs(by_person)
    if pairs:
        pairs.difference_update(scorer.opponents())  # two who played each other are two people
    own_opponents = scorer.own_opponents & by_person.keys()
    similar = [sorted(map(by_person.__getitem__, pair), key=_how_usual) for pair in sorted(pairs)]
    return Doubts(
        similar_names=[(other.name, usual.name) for other, usual in similar],
        own_opponents=[by_person[person].name for person in sorted(own_opponents)],
        unused_aliases=scorer.aliases.unused(scorer.names()),
    )


def _how_usual(standing: Standing) -> tuple[bool, bool, int, int]:
    name = standing.person
    return not has_initial(name), "," not in name, standing.score.games, len(name.encode())


def warnings(doubts: Doubts, scorer: Scorer) -> list[str]:
    """A sentence for each game that is not scored and each doubt, with what to do about it."""
    finder, fate = scorer.copy_finder, "counted again" if scorer.counts_copies else "not counted"
    lines = copy_lines(finder.first_copies, finder.copies, fate)
    lines += lookalike_lines(finder.lookalikes, "Taken")
    for cause, games in scorer.first_unscored.items():
        for file, line, detail in games:
            why = _CAUSES[cause].format(detail)
            lines.append(printable(f"{file}:{line}: scores for nobody: {why}."))
        lines += unlisted_lines(scorer.unscored[cause] - len(games))
        if games and cause == DISPUTED:
            lines.append(
                "Keep the right sheet; or if both were played, give them Round 1.1 and 1.2."
            )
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


def doubt_fields(doubts: Doubts, scorer: Scorer) -> dict[str, object]:
    """The doubts that a program can act on."""
    similar = [
        {"player": other, "probably": usual, "alias": alias_text(other, usual)}
        for other, usual in doubts.similar_names
    ]
    return {
        "copies": scorer.copy_finder.copies,
        "unscored": scorer.unscored,
        "similar_names": similar,
    }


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
