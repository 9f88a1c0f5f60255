"""Reading a stream of bytes piece by piece, knowing the line and column of each."""

from collections.abc import Iterator

from stonecli.notation.heritage import Heritage
from stonecli.problems import Unreadable


class ReadBuffer:
    """The part of a stream that has arrived. `data[position:]` has not been read yet.

    A fault in the stream is kept in `failure`, so that the games before it can still be read.
    """

    def __init__(self, blocks: Iterator[bytes], line: int = 1) -> None:
        self.restart(blocks, line)
        self.heritage: Heritage | None = None  # None until the file's first game has been read

    def restart(self, blocks: Iterator[bytes], line: int) -> None:
        """Forgets all that it holds, to read another stream that starts on this line."""
        self._blocks = blocks
        self.data = b""
        self.position = 0
        self.line = line  # of `position`, like `column`
        self.column = 1
        self.exhausted = False  # whether `data` reaches the end of the stream
        self.failure: Unreadable | None = None

    @classmethod
    def holding(cls, data: bytes) -> "ReadBuffer":
        """A buffer whose whole stream is these bytes."""
        buffer = cls(iter(()))
        buffer.data, buffer.exhausted = data, True
        return buffer

    @property
    def at_end(self) -> bool:
        """Whether the whole stream has been read."""
        return self.exhausted and self.position == len(self.data)

    def fill(self, count: int) -> None:
        """Makes `count` bytes available from `position`, if the stream has them."""
        available = len(self.data) - self.position
        if available >= count or self.exhausted:
            return
        parts = [self.data[self.position :]]
        while available < count and not self.exhausted:
            try:
                parts.append(next(self._blocks))
                available += len(parts[-1])
            except StopIteration:
                self.exhausted = True
            except Unreadable as failure:
                self.exhausted, self.failure = True, failure
        self.data, self.position = b"".join(filter(None, parts)), 0

    def peek(self, count: int) -> tuple[bytes, bool]:
        """About `count` bytes, cut at a line end if one is near, and whether that is all."""
        self.fill(count + 1)
        data, start = self.data, self.position
        if len(data) - start <= count:
            return data[start:], True
        end = start + count
        if data[end - 1 : end + 1] == b"\r\n":
            end += 1
        # Enough of a longer line is kept to show how it starts.
        first = max(start, end - 1024)
        cut = max(data.rfind(b"\n", first, end), data.rfind(b"\r", first, end)) + 1
        return data[start : cut or end], False

    def rest(self) -> Iterator[bytes]:
        """All that has not been read, for another buffer to take over."""
        yield self.data[self.position :]
        yield from self._blocks
        if self.failure:
            raise self.failure

    def advance(self, count: int) -> None:
        """Marks so many bytes as read."""
        passed = self.data[self.position : self.position + count]
        self.position += count
        self.line += passed.count(b"\n") + passed.count(b"\r") - passed.count(b"\r\n")
        last_line = passed[max(passed.rfind(b"\n"), passed.rfind(b"\r")) + 1 :]
        width = len(last_line.decode(errors="ignore"))
        self.column = self.column + width if len(last_line) == count else 1 + width
