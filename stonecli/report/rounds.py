"""Puts the rounds of Three Question matches together, and says how each match went.

The process that judges a round sums it up. The command's own process gets those in order.
"""

from typing import NamedTuple

from stonecli.notation.results import winner_of
from stonecli.notation.tags import THREE_QUESTION
from stonecli.referee.summary import Summary
from stonecli.referee.three_question import ROUNDS, Round
from stonecli.referee.verdict import player_label, short_name
from stonecli.report.sentences import subject
from stonecli.words import counted, printable

MOST_ROUNDS_TOLD = ROUNDS + 1  # a broken match may have any number


class ToldRound(NamedTuple):
    """One round, summed up."""

    file: str
    line: int
    number: int  # 0 if it has none
    people: str  # `Ana and Ben`, or empty if either has no name
    outcome: str  # `Ana won round 1`
    ending: str  # how the match stands if no round follows
    problem: str | None  # the code of the first
    notes: int
    if_only_match: str  # what the report says of it if the batch is this match alone


def summed_up(
    summary: Summary, played: Round, problem: str | None = None, notes: int = 0, alone: str = ""
) -> ToldRound:
    number, rules = played.number, summary.tags.rules
    name = f"round {number}" if number else "an unnumbered round"
    names = [short_name(played.players, player) for player in (1, 2)]
    winner = winner_of(played.result)
    quitter = "one of them"  # either may quit after a draw
    if problem or rules is None:
        outcome = f"{name} is invalid"
    elif winner:
        won, quitter = (
            short_name(names, player) or player_label(rules, names, player)
            for player in (winner, winner % 2 + 1)
        )
        outcome = f"{won} won {name}"
    else:
        outcome = f"{name} was drawn" if played.result else f"{name} has no result"

    if number == ROUNDS and played.result:
        ending = f"it ran its {ROUNDS} rounds"
    else:
        ending = f"{quitter} quit" if played.then == "quit" else "it is unfinished"
    people = " and ".join(names) if all(names) else ""
    place = summary.file, summary.line
    return ToldRound(*place, number, people, outcome, ending, problem, notes, alone)


class MatchSummary:
    """One match, as far as its rounds have come."""

    def __init__(self) -> None:
        self.rounds: list[ToldRound] = []  # the first few
        self.round_count = 0
        self._problem: str | None = None
        self._notes = 0

    def add(self, played: ToldRound) -> None:
        self.round_count += 1
        self._problem = self._problem or played.problem
        self._notes += played.notes
        if self.round_count <= MOST_ROUNDS_TOLD:
            self.rounds.append(played)

    def sentence(self) -> str:
        """The match as in `valid Three Question match of 1 round: Ana won round 1; Ben quit.`"""
        first, last = self.rounds[0], self.rounds[-1]
        kind = f"{THREE_QUESTION} match of {counted(self.round_count, 'round')}"
        if first.people:
            kind += f" between {first.people}"
        story = ", ".join(played.outcome for played in self.rounds)
        if self.round_count > len(self.rounds):
            story += ", and so on"
        if not self._problem:
            story += f"; {last.ending}"
        return printable(f"{subject(kind, self._problem, self._notes)}: {story}.")


class MatchList:
    """Counts a batch's matches, and keeps the first `most` of them, or all for None."""

    def __init__(self, most: int | None) -> None:
        self.kept: list[MatchSummary] = []
        self.count = 0
        self._most = most
        self._previous: ToldRound | None = None

    def add(self, played: ToldRound) -> None:
        previous, self._previous = self._previous, played
        # The lines start again if a file is named twice.
        same_file = previous and previous.file == played.file and previous.line <= played.line
        if played.number == 1 or not same_file:
            self.count += 1
            if self._most is None or self.count <= self._most:
                self.kept.append(MatchSummary())
        if self.count == len(self.kept):
            self.kept[-1].add(played)

    def only_match(self, games: int) -> MatchSummary | None:
        """The match, if a batch of so many games is one match and nothing else."""
        return self.kept[0] if self.kept and self.kept[0].round_count == games else None

    def lines(self) -> list[str]:
        """The matches, for a batch's summary."""
        lines = [
            f"{printable(match.rounds[0].file)}:{match.rounds[0].line}: {match.sentence()}"
            for match in self.kept
        ]
        if self.count > len(self.kept):
            lines.append(f"{self.count:,} {THREE_QUESTION} matches in all (-v shows them).")
        return lines
