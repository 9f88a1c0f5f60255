"""Lets a process that is told to end clean up first."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminated(SystemExit):
    """SIGTERM or SIGHUP has come."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)  # as a shell reports it
        self.number = number


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Has SIGTERM and SIGHUP raise Terminated in the block, and then end the process as usual."""
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(number, _terminate)
    try:
        yield
    except Terminated as ending:
        signal.signal(ending.number, signal.SIG_DFL)
        signal.raise_signal(ending.number)
        raise
    finally:
        stop_unwinding()


def stop_unwinding() -> None:
    """Has the signals end this process at once again. A fork with nothing to clean up calls it."""
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) == _terminate:
            signal.signal(number, signal.SIG_DFL)


def _terminate(number: int, _frame: object) -> None:
    for each in _ENDING_SIGNALS:  # a closing terminal sends two, and one must not spoil the cleanup
        signal.signal(each, signal.SIG_IGN)
    raise Terminated(number)
