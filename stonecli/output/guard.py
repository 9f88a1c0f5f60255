"""Opens a command's output, and keeps it from replacing a file that holds something else."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain
from typing import BinaryIO, cast

from stonecli.batch.driver import holds_games
from stonecli.batch.unpack import ARCHIVE_MARKS
from stonecli.batch.walk import names_of_file
from stonecli.decoding import UTF_8, decodes_whole, wide_encoding
from stonecli.files import atomic_output, is_stream, locked
from stonecli.formats.detection import OUR_DRAWING, starts_plainly
from stonecli.formats.registry import foreign_reader
from stonecli.formats.sgf.charsets import declared_encoding

_STANDARD_OUTPUT = 1  # its file descriptor
_BLOCK_BYTES = 65536


class CannotWrite(Exception):
    """An output cannot or may not be written. The text names it, and says why."""


class WouldLose(CannotWrite):
    """A rewritten input has proved to lack something that the file holds."""

    def __init__(self, path: str, why: str) -> None:
        super().__init__(f"{path} is also an input, and is left as it was, {why}")
        self.why = why


class _Discarded(Exception):
    """Makes `atomic_output` throw its draft away."""


class Destination:
    """The file that a command is to write, or standard output if `path` is None.

    `inputs` are the paths that it reads, in `encoding`. A file among them is replaced only if the
    command `rewrites` its input, and has set `loses_nothing` by the time that it has written all.
    Any other file that holds something is replaced only by `force`, unless `stones` drew it.
    """

    def __init__(
        self,
        path: str | None,
        inputs: Iterable[str],
        encoding: str | None = None,
        rewrites: bool = False,
        force: bool = False,
    ) -> None:
        self.path = path
        self.loses_nothing = False
        self.discarded = False  # set it to leave the file as it was
        self.is_stream = path is None or is_stream(path)
        self._inputs = tuple(inputs)
        self._encoding = encoding
        self._rewrites = rewrites
        self._force = force
        self._draft: BinaryIO | None = None
        self._status = _regular_status(_STANDARD_OUTPUT if path is None else path)
        # The names by which the inputs lead to this file, through whatever links and folders.
        self.input_names = names_of_file(self._status, self._inputs) if self._status else []
        self._is_named_input = not set(self.input_names).isdisjoint(self._inputs)
        self.is_in_input_folder = bool(self.input_names) and not self._is_named_input
        self.replaces_input = not self.is_stream and any(
            self._is_named_input or holds_games(name, encoding) for name in self.input_names
        )

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The stream to write. A file changes only once the block has run to its end.

        Raises CannotWrite: at once if it can tell, and otherwise after the block.
        """
        if self.path is None:
            sys.stdout.flush()
            with self._after_inputs(sys.stdout.buffer) as stream:
                yield stream
            return
        with naming_failures(self.path), suppress(_Discarded), ExitStack() as lock:
            if self.replaces_input:
                self._check_can_be_rewritten(self.path)
            with atomic_output(self.path) as draft, self._after_inputs(draft) as stream:
                self._draft = draft
                yield stream
                lock.enter_context(locked(self.path))
                if self.replaces_input:
                    self._check_loses_nothing(self.path)
                if self.discarded:
                    raise _Discarded
                self.check_may_replace(is_whole=True)

    def check_may_replace(self, is_whole: bool = False) -> None:
        """Raises CannotWrite if what is written so far would change a file that must stay."""
        path, draft = self.path, self._draft
        if self._force or self.replaces_input or self.is_stream:
            return
        if not (path and draft and os.path.exists(path)):
            return
        draft.flush()
        with open(path, "rb") as old, open(draft.name, "rb") as new:
            head = old.read(_BLOCK_BYTES)
            old.seek(0)
            if head and not re.match(OUR_DRAWING, head) and _differs(old, new, is_whole):
                raise CannotWrite(
                    f"{path} already exists, and is left as it was; "
                    "name another --output, or replace it with --force"
                )

    @contextmanager
    def _after_inputs(self, stream: BinaryIO) -> Iterator[BinaryIO]:
        """After `find . > found.txt` the output waits, or it would be read again without end."""
        if not (self.is_stream and self.input_names):
            yield stream
            return
        if self._is_named_input:
            name = self.path or "standard output"
            raise CannotWrite(f"{name} is also an input; to rewrite a file, name it as --output")
        from shutil import copyfileobj
        from tempfile import TemporaryFile

        with TemporaryFile() as waiting:
            yield cast(BinaryIO, waiting)
            waiting.seek(0)
            copyfileobj(waiting, stream)

    def _check_can_be_rewritten(self, path: str) -> None:
        if not self._rewrites:
            raise CannotWrite(f"{path} is also an input, and would be lost; name another --output")
        if len(self.input_names) > 1:
            raise CannotWrite(f"{path} is read more than once, so its games would be doubled")
        with open(path, "rb") as stream:
            if stream.read(4).startswith(ARCHIVE_MARKS):
                raise CannotWrite(f"{path} is an archive that is being read; name another --output")

    def _check_loses_nothing(self, path: str) -> None:
        if _version(_regular_status(path)) != _version(self._status):
            raise WouldLose(path, "as another program has just changed it")
        if not self.loses_nothing:
            raise WouldLose(path, "so that nothing is lost; name another --output")
        with open(path, "rb") as stream:
            if not is_decoded_cleanly(stream, self._encoding):
                raise WouldLose(
                    path, "as its encoding is in doubt; give --encoding, such as cp1252"
                )


@contextmanager
def naming_failures(path: str) -> Iterator[None]:
    """Turns the system's refusal to write a path into CannotWrite."""
    try:
        yield
    except (BrokenPipeError, ChildProcessError):  # neither is the file's fault
        raise
    except OSError as error:
        raise CannotWrite(f"cannot write {path}: {error.strerror or error}") from None


def is_decoded_cleanly(file: BinaryIO, encoding: str | None) -> bool:
    """Whether a file's text was surely read as its writer meant. `encoding` is the user's.

    cp1252 is only a guess unless it is named: it reads `Dvořák` in cp1250 as `Dvoøák`.
    """

    def blocks() -> Iterator[bytes]:
        file.seek(0)
        return iter(partial(file.read, _BLOCK_BYTES), b"")

    head = file.read(_BLOCK_BYTES)
    encoding = encoding or wide_encoding(head)
    if decodes_whole(blocks(), encoding or UTF_8):
        return True
    if encoding or starts_plainly(head) or not foreign_reader(head):
        return False
    from stonecli.formats.sgf.trees import game_trees

    games = chain.from_iterable(game_trees(blocks(), None))  # each game of an SGF names its own
    return {not game.guessed or bool(declared_encoding(game.guessed)) for game in games} == {True}


def _differs(old: BinaryIO, new: BinaryIO, is_whole: bool) -> bool:
    while block := new.read(_BLOCK_BYTES):
        if block != old.read(len(block)):
            return True
    return is_whole and bool(old.read(1))


def _regular_status(file: str | int) -> os.stat_result | None:
    """The status of a path or a descriptor, or None if that is no regular file."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def _version(status: os.stat_result | None) -> object:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)
