"""A few processes that take tasks in turn, so that their answers come back in order.

The standard pools copy a task's bytes several times, through a thread and a pipe, which costs
about as much as judging them. Here the bytes go through shared memory.
"""

import multiprocessing
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_DEPTH = 4  # tasks for each process, so that none idles while the parent waits for a core


class Pool(Generic[Task, Answer]):
    def __init__(self, run: Callable[[Task, bytes], Answer], processes: int, slot: int) -> None:
        self._slot = slot
        self._memory = multiprocessing.RawArray("B", processes * _DEPTH * slot)
        self._pipes: list[Any] = []
        self._processes: list[multiprocessing.Process] = []
        self._unsent: dict[int, bytes] = {}
        self._sent = self._received = 0
        # A new process inherits this, so Ctrl-C can never make it print a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(processes):
                ours, theirs = multiprocessing.Pipe()
                arguments = (run, self._memory, theirs, ours)
                process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
                process.start()
                theirs.close()
                self._pipes.append(ours)
                self._processes.append(process)
        except OSError:
            self.stop()
            raise
        finally:
            signal.signal(signal.SIGINT, handler)

    @property
    def has_room(self) -> bool:
        return self._sent - self._received < len(self._pipes) * _DEPTH

    def send(self, task: Task, data: bytes | memoryview) -> None:
        start = self._sent % (len(self._pipes) * _DEPTH) * self._slot
        memoryview(self._memory).cast("B")[start : start + len(data)] = data
        message = pickle.dumps((task, start, len(data)))
        # A busy process reads no pipe, so a message that could fill one waits for it to answer.
        before = self._sent - len(self._pipes)  # that process's previous task
        if before in self._unsent or (len(message) > 2000 and before >= self._received):
            self._unsent[self._sent] = message
        else:
            self._talk(self._sent, message)
        self._sent += 1

    def receive(self) -> Answer:
        """The answer to the oldest task."""
        answer: Answer = self._talk(self._received)
        following = self._received + len(self._pipes)
        if following in self._unsent:
            self._talk(following, self._unsent.pop(following))
        self._received += 1
        return answer

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()

    def _talk(self, task_number: int, message: bytes | None = None) -> Any:
        pipe = self._pipes[task_number % len(self._pipes)]
        try:
            return pipe.send_bytes(message) if message else pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError("a job's process has died; --jobs 1 uses none") from None


def _serve(run: Callable[[Any, bytes], Any], memory: Any, pipe: Any, parents_end: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()  # so that the pipe closes, and this process ends, if the parent is killed
    shared = memoryview(memory).cast("B")
    with suppress(EOFError, ConnectionError):
        while True:
            task, start, length = pickle.loads(pipe.recv_bytes())
            pipe.send(run(task, bytes(shared[start : start + length])))
