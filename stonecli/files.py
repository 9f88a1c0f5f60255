"""Changing a file whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from stonecli.signals import signals_held

StrPath = str | os.PathLike[str]

SCRATCH_PREFIX = ".stones-tmp-"  # of drafts and locks, which last only while a file is written
_LOCK_SECONDS = 5
_MOST_LINKS = 40


@contextmanager
def atomic_output(path: StrPath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file only if the block ends without an exception.

    The file keeps its mode, and a link to it stays a link. Raises OSError if it is read-only.
    """
    if is_stream(path):
        with open_to_append(path) as stream:
            yield stream
        return
    check_writable(path)
    target = os.path.realpath(path)
    draft = draft_in(os.path.dirname(target))
    try:
        with open(draft, "xb") as stream:
            _copy_permissions(target, draft)  # first, so that private text is never exposed
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def open_to_append(path: StrPath) -> BinaryIO:
    """Opens a file or a stream so that what it holds stays. Raises OSError if it is read-only."""
    if (descriptor := _descriptor_named(path)) is not None:
        return open(os.dup(descriptor), "wb")
    check_writable(path)
    return open(path, "ab")


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Keeps other `stones` processes from replacing a file, so that it can be checked first.

    No signal interrupts the block, so neither the lock nor a draft made in it is left behind.
    """
    if is_stream(path):
        yield
        return
    from hashlib import sha256

    from filelock import FileLock, Timeout

    folder, name = os.path.split(os.path.realpath(path))
    os.stat(folder)  # or the library would make it
    lock_path = os.path.join(folder, SCRATCH_PREFIX + sha256(os.fsencode(name)).hexdigest()[:16])
    with signals_held():
        try:
            # The mode lets other users who share the folder wait for the same lock.
            held = FileLock(lock_path, timeout=_LOCK_SECONDS, mode=0o666).acquire()
        except Timeout:
            raise OSError(errno.EBUSY, "another program is writing it") from None
        with held:
            try:
                yield
            finally:
                with suppress(OSError):
                    os.unlink(lock_path)  # whoever waits for it sees that, and makes another


def is_stream(path: StrPath) -> bool:
    """Whether a path is a pipe, a device or an open descriptor, which must not be renamed over."""
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return is_special or _descriptor_named(path) is not None


def is_read_only(path: StrPath) -> bool:
    """Whether this user may not write a file or folder, or it is marked so even for root."""
    if sys.platform == "win32" and os.path.isdir(path):
        return False  # there, the mark says only that the folder has its own icon or view
    try:
        return not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))
    except FileNotFoundError:
        return False


def check_writable(path: StrPath) -> None:
    """Raises PermissionError for a read-only file, which renaming would replace all the same."""
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "it is read-only")


def draft_in(folder: str) -> str:
    """An unused, hidden path in a folder."""
    return os.path.join(folder, SCRATCH_PREFIX + os.urandom(6).hex())


def _copy_permissions(original: str, draft: str) -> None:
    if not os.path.exists(original):
        return
    status = os.stat(original)
    if hasattr(os, "chown"):
        with suppress(OSError):  # anyone may keep a group that they are in, and root the owner
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    os.chmod(draft, stat.S_IMODE(status.st_mode))


def _descriptor_named(path: StrPath) -> int | None:
    """The descriptor that a path such as /dev/stdout leads to, whatever that is open on."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.exists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
