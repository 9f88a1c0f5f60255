"""Divides a batch into tasks for several processes, and keeps their products in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Generic, NamedTuple, Self

from stonecli.batch.pool import Pool
from stonecli.batch.worker import Chunk, Job, Product, Worker
from stonecli.fastpath.cuts import find_cut
from stonecli.fastpath.lines import count_lines
from stonecli.limits import MB
from stonecli.notation.buffer import ReadBuffer

_FILES_A_TASK = 256


class Task(NamedTuple):
    """Whole small files, or with `line` one part of a large file. Their bytes travel apart."""

    path: str
    files: list[tuple[str, int]]  # name and length
    line: int | None = None


class Done(NamedTuple, Generic[Product]):
    product: Product
    games: int
    answered: bool
    in_match: bool  # a Three Question match may go on in the next part


class TaskRunner(Generic[Product]):
    """What each other process runs."""

    def __init__(self, job: Job[Product]) -> None:
        self._job = job
        self._worker: Worker[Product] | None = None

    def __call__(self, task: Task, data: bytes) -> Done[Product]:
        worker = self._worker = self._worker or Worker(self._job)
        worker.answered, start = False, 0
        for name, length in task.files:
            blocks = iter([data[start : start + length]])
            start += length
            games = (
                ReadBuffer(blocks, task.line) if task.line else worker.open(task.path, name, blocks)
            )
            for _ in worker.judge_games(task.path, name, games) if games else ():
                pass
        product = worker.consumer.drain()
        return Done(product, worker.referee.number, worker.answered, worker.match.started)


class ParallelRun(Generic[Product]):
    def __init__(self, worker: Worker[Product], processes: int) -> None:
        self._worker = worker  # in this process, for what cannot be divided
        self._task_bytes = max(MB // 16, 2 * MB // processes)
        self._pool = Pool(TaskRunner(worker.job), processes, self._task_bytes)
        self._waiting: deque[str | None] = deque()  # None for a task, or a path that ends there
        self._files: list[tuple[str, bytes]] = []
        self._gathered = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()

    def judge_source(
        self, path: str, name: str, blocks: Iterable[bytes]
    ) -> Iterator[Chunk[Product]]:
        whole = ReadBuffer(iter(blocks))
        whole.fill(self._task_bytes + 1)
        size = len(whole.data)
        small = size <= self._task_bytes and not whole.failure
        if (
            self._gathered + size > self._task_bytes
            or len(self._files) == _FILES_A_TASK
            or not small
        ):
            yield from self._send_files(path)
        if small:
            self._files.append((name, whole.data))
            self._gathered += size
            return
        yield from self.finish()
        games = self._worker.open(path, name, whole.rest())
        if isinstance(games, ReadBuffer):
            yield from self.judge_feed(path, name, games, 0)
        elif games:
            for _ in self._worker.judge_games(path, name, games):
                yield self._worker.drain()
        yield self._worker.drain()

    def judge_feed(
        self, path: str, name: str, feed: ReadBuffer, games: int
    ) -> Iterator[Chunk[Product]]:
        """Judges the rest of a large file, of which so many games are done."""
        parts: deque[tuple[memoryview, int]] = deque()
        more = True
        while more or parts:
            if more and self._pool.has_room:
                line, part = feed.line, self._next_part(feed)
                more = part is not None
                if part is not None:
                    self._pool.send(Task(path, [(name, len(part))], line), part)
                    parts.append((part, line))
                continue
            done = self._pool.receive()
            if done.in_match:  # so this part and all after it are read again, here, in order
                for _ in range(len(parts) - 1):
                    self._pool.receive()
                feed = ReadBuffer(
                    chain((bytes(part) for part, _ in parts), feed.rest()), parts[0][1]
                )
                break
            parts.popleft()
            yield Chunk(done.product, games)
            games += done.games
        for _ in self._worker.judge_games(path, name, feed, games):
            yield self._worker.drain()
        yield self._worker.drain()

    def end_path(self, path: str) -> Iterator[Chunk[Product]]:
        yield from self._send_files(path)
        self._waiting.append(path)

    def finish(self) -> Iterator[Chunk[Product]]:
        """Everything that has been sent so far."""
        while self._waiting:
            yield from self._collect()

    def _next_part(self, feed: ReadBuffer) -> memoryview | None:
        feed.fill(self._task_bytes + 1)
        start, end = feed.position, feed.position + self._task_bytes
        cut = find_cut(feed.data, start, end) if end < len(feed.data) and feed.column == 1 else None
        if cut is None:
            return None
        feed.position = cut
        feed.line += count_lines(feed.data, start, cut)
        return memoryview(feed.data)[start:cut]

    def _send_files(self, path: str) -> Iterator[Chunk[Product]]:
        if not self._files:
            return
        while not self._pool.has_room:
            yield from self._collect()
        task = Task(path, [(name, len(data)) for name, data in self._files])
        self._pool.send(task, b"".join(data for _, data in self._files))
        self._waiting.append(None)
        self._files, self._gathered = [], 0

    def _collect(self) -> Iterator[Chunk[Product]]:
        if (path := self._waiting.popleft()) is None:
            done = self._pool.receive()
            self._worker.answered |= done.answered
            yield Chunk(done.product)
        else:
            self._worker.end_path(path)
            yield self._worker.drain()
