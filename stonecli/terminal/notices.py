"""How a controller tells the user something: by a notice, or by refusing an action."""

from typing import NamedTuple

from stonecli.rules.turns import Point


class Notice(NamedTuple):
    """A message for the user. An alert is shown in red, and `point` is marked on the board."""

    text: str
    alert: bool = False
    point: Point | None = None


class ActionRefused(Exception):
    """The user asked for something that cannot be done. Nothing changed, and the text says why."""

    def __init__(self, message: str, point: Point | None = None) -> None:
        super().__init__(message)
        self.point = point

    @property
    def sentence(self) -> str:
        """The text with a capital and a full stop. One that starts with a file's name is left."""
        text = str(self)
        if text.partition(" ")[0].isalpha():
            text = text[0].upper() + text[1:]
        return text if text.endswith((".", "?")) else f"{text}."
