"""Turns offsets in a text into lines and columns, in one pass. It is compiled."""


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
