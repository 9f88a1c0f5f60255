"""How a command starts processes to share its work, and how they end with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from stonecli.signals import signals_held, stop_unwinding

WORKER_DIED = "a job's process has died; --jobs 1 uses none"
_MOST_ON_WINDOWS = 61  # which can wait for only so many at once

# A fork starts at once, and leaves no helper process to complain after a kill.
if sys.platform == "linux":
    CONTEXT = multiprocessing.get_context("fork")
else:
    CONTEXT = multiprocessing.get_context()


def usable_workers(wanted: int) -> int:
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started in the block are deaf to Ctrl-C from birth, and so print no traceback."""
    with signals_held():
        _block_ctrl_c(True)
        try:
            yield
        finally:
            _block_ctrl_c(False)


def _block_ctrl_c(blocks: bool) -> None:
    """Unlike a handler, this is inherited even by a process that is spawned."""
    if hasattr(signal, "pthread_sigmask"):
        if blocks and CONTEXT.get_start_method() != "fork":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # starting it would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK if blocks else signal.SIG_UNBLOCK, [signal.SIGINT])
    elif sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, blocks)


def become_worker() -> None:
    """What a worker calls first. It leaves Ctrl-C and cleaning up to the command's own process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _block_ctrl_c(False)
    stop_unwinding()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
