"""A match in words: a line and a record for each game, and the score as text or JSON."""

import json
import math
from collections.abc import Sequence

from stonecli.arena.elo import Elo, elo_of
from stonecli.arena.entrants import Entrant
from stonecli.arena.match import MatchGame
from stonecli.arena.sprt import BOUND, HIGH, Sprt
from stonecli.collection.names import folded
from stonecli.notation.header import new_record
from stonecli.notation.results import result_for
from stonecli.notation.tags import ENGINE_MATCH
from stonecli.notation.writer import write_record
from stonecli.referee.score import Score, total
from stonecli.referee.verdict import outcome_phrase, player_label
from stonecli.words import counted, printable


class MatchReport:
    """Keeps the score from the first entrant's side. A game is added before it is described."""

    def __init__(
        self, entrants: Sequence[Entrant], columns: str | None = None, test: Sprt | None = None
    ) -> None:
        """`columns` is the records' lettering, if that is not GTP's."""
        self._entries = _told_apart([entrant.entry for entrant in entrants])
        self.names = _names_of(entrants)
        self._columns = columns
        self._test = test
        self._by_seat = [Score(), Score()]  # as the first player, and as the second
        self._halves: dict[int, tuple[int, Score]] = {}  # the hash and score of a pair's first game
        self._distinct_pairs: set[tuple[int, int]] = set()
        self._pair_counts = [0] * 5  # of the distinct pairs, by their half points
        self._distinct: set[int] = set()  # the hash of each game
        self._pairs: dict[int, Score] = {}  # of the distinct games
        self._seconds = [0.0, 0.0]  # these three are by entrant
        self._moves = [0, 0]
        self._forfeits = [0, 0]
        self._has_tried = [False, False]  # to move
        self._breakdowns: dict[int, str] = {}  # the first of each entrant

    def add(self, finished: MatchGame) -> None:
        game, pair = finished.game, finished.number // 2
        turns = tuple(played.turn for played in game.history)
        key = hash((game.rules, game.start_position, turns, finished.seats, finished.winner))
        if key not in self._distinct:
            self._distinct.add(key)
            self._pairs[pair] = total(self._pairs.get(pair, Score()), finished.score)
        self._add_to_pair(pair, key, finished.score)
        seat = finished.seats.index(0)
        self._by_seat[seat] = total(self._by_seat[seat], finished.score)
        for entrant, times in enumerate(finished.times):
            self._seconds[entrant] += sum(times)
            self._moves[entrant] += len(times)
            self._has_tried[entrant] |= bool(times)
        if (loser := finished.forfeiter) is not None:
            self._forfeits[loser] += 1
            self._has_tried[loser] |= not finished.is_breakdown
            self._breakdowns.setdefault(loser, f"{finished.reason}")

    def _add_to_pair(self, pair: int, key: int, score: Score) -> None:
        """A pair that only repeats another is no more evidence."""
        if pair not in self._halves:
            self._halves[pair] = key, score
            return
        other_key, other = self._halves.pop(pair)
        if (other_key, key) not in self._distinct_pairs:
            self._distinct_pairs.add((other_key, key))
            self._pair_counts[round(2 * (other.points + score.points))] += 1

    @property
    def score(self) -> Score:
        return total(*self._by_seat)

    @property
    def accepted(self) -> str | None:
        """The bound that the test has accepted, if there is one and it has."""
        return self._test.accepted(self._pair_counts) if self._test else None

    @property
    def why_no_score(self) -> str | None:
        """A program that only ever breaks down has not been measured."""
        for entrant, reason in self._breakdowns.items():
            if not self._has_tried[entrant]:
                name = self.names[entrant]
                return f"there is no score, as {name} never got as far as a move: it {reason}"
        return None

    def game_line(self, finished: MatchGame) -> str:
        """One line that says who won the latest game, and how."""
        game, players = finished.game, self._players(finished)
        if game.outcome:
            turns = counted(len(game.history), "turn")
            ending = f"{outcome_phrase(game.rules, players, game.outcome)} after {turns}"
        elif finished.winner is None:
            ending = f"a draw: {self._reason(finished)}"
        else:
            winner = player_label(game.rules, players, finished.winner)
            ending = f"{winner} wins: {self._reason(finished)}"
        if self._test and finished.number % 2:
            ending += f"; LLR {self._test.llr(self._pair_counts):+.2f}"
        return f"game {self.score.games}: {ending}"

    def game_record(self, finished: MatchGame) -> str:
        """The latest game in the notation."""
        game = finished.game
        rules = game.rules.lettered(self._columns) if self._columns else game.rules
        tags = [("Site", ENGINE_MATCH), ("Round", str(self.score.games))]
        tags.append(("Result", result_for(finished.winner, 2)))
        if finished.termination:
            tags.append(("Termination", finished.termination))
        turns = (played.turn for played in game.history)
        record = new_record(rules, turns, self._players(finished), tags, game.start_position)
        if finished.reason:
            record.closing.append(self._reason(finished))
        return write_record(record)

    def as_text(self) -> str:
        """The score so far, the Elo difference, and each side's mean time a move."""
        score = self.score
        elo, low, high = (f"{value:+.0f}".replace("inf", "infinity") for value in self._elo())
        forfeits = zip(self.names, self._forfeits, strict=True)
        times = zip(self.names, map(_duration, self._mean_times()), strict=True)
        first, second = map(_tally, self._by_seat)
        lines = [
            f"{self.names[0]} against {self.names[1]}: {_tally(score)} ({score.share:.1%})",
            f"Elo difference {elo} (95% interval {low} to {high}), "
            f"from {counted(len(self._distinct), 'distinct game')}",
            f"as the first player: {first}; as the second: {second}",
            f"forfeits: {', '.join(f'{count} by {name}' for name, count in forfeits)}",
            f"mean time a move: {', '.join(f'{time} for {name}' for name, time in times)}",
        ]
        if test := self._test:
            bound = test.high if self.accepted == HIGH else test.low
            verdict = f"{bound:+g} is accepted" if self.accepted else "undecided"
            lines.append(
                f"SPRT of {test.low:+g} against {test.high:+g}: {verdict}, with an LLR of "
                f"{test.llr(self._pair_counts):+.2f} (it ends at {-BOUND:+.2f} or {BOUND:+.2f}) "
                f"from {counted(sum(self._pair_counts), 'distinct pair')}"
            )
        return "\n".join(lines)

    def as_json(self) -> str:
        """The same as one object, in which an infinite Elo is null."""
        score = self.score
        elo, low, high = (round(value) if math.isfinite(value) else None for value in self._elo())
        fields = {
            "players": self._entries,
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "score": score.share,
            "elo": elo,
            "elo_low": low,
            "elo_high": high,
            "names": self.names,
            "seconds_per_move": self._mean_times(),
            "forfeits": self._forfeits,
            "distinct_games": len(self._distinct),
            "as_first": _tally_fields(self._by_seat[0]),
            "as_second": _tally_fields(self._by_seat[1]),
            "pairs": self._pair_counts,
            "sprt": self._test and self._test_fields(self._test),
        }
        return json.dumps(fields)

    def _test_fields(self, test: Sprt) -> dict[str, object]:
        llr = round(test.llr(self._pair_counts), 3)
        return {"low": test.low, "high": test.high, "llr": llr, "accepted": self.accepted}

    def _elo(self) -> Elo:
        return elo_of(self.score, self._pairs.values())

    def _mean_times(self) -> list[float | None]:
        """In seconds, by entrant. None for one that has not moved."""
        totals = zip(self._seconds, self._moves, strict=True)
        return [round(seconds / moves, 6) if moves else None for seconds, moves in totals]

    def _players(self, finished: MatchGame) -> list[str]:
        return [self.names[seat] for seat in finished.seats]

    def _reason(self, finished: MatchGame) -> str:
        """Why a game ended that the board did not decide."""
        if finished.winner is None:
            return printable(f"{finished.reason}")
        first, second = self._players(finished)
        loser = second if finished.winner == 1 else first
        return printable(f"{loser} {finished.reason}")


def _tally(score: Score) -> str:
    return f"{score.wins} won, {score.draws} drawn, {score.losses} lost"


def _tally_fields(score: Score) -> dict[str, int]:
    return {"wins": score.wins, "draws": score.draws, "losses": score.losses}


def _names_of(entrants: Sequence[Entrant]) -> list[str]:
    """Two builds that give one name are told apart by their commands, wherever each is entered."""
    first, second = entrants
    if folded(first.name) != folded(second.name) or first.entry == second.entry:
        return _told_apart([first.name, second.name])
    names = (one.name if one.name == one.entry else f"{one.name} ({one.entry})" for one in entrants)
    return _told_apart([*names])


def _told_apart(names: list[str]) -> list[str]:
    first, second = map(printable, names)
    return [f"{first} (A)", f"{second} (B)"] if first == second else [first, second]


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "no move"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
