"""Writes games to an output: one after another, or each to its own file in a folder or a zip."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from filecmp import cmp
from gzip import GzipFile
from itertools import count
from typing import BinaryIO, cast

from stonecli import limits
from stonecli.files import check_writable, draft_in
from stonecli.output.guard import CannotWrite, Destination, naming_failures
from stonecli.output.rewrite import NOTATION, TARGETS
from stonecli.signals import signals_held
from stonecli.words import printable

ONE_GAME_FORMATS = ("pente-org", "psq")  # whose own programs read only a file's first game
_SUFFIXES = {"sgf": ".sgf", "psq": ".psq"}
_LONGEST_STEM = 40  # characters, of up to four bytes each

Store = Callable[[str, bytes], None]  # keeps a file under a name that it has not had before


def takes_many_files(path: str | None) -> bool:
    """Whether an output is a folder, is written as one with a last slash, or is named as a zip."""
    return path is not None and (_is_folder(path) or path.lower().endswith(".zip"))


class RecordStream:
    """Writes the text of one record after another, as UTF-8 whatever the locale."""

    def __init__(self, stream: BinaryIO, between: str = "\n") -> None:
        self.count = 0  # of texts written
        self._stream = stream
        self._between = between
        self._is_terminal = stream.isatty()

    def write(self, text: str) -> None:
        """Writes one record. On a terminal, its control characters are shown and not obeyed."""
        if self.count:
            text = self._between + text
        if self._is_terminal:
            lines = text.replace("\r\n", "\n").replace("\t", " ").split("\n")
            text = "\n".join(map(printable, lines))
        self._stream.write(text.encode(errors="replace"))
        if self._is_terminal:
            self._stream.flush()
        self.count += 1

    def write_game(self, text: str, file: str, number: int, goes_on_match: bool) -> None:
        """Writes one record. Where it came from matters only to `GameFiles`."""
        self.write(text)


class GameFiles:
    """Names each game after its source and its number there: `club-0012.txt`."""

    def __init__(self, store: Store, target: str) -> None:
        self._store = store
        self._target = target
        self._uses: Counter[str] = Counter()  # of each name, as a system that ignores case sees it
        self._name = ""  # of the file being gathered, without its suffix
        self._texts: list[str] = []

    def write_game(self, text: str, file: str, number: int, goes_on_match: bool) -> None:
        """Writes a game. A match's later round is valid only after the others, so it joins them."""
        if not (goes_on_match and self._texts) or self._target in ONE_GAME_FORMATS:
            self.flush()
            self._name = f"{_safe_stem(file)}-{number:04}"
        self._texts.append(text)

    def flush(self) -> None:
        """Stores the file that is being gathered."""
        if self._texts:
            content = TARGETS[self._target].between.join(self._texts).encode(errors="replace")
            key, name = self._name.casefold(), self._name + _SUFFIXES.get(self._target, ".txt")
            self._uses[key] += 1
            self._store(_numbered(name, self._uses[key]), content)
            self._texts.clear()


@contextmanager
def record_output(
    destination: Destination, target: str = NOTATION
) -> Iterator[RecordStream | GameFiles]:
    """Opens a destination for games in the format `target`. With none, it is left as it was.

    Raises CannotWrite.
    """
    path = destination.path or ""
    if takes_many_files(path):
        with _folder_store(path) if _is_folder(path) else _zip_store(destination) as store:
            files = GameFiles(store, target)
            yield files
            files.flush()
        return
    with destination.open() as file, _packed_as_named(file, path) as stream:
        records = RecordStream(stream, TARGETS[target].between)
        yield records
        destination.discarded = not records.count


def _packed_as_named(file: BinaryIO, path: str) -> AbstractContextManager[BinaryIO]:
    if not path.lower().endswith(".gz"):
        return nullcontext(file)
    return cast(BinaryIO, GzipFile("", "wb", fileobj=file, mtime=0))


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) or path.endswith(("/", os.sep))


def _numbered(name: str, copy: int) -> str:
    stem, suffix = os.path.splitext(name)
    return f"{stem}_{copy}{suffix}" if copy > 1 else name


def _safe_stem(file: str) -> str:
    """The letters and digits of a source's own name, which an archive's maker may have chosen."""
    stem, _ = os.path.splitext(os.path.basename(file).removesuffix(".gz"))
    return "-".join(re.findall(r"[^\W_]+", stem[:_LONGEST_STEM])) or "game"


@contextmanager
def _zip_store(destination: Destination) -> Iterator[Store]:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo  # slow to import

    def store(name: str, content: bytes) -> None:
        if len(archive.infolist()) == limits.ARCHIVE_MEMBERS:
            most = f"a zip may hold {limits.ARCHIVE_MEMBERS:,} games"
            raise CannotWrite(f"cannot write {destination.path}: {most}")
        member = ZipInfo(name)  # with no date of its own, so that the same games make the same zip
        member.external_attr = 0o644 << 16
        archive.writestr(member, content, ZIP_DEFLATED)

    with destination.open() as stream, ZipFile(stream, "w") as archive:
        yield store
        destination.discarded = not archive.infolist()


@contextmanager
def _folder_store(path: str) -> Iterator[Store]:
    """The files wait in a hidden folder, where they cannot be taken for input."""
    from shutil import rmtree

    def store(name: str, content: bytes) -> None:
        name = os.fsdecode(name.encode())  # in UTF-8, even if the locale lacks its letters
        with open(os.path.join(draft, name), "xb") as stream:
            stream.write(content)

    folder = os.path.realpath(path)
    is_new = not os.path.lexists(folder)
    draft = draft_in(os.path.dirname(folder) if is_new else folder)
    with naming_failures(path):
        check_writable(folder)
        try:
            os.mkdir(draft)
            yield store
            names = set(os.listdir(draft))
            with signals_held():
                if names and is_new:
                    with suppress(FileExistsError):  # another run has made it meanwhile
                        os.mkdir(folder)
                for name in sorted(names):
                    _move_in(name, names, draft, folder)
        finally:
            rmtree(draft, ignore_errors=True)


def _move_in(name: str, all_names: set[str], draft: str, folder: str) -> None:
    """The user named no file in the folder, so none is replaced. One that is the same will do."""
    new = os.path.join(draft, name)
    for copy in count(1):
        if copy > 1 and _numbered(name, copy) in all_names:
            continue
        target = os.path.join(folder, _numbered(name, copy))
        try:
            open(target, "xb").close()  # which only one run can do; a rename would replace
        except OSError:
            if not os.path.lexists(target):
                raise
            if os.path.isfile(target) and cmp(new, target, shallow=False):
                return
        else:
            return os.replace(new, target)
