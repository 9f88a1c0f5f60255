"""Writes each game to a file of its own, in a folder or a zip, as some programs need."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from stonecli import limits
from stonecli.files import check_writable, draft_in
from stonecli.formats.convert import TARGETS
from stonecli.output.guard import CannotWrite, Destination, naming_failures
from stonecli.signals import signals_held

ONE_GAME_FORMATS = ("pente-org", "psq")  # whose own programs read only a file's first game
_SUFFIXES = {"sgf": ".sgf", "psq": ".psq"}
_LONGEST_STEM = 40  # characters, of up to four bytes each

Store = Callable[[str, bytes], None]  # keeps a file under a name that it has not had before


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
        """Stores the file that is being gathered."""
        if self._texts:
            content = TARGETS[self._target].between.join(self._texts).encode(errors="replace")
            key, name = self._name.casefold(), self._name + _SUFFIXES.get(self._target, ".txt")
            self._uses[key] += 1
            self._store(_numbered(name, self._uses[key]), content)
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
    from filecmp import cmp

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
