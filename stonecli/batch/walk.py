"""Finds the files under the paths that a user names."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import BinaryIO

from stonecli.batch.unpack import Meter, Source, cannot_read, failing, unpack
from stonecli.problems import NoGames, Unreadable

STDIN = "-"


def sources(path: str, meter: Meter) -> Iterator[Source]:
    """Every file and archive member under a path. Read each before asking for the next."""
    if path != STDIN and os.path.isdir(path):
        for name, obstacle in _folder_entries(path):
            yield from [failing(name, obstacle)] if obstacle else _file_sources(name, meter)
    else:
        yield from _file_sources(path, meter)


def total_bytes(paths: tuple[str, ...]) -> int:
    """The size on disk of all that `sources` will read, or 0 if a pipe makes it unknown."""
    total = 0
    for path in paths:
        if path == STDIN:
            return 0
        entries = _folder_entries(path) if os.path.isdir(path) else [(path, None)]
        for name, obstacle in entries:
            with suppress(OSError, ValueError):
                total += 0 if obstacle else os.path.getsize(name)
    return total


def _file_sources(path: str, meter: Meter) -> Iterator[Source]:
    if path == STDIN and sys.stdin is None:
        yield failing(path, Unreadable("standard input is closed"))
        return
    try:
        opened = nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        yield failing(path, cannot_read(error))
        return
    stream: BinaryIO
    with opened as stream:
        yield from unpack(path, stream, meter)


def _folder_entries(folder: str) -> Iterator[tuple[str, Unreadable | None]]:
    """Files in name order, depth first, each with what stops it being read."""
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
                entry.stat()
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
