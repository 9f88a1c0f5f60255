"""What the grammar makes of a text, and the lines and columns of its offsets. It is compiled."""

from typing import NamedTuple


class Token(NamedTuple):
    """A line, a phrase or a word, at an offset of its text. `kind` is its name in the grammar."""

    kind: str
    text: str
    start: int
    parts: tuple["Token", ...] = ()
    value: str = ""  # what it means, where its text does not say

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def texts(self, kind: str) -> list[str]:
        """The text of each of its parts that is of this kind."""
        return [part.text for part in self.parts if part.kind == kind]


class Places:
    """The places in a text that starts at the given line and column of its file."""

    def __init__(self, text: str, line: int, column: int) -> None:
        self._text = text
        self.offset = 0
        self.line = line
        self.line_start = 1 - column

    def at(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, which must not be before the last one asked for."""
        if breaks := self._text.count("\n", self.offset, offset):
            self.line += breaks
            self.line_start = self._text.rindex("\n", self.offset, offset) + 1
        self.offset = offset
        return self.line, offset - self.line_start + 1
