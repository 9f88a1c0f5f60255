"""How a command starts processes to share its work, and how they end with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from stonecli.signals import stop_unwinding

WORKER_DIED = "a job's process has died; --jobs 1 uses none"

# A fork starts at once, and leaves no helper process to complain after a kill.
if sys.platform == "linux":
    CONTEXT = multiprocessing.get_context("fork")
else:
    CONTEXT = multiprocessing.get_context()


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started in the block ignore Ctrl-C from birth, and so print no traceback."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def become_worker() -> None:
    """What a worker calls first. It leaves Ctrl-C and cleaning up to the command's own process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_unwinding()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
