"""Finds the files under the paths that a user names."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from stonecli.batch.unpack import ByteCounter, Source, cannot_read, failing, unpack
from stonecli.problems import NoGames, Unreadable

STDIN = "-"


class PathEnd:
    """Follows the last source of each path that the user named."""


def walk(paths: Iterable[str], counter: ByteCounter) -> Iterator[Source | PathEnd]:
    """Every file and archive member under the paths. Read each before asking for the next."""
    for path in paths:
        for name, obstacle in _files_under(path):
            if obstacle:
                yield failing(name, obstacle)
            else:
                yield from _file_sources(name, counter)
        yield PathEnd()


def total_bytes(paths: Iterable[str]) -> int:
    """The size on disk of all that `walk` will read, or 0 if a pipe makes it unknown."""
    total = 0
    for path in paths:
        if path == STDIN:
            return 0
        for name, obstacle in _files_under(path):
            if not obstacle:
                with suppress(OSError, ValueError):
                    total += os.path.getsize(name)
    return total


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


def _files_under(path: str) -> Iterable[tuple[str, Unreadable | None]]:
    """The path itself or the files in that folder, each with what stops it being read, if known."""
    if path != STDIN and os.path.isdir(path):
        return _folder_entries(path)
    return [(path, None)]


def _folder_entries(folder: str) -> Iterator[tuple[str, Unreadable | None]]:
    """Goes depth first, in order of name. It follows links, but enters each folder once."""
    visited: set[str] = set()
    waiting: list[tuple[str, os.DirEntry[str] | None]] = [(folder, None)]
    while waiting:
        path, entry = waiting.pop()
        try:
            if entry and entry.name.startswith("."):
                yield path, NoGames("it is hidden")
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
                waiting += ((child.path, child) for child in found)
        except OSError as error:
            is_link = entry is not None and entry.is_symlink()
            yield path, NoGames("it is a link to nothing") if is_link else cannot_read(error)
