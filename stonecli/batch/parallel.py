"""Shares a job among processes, so that its chunks come in the order that one process would give.

Small sources are gathered into tasks. A large file of our notation is cut into parts, each a task.
Whatever cannot be divided is judged here, once all the tasks before it are done.
"""

import os
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, repeat
from typing import TYPE_CHECKING

from stonecli.batch.cuts import FilePart, StoredFile, cut_parts, is_amid_match, put_back
from stonecli.batch.driver import Failure, Skipped, SourceError, read_paths
from stonecli.batch.jobs import Chunk, Job, JobRunner, Product
from stonecli.batch.unpack import ByteCounter, Source, failing
from stonecli.batch.walk import PathEnd
from stonecli.limits import MB
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import NO_HERITAGE
from stonecli.problems import Unreadable

if TYPE_CHECKING:  # multiprocessing is slow to import, and a short run never needs it
    from concurrent.futures import Future

    from stonecli.batch.pool import PartResult, WorkerPool

# Starting processes pays once this much input has been read, or this much time spent on it.
_LARGE_BYTES = 8 * MB
_LONG_SECONDS = 0.4
_SECONDS_TO_SEND = 50e-6  # a small source. One that is judged sooner is better judged here

_TASKS_A_PROCESS = 4  # under way at once, so that none idles while this one waits for a core
_BYTES_A_ROUND = 2 * MB  # in one task for each process
_LEAST_TASK_BYTES = MB // 16
_SOURCES_A_TASK = 256
_SMALL_PARTS = 16  # of a file. Later ones are twice the size, and still share the work evenly


def run_job(
    job: Job[Product], paths: Iterable[str], processes: int | None, counter: ByteCounter
) -> Generator[Chunk[Product] | Failure | Skipped, None, None]:
    """Yields a job's chunks in order. With `processes` None, a large input gets every core.

    Close the generator if it is not read to its end: that is what stops the other processes.
    """
    _make_malloc_reuse_blocks()
    with closing(ParallelRunner(job, processes, counter)) as runner:
        yield from read_paths(paths, runner.run_shared, counter, job.found_in)


class ParallelRunner(JobRunner[Product]):
    """Runs a job in this process until others are worth starting, and from then on with them."""

    def __init__(self, job: Job[Product], processes: int | None, counter: ByteCounter) -> None:
        super().__init__(job)
        self._job = job
        self._processes = processes or _usable_cores()
        self._waits_for_large_input = processes is None
        self._counter = counter
        self._sources = 0  # that were read before the pool started
        self._clock_at_start, self._cpu_at_start = time.monotonic(), time.process_time()
        self._task_bytes = max(_BYTES_A_ROUND // self._processes, _LEAST_TASK_BYTES)
        self._most_tasks = self._processes * _TASKS_A_PROCESS
        self._pool: WorkerPool[Product] | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.stop()

    def run_shared(
        self, sources: Iterator[Source | PathEnd]
    ) -> Iterator[Chunk[Product] | SourceError | PathEnd]:
        """Yields what `run` would, with as much of the work as possible done elsewhere."""
        yield from self.run(self._until_pool_starts(sources))
        if not (pool := self._pool):
            return
        sent: deque[Future[list[Chunk[Product] | SourceError | PathEnd]]] = deque()
        for task in _gathered(sources, self._task_bytes):
            is_large = isinstance(task, Source)
            while sent and (is_large or len(sent) == self._most_tasks):
                yield from pool.result(sent.popleft())
            if isinstance(task, Source):
                yield from self.run([task])
            else:
                sent.append(pool.judge_sources(task))
        while sent:
            yield from pool.result(sent.popleft())

    def _until_pool_starts(self, sources: Iterator[Source | PathEnd]) -> Iterator[Source | PathEnd]:
        while not self._pool_if_due() and (source := next(sources, None)):
            self._sources += 1
            yield source

    def _judge_source(self, source: Source) -> Iterator[Chunk[Product]]:
        """Judges a source here, but gives its middle to the pool if it proves large."""
        if self._processes == 1 or isinstance(source.blocks, list):  # a list is small
            yield from super()._judge_source(source)
            return
        games = self.reader.open(source.blocks)
        buffer = None
        if isinstance(games, ReadBuffer) and not games.exhausted:
            stored = StoredFile(source, self._job.encoding, self._counter)
            games = buffer = ReadBuffer(stored.watched(games.rest()))
        for chunk in self.judge(source.name, games):
            yield chunk
            pool = buffer and buffer.heritage and self._pool_if_due()
            if buffer and pool and not is_amid_match(buffer):
                yield from self._judge_parts(pool, source, buffer, stored)
                buffer = None  # what is left of it cannot be cut

    def _judge_parts(
        self, pool: "WorkerPool[Product]", source: Source, buffer: ReadBuffer, stored: StoredFile
    ) -> Iterator[Chunk[Product]]:
        """Has the pool judge every part that can be cut from the buffer, which keeps the rest."""
        sizes = chain(repeat(self._task_bytes, _SMALL_PARTS), repeat(2 * self._task_bytes))
        parts = chain(stored.cut_parts(buffer, sizes), cut_parts(buffer, sizes))
        sent: deque[tuple[FilePart, Future[PartResult[Product]]]] = deque()
        while True:
            while len(sent) < self._most_tasks and (part := next(parts, None)):
                task = pool.judge_part(source.name, part, buffer.heritage or NO_HERITAGE)
                sent.append((part, task))
            if not sent:
                return
            chunks, match, is_refused = pool.result(sent[0][1])
            if is_refused or (match.lacks_start and self.reader.match.previous):
                put_back(buffer, [part for part, _ in sent], source.file)
                return  # so one process reads on
            sent.popleft()
            self.reader.match.previous = match.previous or self.reader.match.previous
            yield from (chunk._replace(offset=self.reader.number) for chunk in chunks)
            self.reader.number += sum(chunk.games for chunk in chunks)

    def _pool_if_due(self) -> "WorkerPool[Product] | None":
        """The pool, which is started if the time has come; or None."""
        if self._pool or self._processes == 1:
            return self._pool
        if self._waits_for_large_input and not self._input_is_large():
            return None
        from stonecli.batch.pool import WorkerPool

        try:
            self._pool = WorkerPool(self._job, self._processes)
        except (OSError, NotImplementedError):  # this system gives no processes; one still works
            self._processes = 1
        return self._pool

    def _input_is_large(self) -> bool:
        spent = time.process_time() - self._cpu_at_start
        # A pipe that trickles is judged as it arrives, and not gathered into tasks.
        is_busy = spent > (time.monotonic() - self._clock_at_start) / 10
        is_large = self._counter.bytes_read > _LARGE_BYTES or spent > _LONG_SECONDS
        return is_busy and is_large and spent > self._sources * _SECONDS_TO_SEND


def _make_malloc_reuse_blocks() -> None:
    """glibc maps fresh memory for each large block, until it has once freed a larger one."""
    bytes(16 * MB)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _gathered(
    sources: Iterable[Source | PathEnd], task_bytes: int
) -> Iterator[list[Source | PathEnd] | Source]:
    """Yields small sources in lists, read into memory, and each large source by itself."""
    task: list[Source | PathEnd] = []
    gathered_bytes = 0
    for source in sources:
        size = 0
        if isinstance(source, Source):
            source, size = _read_ahead(source, task_bytes)
        if task and (gathered_bytes + size > task_bytes or len(task) == _SOURCES_A_TASK):
            yield task
            task, gathered_bytes = [], 0
        if isinstance(source, Source) and size > task_bytes:
            yield source
        else:
            task.append(source)
            gathered_bytes += size
    if task:
        yield task


def _read_ahead(source: Source, most_bytes: int) -> tuple[Source, int]:
    """Reads a source to its end, or just past `most_bytes`. Returns its equal, and that size."""
    blocks: list[bytes] = []
    size = 0
    rest = iter(source.blocks)
    try:
        for block in rest:
            blocks.append(block)
            size += len(block)
            if size > most_bytes:
                return source._replace(blocks=chain(blocks, rest)), size
    except Unreadable as error:
        return failing(source.name, error, blocks), size
    return Source(source.name, blocks), size
