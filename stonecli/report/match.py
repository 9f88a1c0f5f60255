"""A match in words: a line and a record for each game, and the score as text or JSON."""

import json
import math
from collections.abc import Iterable, Sequence

from stonecli.arena.elo import elo_of
from stonecli.arena.entrants import Entrant
from stonecli.arena.match import MatchGame
from stonecli.notation.header import new_record
from stonecli.notation.results import result_for
from stonecli.notation.writer import write_record
from stonecli.referee.score import Score, total
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.words import counted, printable


class MatchReport:
    """Keeps the score from the first entrant's side. A game is added before it is described."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.names = _told_apart(entrant.name for entrant in entrants)
        self._entries = _told_apart(entrant.entry for entrant in entrants)
        self.score = Score()
        self._seconds = [0.0, 0.0]  # by entrant, in all
        self._moves = [0, 0]

    def add(self, finished: MatchGame) -> None:
        self.score = total(self.score, finished.score)
        for entrant, times in enumerate(finished.times):
            self._seconds[entrant] += sum(times)
            self._moves[entrant] += len(times)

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
        return f"game {self.score.games}: {ending}"

    def game_record(self, finished: MatchGame) -> str:
        """The latest game in the notation."""
        game = finished.game
        tags = [("Round", str(self.score.games)), ("Result", result_for(finished.winner, 2))]
        if finished.termination:
            tags.append(("Termination", finished.termination))
        turns = (played.turn for played in game.history)
        record = new_record(game.rules, turns, self._players(finished), tags, game.start_position)
        if finished.reason:
            record.closing.append(self._reason(finished))
        return write_record(record)

    def as_text(self) -> str:
        """The score so far, the Elo difference, and each side's mean time a move."""
        score = self.score
        elo, low, high = (f"{value:+.0f}".replace("inf", "infinity") for value in elo_of(score))
        times = zip(self.names, map(_duration, self._mean_times()), strict=True)
        return (
            f"{self.names[0]} against {self.names[1]}: {score.wins} won, {score.draws} drawn, "
            f"{score.losses} lost ({score.share:.1%})\n"
            f"Elo difference {elo} (95% interval {low} to {high})\n"
            f"mean time a move: {', '.join(f'{time} for {name}' for name, time in times)}"
        )

    def as_json(self) -> str:
        """The same as one object, in which an infinite Elo is null."""
        score = self.score
        elo, low, high = (round(value) if math.isfinite(value) else None for value in elo_of(score))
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
        }
        return json.dumps(fields)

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


def _told_apart(names: Iterable[str]) -> list[str]:
    first, second = map(printable, names)
    return [f"{first} (A)", f"{second} (B)"] if first == second else [first, second]


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "no move"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
