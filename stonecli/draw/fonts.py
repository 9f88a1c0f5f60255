"""Finds, among this computer's fonts, one for each character of a text."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import lru_cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

# Pillow looks for a bare file name in the system's font folders: Linux, Windows, then macOS.
_REGULAR = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "segoeui.ttf", "Arial.ttf")
_BOLD = ("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "segoeuib.ttf", "Arial Bold.ttf")
_OTHER_SCRIPTS = (
    *("msyh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
)
_BUILT_IN = ""  # Pillow's own font, which has little more than ASCII
_NO_SUCH_CHARACTER = "\U0010fffd"
_PROBE_SIZE = 16


def runs(text: str, size: int, bold: bool) -> list[tuple[str, Font]]:
    """The text in stretches that each have one font."""
    found: list[tuple[str, str]] = []
    for character in text:
        # Staying with a font keeps the words of a right-to-left name in their order.
        if found and not character.isalnum() and _has(found[-1][1], character):
            file = found[-1][1]
        else:
            file = _file_for(character, bold) or _BUILT_IN
        if found and found[-1][1] == file:
            found[-1] = (found[-1][0] + character, file)
        else:
            found.append((character, file))
    return [(stretch, _font(file, size)) for stretch, file in found]


def lacking(text: str) -> set[str]:
    """The characters that no font here can draw."""
    return {character for character in set(text) if _file_for(character, False) is None}


@lru_cache(maxsize=4096)
def _file_for(character: str, bold: bool) -> str | None:
    return next((file for file in _candidates(character, bold) if _has(file, character)), None)


def _candidates(character: str, bold: bool) -> Iterator[str]:
    yield from filter(None, map(_installed, _BOLD * bold + _REGULAR))
    yield _BUILT_IN
    yield from filter(None, map(_installed, _OTHER_SCRIPTS))
    yield from filter(None, map(_installed, _ask_fontconfig(character)))


def _ask_fontconfig(character: str) -> list[str]:
    if not (program := shutil.which("fc-match")):
        return []
    command = [program, "--format=%{file}", f"sans-serif:charset={ord(character):x}"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, ValueError, subprocess.SubprocessError):
        return []
    return [answer.stdout] if answer.stdout else []


@lru_cache(maxsize=256)
def _installed(name: str) -> str | None:
    try:
        return str(ImageFont.truetype(name, _PROBE_SIZE).path)
    except OSError:
        return None


@lru_cache(maxsize=64)
def _font(file: str, size: int) -> Font:
    font = ImageFont.truetype(file, size) if file else ImageFont.load_default(size)
    assert isinstance(font, Font)
    return font


@lru_cache(maxsize=8192)
def _has(file: str, character: str) -> bool:
    """A font draws the same placeholder for every character that it lacks."""
    font = _font(file, _PROBE_SIZE)
    drawn, placeholder = (bytes(font.getmask(text)) for text in (character, _NO_SUCH_CHARACTER))
    return character == " " or drawn != placeholder
