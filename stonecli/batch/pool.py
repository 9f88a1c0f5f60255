"""The worker processes of a parallel run, and the two kinds of task that they do."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from stonecli.batch.cuts import FilePart
from stonecli.batch.driver import SourceError
from stonecli.batch.jobs import Chunk, Job, JobRunner, Product
from stonecli.batch.unpack import Source
from stonecli.batch.walk import PathEnd
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import Heritage
from stonecli.referee.three_question import MatchReferee
from stonecli.workers import CONTEXT, WORKER_DIED, become_worker, starting_workers, usable_workers

Answer = TypeVar("Answer")


class PartResult(NamedTuple, Generic[Product]):
    """The chunks of one part of a file, unless the command's own process must read it again.

    It must if the file has been replaced, if a title changes what the games below inherit, or if
    `match` shows that the part starts in the middle of one.
    """

    chunks: list[Chunk[Product]]
    match: MatchReferee
    is_refused: bool


class WorkerPool(Generic[Product]):
    """Processes that each run the same job. They end when this one does, however it ends."""

    def __init__(self, job: Job[Product], processes: int) -> None:
        self._stopping = CONTEXT.RawValue(c_bool, False)
        self._executor = ProcessPoolExecutor(
            usable_workers(processes),
            CONTEXT,
            initializer=_start_worker,
            initargs=(job, self._stopping),
        )
        try:
            self.judge_sources([])  # by fork, the first task starts them all
        except OSError:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise

    def judge_sources(
        self, sources: list[Source | PathEnd]
    ) -> Future[list[Chunk[Product] | SourceError | PathEnd]]:
        """Starts a task for some small sources, which are in memory."""
        with _reporting_dead_worker(), starting_workers():
            return self._executor.submit(_judge_sources, sources)

    def judge_part(
        self, file: str, part: FilePart, heritage: Heritage
    ) -> Future[PartResult[Product]]:
        """Starts a task for a part of a large file."""
        with _reporting_dead_worker(), starting_workers():
            return self._executor.submit(_judge_part, file, part, heritage)

    def result(self, task: Future[Answer]) -> Answer:
        """Waits for a task. Raises ChildProcessError if a worker has died."""
        with _reporting_dead_worker():
            return task.result()

    def stop(self) -> None:
        """Drops the tasks under way, and waits for the workers to end."""
        self._stopping.value = True
        self._executor.shutdown(cancel_futures=True)


@contextmanager
def _reporting_dead_worker() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise ChildProcessError(WORKER_DIED) from None


# The rest runs in the workers.

_runner: JobRunner[Any]
_stopping: c_bool


def _start_worker(job: Job[Any], stopping: c_bool) -> None:
    global _runner, _stopping
    _runner, _stopping = JobRunner(job), stopping
    become_worker()


def _judge_sources(sources: list[Source | PathEnd]) -> list[Chunk[Any] | SourceError | PathEnd]:
    return _unless_stopped(_runner.run(sources))


def _judge_part(file: str, part: FilePart, heritage: Heritage) -> PartResult[Any]:
    try:
        buffer = ReadBuffer.holding(part.read())
    except OSError:
        return PartResult([], MatchReferee(), is_refused=True)
    buffer.line, buffer.heritage = part.line, heritage
    chunks = _unless_stopped(chain(_runner.judge(file, buffer), _runner.drain()))
    buffer.data = b""  # an illegal turn's traceback keeps the buffer until the next collection
    return PartResult(chunks, _runner.reader.match, buffer.heritage != heritage)


def _unless_stopped(items: Iterator[Answer]) -> list[Answer]:
    """All of the items, or only those made before the pool was told to stop."""
    wanted = []
    while not _stopping.value and (item := next(items, None)):
        wanted.append(item)
    return wanted
