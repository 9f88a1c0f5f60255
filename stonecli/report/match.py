"""A match in words: a line and a record for each game, and the score as text or JSON."""

import json
import math
from collections.abc import Sequence

from stonecli.arena.elo import elo_of
from stonecli.arena.match import MatchGame
from stonecli.notation.header import new_record
from stonecli.notation.results import result_for
from stonecli.notation.writer import write_record
from stonecli.referee.score import Score, total
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.words import counted, printable


class MatchReport:
    """Keeps the score from the first entrant's side. A game is added before it is described."""

    def __init__(self, entrant_names: Sequence[str]) -> None:
        first, second = map(printable, entrant_names)
        self.names = [f"{first} (A)", f"{second} (B)"] if first == second else [first, second]
        self.score = Score()

    def add(self, finished: MatchGame) -> None:
        self.score = total(self.score, finished.score)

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
        record = new_record(game.rules, turns, self._players(finished), tags)
        if finished.reason:
            record.closing.append(self._reason(finished))
        return write_record(record)

    def as_text(self) -> str:
        """The score so far, and the Elo difference."""
        score = self.score
        elo, low, high = (f"{value:+.0f}".replace("inf", "infinity") for value in elo_of(score))
        return (
            f"{self.names[0]} against {self.names[1]}: {score.wins} won, {score.draws} drawn, "
            f"{score.losses} lost ({score.share:.1%})\n"
            f"Elo difference {elo} (95% interval {low} to {high})"
        )

    def as_json(self) -> str:
        """The same as one object, in which an infinite Elo is null."""
        score = self.score
        elo, low, high = (round(value) if math.isfinite(value) else None for value in elo_of(score))
        fields = {
            "players": self.names,
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "score": score.share,
            "elo": elo,
            "elo_low": low,
            "elo_high": high,
        }
        return json.dumps(fields)

    def _players(self, finished: MatchGame) -> list[str]:
        return [self.names[seat] for seat in finished.seats]

    def _reason(self, finished: MatchGame) -> str:
        """Why a game ended that the board did not decide."""
        if finished.winner is None:
            return printable(f"{finished.reason}")
        first, second = self._players(finished)
        loser = second if finished.winner == 1 else first
        return printable(f"{loser} {finished.reason}")
