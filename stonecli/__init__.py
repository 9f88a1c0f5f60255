"""Five Stones, Dragon Stones and the Pente family: read, judge, play and write games.

The names in `__all__` are the public API (docs/api.md). Every module below is private.
"""

from stonecli.version import VERSION

TYPE_CHECKING = False  # importing `typing` here would slow every command's start
if TYPE_CHECKING:
    from stonecli.api import (
        Game,
        IllegalTurn,
        Outcome,
        Point,
        Problem,
        Record,
        Turn,
        Unreadable,
        Verdict,
        analyze,
        choose_turn,
        judge,
        new_game,
        parse_turn,
        read,
        read_file,
        serve_gtp,
        write,
    )

__version__ = VERSION
__all__ = [
    "Game",
    "IllegalTurn",
    "Outcome",
    "Point",
    "Problem",
    "Record",
    "Turn",
    "Unreadable",
    "Verdict",
    "analyze",
    "choose_turn",
    "judge",
    "new_game",
    "parse_turn",
    "read",
    "read_file",
    "serve_gtp",
    "write",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'stonecli' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("stonecli.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
