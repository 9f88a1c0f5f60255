"""Writes each game to a file of its own, in a folder or a zip, as some programs need."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from stonecli import limits
from stonecli.files import check_writable, draft_in
from stonecli.formats.convert import TARGETS
from stonecli.output.guard import CannotWrite, Destination, naming_failures

ONE_GAME_FORMATS = ("pente-org", "psq")  # whose own programs read only a file's first game
_SUFFIXES = {"sgf": ".sgf", "psq": ".psq"}
_LONGEST_STEM = 40  # characters, of up to four bytes each

# Keeps a file under a name, or returns False because that is the name of some other file.
Store = Callable[[str, bytes], bool]


def takes_many_files(path: str | None) -> bool:
    """Whether an output is a folder, is written as one with a last slash, or is named as a zip."""
    return path is not None and (_is_folder(path) or path.lower().endswith(".zip"))


class GameFiles:
    """Names each game after its source and its number there: `club-0012.txt`."""

    def __init__(self, store: Store, target: str) -> None:
        self.count = 0  # of games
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
        self.count += 1

    def flush(self) -> None:
        """Stores the file that is being gathered, under the first name that is free."""
        content = TARGETS[self._target].between.join(self._texts).encode(errors="replace")
        suffix, key = _SUFFIXES.get(self._target, ".txt"), self._name.casefold()
        while self._texts:
            self._uses[key] += 1
            copy = f"_{self._uses[key]}" if self._uses[key] > 1 else ""
            if self._store(self._name + copy + suffix, content):
                self._texts.clear()


@contextmanager
def game_files(destination: Destination, target: str) -> Iterator[GameFiles]:
    """Opens a folder or zip, which changes only if the block writes a game and runs to its end."""
    path = destination.path or ""
    with _folder_store(path) if _is_folder(path) else _zip_store(destination) as store:
        files = GameFiles(store, target)
        yield files
        files.flush()


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) or path.endswith(("/", os.sep))


def _safe_stem(file: str) -> str:
    """The letters and digits of a source's own name, which an archive's maker may have chosen."""
    stem, _ = os.path.splitext(os.path.basename(file).removesuffix(".gz"))
    return "-".join(re.findall(r"[^\W_]+", stem[:_LONGEST_STEM])) or "game"


@contextmanager
def _zip_store(destination: Destination) -> Iterator[Store]:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo  # slow to import

    def store(name: str, content: bytes) -> bool:
        if len(archive.infolist()) == limits.ARCHIVE_MEMBERS:
            most = f"a zip may hold {limits.ARCHIVE_MEMBERS:,} games"
            raise CannotWrite(f"cannot write {destination.path}: {most}")
        member = ZipInfo(name)  # with no date of its own, so that the same games make the same zip
        member.external_attr = 0o644 << 16
        archive.writestr(member, content, ZIP_DEFLATED)
        return True

    with destination.open() as stream, ZipFile(stream, "w") as archive:
        yield store
        destination.discarded = not archive.infolist()


@contextmanager
def _folder_store(path: str) -> Iterator[Store]:
    """The files wait in a hidden folder, where they cannot be taken for input."""
    from shutil import rmtree

    folder = os.path.realpath(path)
    is_new = not os.path.lexists(folder)
    draft = draft_in(os.path.dirname(folder) if is_new else folder)
    with naming_failures(path):
        check_writable(folder)
        try:
            os.mkdir(draft)
            yield partial(_store_unless_taken, folder, draft)
            names = os.listdir(draft)
            if is_new and names:
                os.rename(draft, folder)
            else:
                for name in names:
                    os.rename(os.path.join(draft, name), os.path.join(folder, name))
        finally:
            rmtree(draft, ignore_errors=True)


def _store_unless_taken(folder: str, draft: str, name: str, content: bytes) -> bool:
    """The user named no file in the folder, so none is replaced. One that is the same will do."""
    existing = os.path.join(folder, name)
    if not os.path.lexists(existing):
        with open(os.path.join(draft, name), "xb") as stream:
            stream.write(content)
        return True
    if not os.path.isfile(existing) or os.path.getsize(existing) != len(content):
        return False
    with open(existing, "rb") as stream:
        return stream.read() == content
