"""Runs a job over everything under some paths, on one core or several."""

import os
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from stonecli.batch.unpack import Meter
from stonecli.batch.walk import sources
from stonecli.batch.worker import Chunk, Job, Product, Worker
from stonecli.limits import MB
from stonecli.notation.buffer import ReadBuffer

if TYPE_CHECKING:
    from stonecli.batch.parallel import ParallelRun

# Starting processes pays once there is this much input, or this much has been spent on it.
_LARGE_BYTES = 8 * MB
_LONG_SECONDS = 0.4
_SOURCES_A_PORTION = 64


def run_batch(
    job: Job[Product], paths: tuple[str, ...], jobs: int | None = 1, meter: Meter | None = None
) -> Generator[Chunk[Product], None, None]:
    """Portions in input order. With `jobs` None, every core is used once the input proves large.

    Close the iterator if it is not read to its end: that is what stops the other processes.
    """
    bytes(4 * MB)  # once it has freed this, glibc reuses memory for blocks instead of mapping more
    meter = meter or Meter()
    worker = Worker(job)
    processes = jobs or _usable_cores()
    worth_sharing = _large_input_test(meter) if jobs is None else lambda: True
    sharing: ParallelRun[Product] | None = None

    def start_sharing() -> "ParallelRun[Product] | None":
        nonlocal processes
        if processes > 1 and worth_sharing():
            from stonecli.batch.parallel import ParallelRun

            try:
                return stack.enter_context(ParallelRun(worker, processes))
            except OSError:  # no processes or shared memory to be had: one core still works
                processes = 1
        return None

    with ExitStack() as stack:
        sharing = start_sharing()
        for path in paths:
            for count, (name, blocks) in enumerate(sources(path, meter), 1):
                if sharing:
                    yield from sharing.judge_source(path, name, blocks)
                    continue
                games = worker.open(path, name, blocks)
                for _ in worker.judge_games(path, name, games) if games else ():
                    yield worker.drain()
                    divisible = isinstance(games, ReadBuffer) and not worker.match.started
                    if divisible and (sharing := start_sharing()):
                        assert isinstance(games, ReadBuffer)
                        yield from sharing.judge_feed(path, name, games, worker.referee.number)
                        break
                if count % _SOURCES_A_PORTION == 1 and not sharing:
                    yield worker.drain()
                    sharing = start_sharing()
            if sharing:
                yield from sharing.end_path(path)
            else:
                worker.end_path(path)
                yield worker.drain()
        if sharing:
            yield from sharing.finish()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _large_input_test(meter: Meter) -> Callable[[], bool]:
    started, cpu_at_start = time.monotonic(), time.process_time()

    def is_large() -> bool:
        spent = time.process_time() - cpu_at_start
        # A pipe that trickles is judged as it arrives, and not gathered into tasks.
        busy = spent * 10 > time.monotonic() - started
        return busy and (meter.bytes_read > _LARGE_BYTES or spent > _LONG_SECONDS)

    return is_large
