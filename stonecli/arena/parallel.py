"""Plays a match's games in several processes, each with a pair of entrants of its own."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import cast

from stonecli.arena.entrants import Entrant
from stonecli.arena.match import MatchGame, MatchSettings, play_game
from stonecli.signals import stop_unwinding


def play_in_parallel(
    entrants: Sequence[Entrant], settings: MatchSettings, jobs: int
) -> Generator[MatchGame, None, None]:
    """Yields what `play_match` would, in the same order. Closing it ends the processes at once.

    Raises ChildProcessError if one of them dies.
    """
    for entrant in entrants:
        entrant.close()  # so that each copy of it starts a program of its own
    workers: dict[Connection, BaseProcess] = {}
    try:
        for _ in range(min(jobs, settings.games)):
            _start_worker(workers, entrants, settings)
        yield from _games_in_order(list(workers), settings.games)
        for worker in workers.values():
            worker.join()  # while its programs quit in good order
    except (EOFError, ConnectionError):
        raise ChildProcessError("a job's process has died; --jobs 1 uses none") from None
    finally:
        for connection, worker in workers.items():
            worker.kill()  # and its programs end with it, as the GTP client sees to
            worker.join()
            connection.close()


def _start_worker(
    workers: dict[Connection, BaseProcess], entrants: Sequence[Entrant], settings: MatchSettings
) -> None:
    # A fork starts at once, and leaves no helper process to complain after a kill.
    context = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(theirs, entrants, settings), daemon=True)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited: Ctrl-C is ours to handle
    try:
        with theirs:
            worker.start()
        workers[ours] = worker
    finally:
        signal.signal(signal.SIGINT, handler)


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
        while due not in finished:
            for worker in cast(list[Connection], wait(list(playing))):
                finished[playing.pop(worker)] = worker.recv()
                assign(worker)
        yield finished.pop(due)


def _work(parent: Connection, entrants: Sequence[Entrant], settings: MatchSettings) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_unwinding()
    Thread(target=_end_with_parent, daemon=True).start()
    with ExitStack() as stack:
        stack.enter_context(suppress(EOFError, ConnectionError))  # the match has been killed
        for entrant in entrants:
            stack.enter_context(closing(entrant))
        while (number := parent.recv()) is not None:
            parent.send(play_game(entrants, settings, number))


def _end_with_parent() -> None:
    """A match that is killed cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
