"""Goes through a game for the forced wins that were missed and the turn that lost it.

Throughout, `analyses[n]` is of the position before `history[n]`, and `analyses[n + 1]` after it.
"""

from collections.abc import Callable, Iterator, Sequence
from threading import Event
from typing import NamedTuple

from stonecli.engine.analysis import Analysis, analyse
from stonecli.rules.game import Game
from stonecli.rules.turns import Played, Turn, same_turn

MISSED_WIN, ALLOWED_WIN, LOSING_TURN = "missed-win", "allowed-win", "losing-turn"


class Mistake(NamedTuple):
    """A turn that missed or allowed a forced win, and that win."""

    turn: int  # counted from 1
    player: int
    played: Turn
    kind: str
    win_in: int  # the winner's own turns; 0 if the turn played lost on the spot
    line: tuple[Turn, ...]  # replaces a missed win's turn, and follows any other
    defence: tuple[Turn, ...] = ()  # a line against which no forced win was found: an estimate
    seemed_lost: bool = False  # the estimate expected even the best turn to lose

    @property
    def instead(self) -> Turn | None:
        return self.defence[0] if self.defence else None


def review(
    game: Game,
    seconds: float,
    on_turn: Callable[[], object] = lambda: None,
    stop: Event | None = None,
    only_the_end: bool = False,
) -> list[Mistake]:
    """The game's mistakes in order, from so many seconds on each position.

    `on_turn` is called as each turn is done with, to show progress. `only_the_end` goes back no
    further than the proofs do, which is enough to find the turn that lost. So does setting `stop`.
    """
    history = list(game.history)
    replay = game.copy()
    analyses = [analyse(replay, seconds, stop)]
    while replay.history:
        replay.undo()
        # With the book, nearly every game of Five Stones would begin by missing a win.
        analyses.append(analyse(replay, seconds, stop, use_book=False))
        on_turn()
        if (only_the_end or (stop and stop.is_set())) and _are_unproved(analyses[-2:]):
            break
    first = len(replay.history)  # the turns before this one are not judged
    analyses = [Analysis(())] * first + analyses[::-1]

    winner = game.outcome.winner if game.outcome else None
    last_turn_won = winner is not None and history[-1].player == winner
    if game.rules.players > 2:
        # Only wins in one are proved here, so each was missed unless it ended the game.
        turns = range(len(history) - 1 if last_turn_won else len(history))
        missed = [index for index in turns if analyses[index].win_in]
        return [_mistake(history, index, MISSED_WIN, analyses[index]) for index in missed]
    if winner:
        analyses[-1] = Analysis((), loss_in=0) if last_turn_won else Analysis((), win_in=0)
    if game.mid_turn:  # a turn left half played has no result to judge
        history = history[:-1]
    _share_proofs(history, analyses)
    return [mistake for mistake in _mistakes(history, analyses) if mistake.turn > first]


def turn_that_lost(mistakes: Sequence[Mistake]) -> int | None:
    """The turn to take back for a second try, if the game was proved lost.

    That is the losing turn, unless the game was probably lost already, by a proof too long to find.
    It is then the latest of the mistakes that lead up to it that was not, or else their first.
    """
    allowing = {mistake.turn: mistake for mistake in mistakes if mistake.kind != MISSED_WIN}
    turn = next((mistake.turn for mistake in mistakes if mistake.kind == LOSING_TURN), None)
    while turn and allowing[turn].seemed_lost and turn - 2 in allowing:
        turn -= 2
    return turn


def _are_unproved(analyses: Sequence[Analysis]) -> bool:
    """Whether all are of positions where the game goes on, and nobody is proved to win."""
    return all(each.line and each.win_in is None and each.loss_in is None for each in analyses)


def _share_proofs(history: Sequence[Played], analyses: list[Analysis]) -> None:
    """Carries each proof to the neighbouring position that it also settles."""
    for index in reversed(range(len(history))):
        before, after = analyses[index : index + 2]
        if after.loss_in is not None and before.win_in is None:
            line = (history[index].turn, *after.line)
            analyses[index] = Analysis(line, win_in=after.loss_in + 1)
    for index, played in enumerate(history):
        before, after = analyses[index : index + 2]
        followed = before.best is not None and same_turn(before.best, played.turn)
        rest_of_line = before.line[1:] if followed else ()
        if before.win_in and followed and after.loss_in is None:
            analyses[index + 1] = Analysis(rest_of_line, loss_in=before.win_in - 1)
        elif before.loss_in and after.win_in is None:
            analyses[index + 1] = Analysis(rest_of_line, win_in=before.loss_in)


def _mistakes(history: Sequence[Played], analyses: Sequence[Analysis]) -> Iterator[Mistake]:
    for index, played in enumerate(history):
        before, after = analyses[index : index + 2]
        if before.win_in and before.line and after.loss_in is None:
            yield _mistake(history, index, MISSED_WIN, before)
        if after.win_in is not None and before.loss_in is None:
            # The turn lost the game if its player is proved lost at each of their later turns.
            for_good = all(later.loss_in is not None for later in analyses[index + 2 :: 2])
            mistake = _mistake(history, index, LOSING_TURN if for_good else ALLOWED_WIN, after)
            yield mistake._replace(
                defence=_safer_line(before, played.turn), seemed_lost=before.refuted
            )
        elif after.win_in == 0 and played.repeated:
            yield _mistake(history, index, ALLOWED_WIN, after)


def _mistake(history: Sequence[Played], index: int, kind: str, win: Analysis) -> Mistake:
    played = history[index]
    return Mistake(
        turn=index + 1,
        player=played.player,
        played=played.turn,
        kind=kind,
        win_in=win.win_in or 0,
        line=win.line,
    )


def _safer_line(before: Analysis, played: Turn) -> tuple[Turn, ...]:
    """The estimate's line, unless it begins with the turn played or loses too."""
    if before.win_in or before.refuted or before.best is None or same_turn(before.best, played):
        return ()
    return before.line
