"""Plays a match's games in several processes, each with a pair of entrants of its own."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import cast

from stonecli.arena.entrants import Entrant
from stonecli.arena.match import MatchGame, MatchSettings, play_game
from stonecli.workers import CONTEXT, WORKER_DIED, become_worker, starting_workers, usable_workers


def play_in_parallel(
    entrants: Sequence[Entrant], settings: MatchSettings, jobs: int
) -> Generator[MatchGame, None, None]:
    """Yields what `play_match` would, in the same order. Closing it ends the processes at once.

    Raises ChildProcessError if one of them dies. Before that, or an interrupt, it yields every
    game that has ended.
    """
    for entrant in entrants:
        entrant.close()  # so that each copy of it starts a program of its own
    workers: dict[Connection, BaseProcess] = {}
    try:
        for _ in range(usable_workers(min(jobs, settings.games))):
            _start_worker(workers, entrants, settings)
        yield from _games_in_order(list(workers), settings.games)
        for worker in workers.values():
            worker.join()  # while its programs quit in good order
    except (EOFError, ConnectionError):
        raise ChildProcessError(WORKER_DIED) from None
    finally:
        for connection, worker in workers.items():
            worker.kill()  # and its programs end with it, as the GTP client sees to
            worker.join()
            connection.close()


def _start_worker(
    workers: dict[Connection, BaseProcess], entrants: Sequence[Entrant], settings: MatchSettings
) -> None:
    ours, theirs = CONTEXT.Pipe()
    worker = CONTEXT.Process(target=_work, args=(theirs, entrants, settings), daemon=True)
    with starting_workers(), theirs:
        worker.start()
        workers[ours] = worker


def _games_in_order(workers: list[Connection], games: int) -> Generator[MatchGame, None, None]:
    numbers = iter(range(games))
    playing: dict[Connection, int] = {}
    finished: dict[int, MatchGame] = {}

    def assign(worker: Connection) -> None:
        """Sends the number of the next game, or None when there are no more."""
        worker.send(number := next(numbers, None))
        if number is not None:
            playing[worker] = number

    for worker in workers:
        assign(worker)
    for due in range(games):
        try:
            while due not in finished:
                for worker in cast(list[Connection], wait(list(playing))):
                    finished[playing.pop(worker)] = worker.recv()
                    assign(worker)
        except BaseException:  # a signal too: the games that wait for an earlier one are kept
            yield from (finished[number] for number in sorted(finished))
            raise
        yield finished.pop(due)


def _work(parent: Connection, entrants: Sequence[Entrant], settings: MatchSettings) -> None:
    become_worker()
    with ExitStack() as stack:
        stack.enter_context(suppress(EOFError, ConnectionError))  # the match has been killed
        for entrant in entrants:
            stack.enter_context(closing(entrant))
        while (number := parent.recv()) is not None:
            parent.send(play_game(entrants, settings, number))
