"""Runs another program and asks it things in GTP, never trusting it to answer."""

import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO

from stonecli.words import quoted

LONGEST_OUTPUT = 1 << 20  # bytes, in answer to one command
# How an engine for the Gomocup tournament refuses a command: by its protocol, or as Rapfi does.
_GOMOCUP_REFUSAL = r"UNKNOWN\b|ERROR (?i:unknown)"


class EngineFailure(Exception):
    """The program crashed, hung or broke the protocol. The message completes "it ..."."""


class EngineTimeout(EngineFailure):
    """The program did not answer in time."""


class NotATurn(EngineFailure):
    """The program was asked for a turn, and answered with none that is legal."""


class CommandRefused(EngineFailure):
    """The program answered in good order, but with `?`."""


class SpeaksGomocup(EngineFailure):
    """The program's first answer was in Gomocup's protocol."""


class GtpClient:
    """A running GTP engine. Its standard error stays the user's."""

    def __init__(self, command: Sequence[str]) -> None:
        """Starts the program, or raises OSError."""
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._killer = None if sys.platform == "win32" else _start_killer(self._process.pid)
        self._has_answered = False
        self._lines: Queue[bytes] = Queue()  # an empty one ends the output
        self._unread = 0  # bytes received since the last whole response
        # Pipes can't be polled on every system, so a thread does the waiting.
        Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while self._unread < LONGEST_OUTPUT and (line := output.readline(LONGEST_OUTPUT)):
                self._unread += len(line)
                self._lines.put(line)
        self._lines.put(b"")

    def ask(self, command: str, seconds: float) -> str:
        """Sends a command and returns the text of its response, or raises EngineFailure."""
        deadline = time.monotonic() + seconds
        self._send(command)
        lines: list[str] = []
        stray = ""  # the latest other line, in which a careless print may have buried the response
        while True:
            try:
                if (left := deadline - time.monotonic()) < 0:
                    raise Empty  # though it may still be writing
                raw = self._lines.get(timeout=left)
            except Empty:
                instead = f", but wrote {quoted(stray)}" if stray else ""
                raise EngineTimeout(f"did not answer `{command}` in time{instead}") from None
            if not raw:
                fault = "stopped" if self._unread < LONGEST_OUTPUT else "wrote without end"
                asked = f"`{command}`" if self._has_answered else "its first command"
                raise EngineFailure(f"{fault} instead of answering {asked}")
            line = raw.decode(errors="replace").strip()
            # A banner or a log line before the response does no harm.
            if line and (lines or line[0] in "=?"):
                lines.append(line)
            elif lines:
                break
            elif not self._has_answered and re.match(_GOMOCUP_REFUSAL, line):
                raise SpeaksGomocup(f"answered {quoted(line)}, as a Gomocup engine does")
            else:
                stray = line or stray
        self._has_answered = True
        self._unread = 0
        text = "\n".join(lines)
        if text[0] == "?":
            raise CommandRefused(f"refused `{command}` ({text[1:].strip()[:80]})")
        return text[1:].strip()

    def _send(self, command: str) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # a program that has gone is noticed when its output ends
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()

    def close(self, grace: float) -> None:
        """Asks the program to quit, and after `grace` seconds ends it and what it started."""
        assert self._process.stdin is not None
        self._send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            if self._killer:
                self._killer.communicate()
            self._process.kill()
            self._process.wait()


def _start_killer(group: int) -> subprocess.Popen[bytes]:
    """Starts a shell that kills a process group as soon as the shell's input is closed.

    The system closes it when this process ends, so not even SIGKILL leaves an engine running.
    """
    return subprocess.Popen(
        f"read line; kill -s KILL -- -{group}",
        shell=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
