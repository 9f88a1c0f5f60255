"""Finds the files under the paths that a user names."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from stonecli.batch.unpack import (
    HIDDEN_BY_WINDOWS,
    ByteCounter,
    Source,
    cannot_read,
    failing,
    is_hidden,
    unpack,
)
from stonecli.files import SCRATCH_PREFIX
from stonecli.problems import HIDDEN, NoGames, Unreadable

if TYPE_CHECKING:  # pathlib is slow to import
    from pathlib import Path

STDIN = "-"


class PathEnd:
    """Follows the last source of each path that the user named."""


def walk(
    paths: Iterable[str], counter: ByteCounter, found_in: str | None = None
) -> Iterator[Source | PathEnd]:
    """Every file and archive member under the paths. Read each before asking for the next."""
    for path in paths:
        for name, obstacle in files_under(path, found_in):
            if obstacle:
                yield failing(name, obstacle)
            else:
                yield from _file_sources(name, counter)
        yield PathEnd()


def path_inside(path: str, folder: str | None) -> str:
    """What follows the folder of this name in a path. Empty if the path is not inside one."""
    if not folder:
        return ""
    path, folder = (os.path.normpath(name).replace(os.sep, "/") for name in (path, folder))
    return f"/{path}".partition(f"/{folder}/")[2]


def total_bytes(paths: Iterable[str]) -> int:
    """The size on disk of all that `walk` will read, or 0 if a pipe makes it unknown."""
    total = 0
    for path in paths:
        if path == STDIN:
            return 0
        for name, obstacle in files_under(path):
            if not obstacle:
                with suppress(OSError, ValueError):
                    total += os.path.getsize(name)
    return total


def names_of_file(file: os.stat_result, paths: Iterable[str]) -> list[str]:
    """Each name by which `walk` will read the file that has this status."""
    names = []
    for path in paths:
        for name, obstacle in files_under(path):
            with suppress(OSError, ValueError):
                if not obstacle and os.path.samestat(os.stat(0 if name == STDIN else name), file):
                    names.append(name)
    return names


def _file_sources(path: str, counter: ByteCounter) -> Iterator[Source]:
    if path != STDIN:
        try:
            with open(path, "rb") as stream:
                yield from unpack(path, stream, counter)
        except (OSError, ValueError) as error:  # ValueError is for a NUL in the name
            yield failing(path, cannot_read(error))
    elif sys.stdin is None:
        yield failing(path, Unreadable("standard input is closed"))
    else:
        yield from unpack(path, sys.stdin.buffer, counter)


def files_under(path: str, found_in: str | None = None) -> Iterable[tuple[str, Unreadable | None]]:
    """The path itself or the files in that folder, each with what stops it being read, if known."""
    if inside := path_inside(path, found_in):
        from pathlib import Path

        return [(path, NoGames(HIDDEN))] if is_hidden(inside) else _entries(path, Path(path))
    if path != STDIN and os.path.isdir(path):
        return _entries(path, None)
    return [(path, None)]


def _entries(top: str, as_entry: "Path | None") -> Iterator[tuple[str, Unreadable | None]]:
    """Goes depth first, in order of name. It follows links, but enters each folder once.

    `top` is a folder, unless it comes `as_entry` of one.
    """
    visited: set[str] = set()
    waiting: list[tuple[str, os.DirEntry[str] | Path | None]] = [(top, as_entry)]
    while waiting:
        path, entry = waiting.pop()
        try:
            if entry and (entry.name.startswith(".") or entry.name.lower() in HIDDEN_BY_WINDOWS):
                yield path, NoGames(HIDDEN)
            elif entry and entry.is_file():
                yield path, None
            elif entry and not entry.is_dir():
                entry.stat()  # raises OSError for a broken link
                yield path, NoGames("it is a pipe or a device")
            elif (real := os.path.realpath(path)) in visited:
                yield path, NoGames("it leads to a folder that is already read")
            else:
                visited.add(real)
                with os.scandir(path) as listing:
                    found = sorted(listing, key=lambda child: child.name, reverse=True)
                found = [child for child in found if not child.name.startswith(SCRATCH_PREFIX)]
                waiting += ((child.path, child) for child in found)
        except OSError as error:
            is_link = entry is not None and entry.is_symlink()
            yield path, NoGames("it is a link to nothing") if is_link else cannot_read(error)
