"""Lets a process that is told to end clean up first."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
RESEND_SECONDS = 0.01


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
    usual_hook = sys.unraisablehook

    def resend_lost_signal(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised while a finaliser runs, even a signal's."""
        if isinstance(lost.exc_value, Terminated):
            signal.signal(lost.exc_value.number, _terminate)
            _send_soon(lost.exc_value.number)
        elif isinstance(lost.exc_value, KeyboardInterrupt):
            _send_soon(signal.SIGINT)
        else:
            usual_hook(lost)

    sys.unraisablehook = resend_lost_signal
    try:
        yield
    except BaseException as error:
        # Python 3.11 wraps what is raised while a class is being made, as during an import.
        ending = error if isinstance(error, Terminated) else error.__cause__
        if isinstance(ending, Terminated):
            from traceback import clear_frames

            # A signal can come between a generator's set-up and its `with`. This closes that one.
            clear_frames(error.__traceback__)
            signal.signal(ending.number, signal.SIG_DFL)
            signal.raise_signal(ending.number)
        raise
    finally:
        sys.unraisablehook = usual_hook
        stop_unwinding()


@contextmanager
def signals_held() -> Iterator[None]:
    """Lets a short block run to its end. Ctrl-C, SIGTERM or SIGHUP takes effect after it."""
    held: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()  # no other is interrupted
    numbers = [signal.SIGINT, *_ENDING_SIGNALS] if is_main else []
    numbers = [each for each in numbers if callable(signal.getsignal(each))]  # not the ignored
    handlers = [signal.signal(each, lambda number, _: held.append(number)) for each in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        for number in held:
            signal.raise_signal(number)


def stop_unwinding() -> None:
    """Has the signals end this process at once again. A fork with nothing to clean up calls it."""
    for number in _ENDING_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)


def _terminate(number: int, _frame: object) -> None:
    for each in _ENDING_SIGNALS:  # a closing terminal sends two, and one must not spoil the cleanup
        signal.signal(each, signal.SIG_IGN)
    raise Terminated(number)


def _send_soon(number: int) -> None:
    """Signals this process a little later. Sent at once, it would be lost in the same way."""
    threading.Timer(RESEND_SECONDS, os.kill, (os.getpid(), number)).start()
