"""Goes through a game for the forced wins that were missed and the turn that lost it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from stonecli.engine.analysis import Analysis, analyse
from stonecli.rules.game import Game, Played
from stonecli.rules.turns import Turn

MISSED_WIN, ALLOWED_WIN, LOSING_TURN = "missed-win", "allowed-win", "losing-turn"


class Finding(NamedTuple):
    """A turn worth a second look, and the forced win that shows why."""

    turn: int  # counted from 1
    player: int
    played: Turn
    kind: str
    win_in: int  # the winner's own turns; 0 if the turn played lost on the spot
    line: tuple[Turn, ...]  # replaces a missed win's turn, and follows any other
    instead: Turn | None = None  # a turn against which no forced win was found: an estimate


def review(
    game: Game, seconds: float, progress: Callable[[int], object] = lambda done: None
) -> list[Finding]:
    """`seconds` is for each position. `progress` is told how many turns have been studied."""
    history = game.history
    replay = Game(game.rules)
    studies = []
    for done, played in enumerate(history):
        # With the book, nearly every game of Five Stones would begin by missing a win.
        studies.append(analyse(replay, seconds, booked=False))
        replay.play(played.turn)
        progress(done + 1)
    studies.append(analyse(replay, seconds))
    winner = game.outcome.winner if game.outcome else None
    if game.rules.players > 2:
        return [
            _finding(history, index, MISSED_WIN, study)
            for index, study in enumerate(studies[:-1])
            if study.win_in and not (index == len(history) - 1 and history[-1].player == winner)
        ]
    # A turn left half played has no result to judge.
    judged = history[: len(history) - game.mid_turn]
    if winner:
        lost = winner == history[-1].player
        studies[-1] = Analysis((), loss_in=0) if lost else Analysis((), win_in=0)
    _share_proofs(judged, studies)
    return _findings(judged, studies)


def _share_proofs(history: Sequence[Played], studies: list[Analysis]) -> None:
    """Carries each proof to the neighbouring position that it also settles."""
    for index in reversed(range(len(history))):
        before, after = studies[index : index + 2]
        if after.loss_in is not None and before.win_in is None:
            studies[index] = Analysis((history[index].turn, *after.line), after.loss_in + 1)
    for index, played in enumerate(history):
        before, after = studies[index : index + 2]
        followed = before.best is not None and _same(before.best, played.turn)
        if before.win_in and followed and after.loss_in is None:
            studies[index + 1] = Analysis(before.line[1:], loss_in=before.win_in - 1)
        elif before.loss_in and after.win_in is None:
            studies[index + 1] = Analysis(before.line[1:] * followed, win_in=before.loss_in)


def _same(one: Turn, other: Turn) -> bool:
    return one.replaces == other.replaces and set(one.points) == set(other.points)


def _findings(history: Sequence[Played], studies: Sequence[Analysis]) -> list[Finding]:
    found = []
    for index in range(len(history)):
        before, after = studies[index : index + 2]
        if before.win_in and before.line and after.loss_in is None:
            found.append(_finding(history, index, MISSED_WIN, before))
        if after.win_in is not None and before.loss_in is None:
            # It lost the game if every later position is proved won for the other player.
            kept = all(study.loss_in is not None for study in studies[index + 2 :: 2])
            finding = _finding(history, index, LOSING_TURN if kept else ALLOWED_WIN, after)
            found.append(finding._replace(instead=_alternative(before, finding.played)))
        elif after.win_in == 0 and history[index].repeated:
            found.append(_finding(history, index, ALLOWED_WIN, after))
    return found


def _alternative(study: Analysis, played: Turn) -> Turn | None:
    holds = not study.win_in and not study.refuted
    return study.best if holds and study.best and not _same(study.best, played) else None


def _finding(history: Sequence[Played], index: int, kind: str, proof: Analysis) -> Finding:
    played = history[index]
    return Finding(index + 1, played.player, played.turn, kind, proof.win_in or 0, proof.line)
