"""What the grammar makes of a text."""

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
