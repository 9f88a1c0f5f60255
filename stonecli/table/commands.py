"""Commands. Each is declared once, on the method that carries it out.

That declaration gives its words, its line of help, its button, its key and its place in the menu.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from glob import escape, iglob
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from stonecli.rules.turns import Point

Method = TypeVar("Method", bound=Callable[..., None])

_KEY_NAMES = {"escape": "Esc", "delete": "Del", "left": "<-", "right": "->"}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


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


@contextmanager
def refusing(lead: str = "") -> Iterator[None]:
    """Turns a ValueError, which says what is wrong with the user's words, into a refusal."""
    try:
        yield
    except ValueError as error:
        raise ActionRefused(f"{lead}{error}") from None


class Command(NamedTuple):
    """See `command`. In a mode, `run` and `check` are bound to it."""

    names: tuple[str, ...]
    summary: str
    argument: str
    label: str
    key: str
    asks: str
    screen_only: bool
    on: type | tuple[type, ...] | None
    run: Callable[..., None]
    check: Callable[..., object] | None

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def is_possible(self) -> bool:
        try:
            if self.check:
                self.check()
        except ActionRefused:
            return False
        return True


_DECLARED: dict[object, Command] = {}


def command(
    *names: str,
    argument: str = "",
    label: str = "",
    key: str = "",
    asks: str = "",
    needs: Callable[[Any], object] | None = None,
    screen_only: bool = False,
    on: type | tuple[type, ...] | None = None,
) -> Callable[[Method], Method]:
    """Makes a method a command, with its docstring as the help. A subclass may override it.

    The method is given what is typed after one of the `names`, if it has an `argument`. A `label`
    puts it in the menu, and `key` is as prompt_toolkit names it. If it `asks` for its argument, a
    click only begins the line. `needs` is a method of the mode that raises ActionRefused while the
    command is not possible. The table's commands are given the mode, if they are only `on` some.
    """

    def declare(method: Method) -> Method:
        summary = (method.__doc__ or "").partition("\n")[0]
        _DECLARED[method] = Command(
            names, summary, argument, label, key, asks, screen_only, on, method, needs
        )
        return method

    return declare


def commands_of(owner: object, mode: object) -> Iterator[Command]:
    """The commands that a mode or the table has in a mode, those of subclasses first."""
    for cls in type(owner).__mro__:
        for member in filter(callable, vars(cls).values()):
            declared = _DECLARED.get(member)
            if declared and isinstance(mode, declared.on or object):
                run = getattr(owner, declared.run.__name__)
                check = declared.check and getattr(mode, declared.check.__name__)
                yield declared._replace(run=partial(run, mode) if declared.on else run, check=check)


def key_name(key: str, arrows: bool = False) -> str:
    """`^Z` for `c-z`. With `arrows`, `←` for `left`."""
    if key.startswith("c-"):
        return f"^{key_name(key[2:], arrows)}"
    return (arrows and _ARROWS.get(key)) or _KEY_NAMES.get(key, key.title())


# Arguments.


def first_word(text: str) -> tuple[str, str]:
    """The first word of a text, and the rest. Either may be empty."""
    word, *rest = text.split(maxsplit=1) or [""]
    return word, "".join(rest)


def typed_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ActionRefused("that command needs a number, such as 2")
    return int(text)


def typed_path(text: str) -> Path | None:
    """The file that a command's argument names, if it has one."""
    if "\0" in text:
        raise ActionRefused("that is not a file's name")
    return Path(os.path.expanduser(text.strip("\"'"))) if text else None


def path_endings(text: str) -> list[str]:
    """What can follow the start of a path."""
    start = os.path.expanduser(text)
    paths = sorted(iglob(escape(start) + "*")) if "\0" not in text else []
    return [path[len(start) :] + (os.sep if os.path.isdir(path) else "") for path in paths]
