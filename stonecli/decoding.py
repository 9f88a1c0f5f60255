"""Turns bytes into text. Each record is decoded by itself, since `cat` joins files of any kind."""

import codecs
import re
from collections.abc import Iterable, Iterator

from stonecli.problems import Problem, Unreadable
from stonecli.words import quoted

UTF_8 = "utf_8"
WESTERN = "cp1252"
UNKNOWN_ENCODING = "it is not UTF-8, UTF-16 or cp1252; name its encoding with --encoding"

_MARKS_AT_LINE_START = rb"([\r\n])(?:%b)+" % codecs.BOM_UTF8
# Other code pages have letters where cp1252 has signs, so that `Paweł` becomes `Pawe³`.
_GARBLED_NAME = r"[\x7f-\x9f\xa1-\xb3\xb5-\xbf×÷ƒˆ˜†‡‰‹›™€]|\w[“”„‚…•]\w|\A[^A-Za-z0-9]++\Z"


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode(errors="ignore").encode() == data


def decode(data: bytes) -> str:
    """One record's text. `problems_with` says whether that can be trusted."""
    return data.decode(UTF_8 if is_utf8(data) else WESTERN, "replace")


def replace_undecoded(text: str) -> str:
    """The text with U+FFFD for each byte that `surrogateescape` kept."""
    return text if text.isascii() else re.sub("[\udc80-\udcff]", "\ufffd", text)


def problems_with(data: bytes, line: int, names: Iterable[str | None]) -> list[Problem]:
    """The problem, if any, with the encoding of the record that `decode` found these names in."""
    if is_utf8(data):
        return []
    from charset_normalizer import from_bytes

    if from_bytes(data, cp_isolation=[WESTERN], preemptive_behaviour=False):
        garbled = [name for name in names if name and re.search(_GARBLED_NAME, name)]
        if not garbled:
            return []
        message = f"the name {quoted(garbled[0])} is garbled: {UNKNOWN_ENCODING}"
    else:
        message = UNKNOWN_ENCODING
    line += next(at for at, text in enumerate(data.splitlines()) if not is_utf8(text))
    hint = "for example --encoding cp1250 or cp1251; or save the file as UTF-8"
    return [Problem(Unreadable.code, message, line, 1, hint=hint)]


def check_is_text_encoding(name: str) -> None:
    """Raises LookupError unless a file of text can be read so. `hex` and `idna` are codecs too."""
    try:
        b"a".decode(name, "replace")
        codecs.getincrementaldecoder(name)
    except ValueError:
        raise LookupError(f"{name!r} is not a text encoding") from None


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a source that starts with these bytes has the mark of one."""
    if head[:4].isascii():
        return None
    from charset_normalizer.utils import identify_sig_or_bom

    encoding, _ = identify_sig_or_bom(head)
    return encoding if encoding in ("utf_16", "utf_32") else None


def decodes_whole(blocks: Iterable[bytes], encoding: str) -> bool:
    """Whether every byte belongs to the encoding. Other text is never written over its source."""
    try:
        for _ in codecs.iterdecode(blocks, encoding):
            pass
    except UnicodeError:
        return False
    return True


def transcoded(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[bytes]:
    """The same text, as UTF-8 if its encoding is given. Bytes that this lacks become U+FFFD."""
    return _without_marks(_as_utf8(blocks, encoding) if encoding else blocks)


def _as_utf8(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    try:
        for block in blocks:
            yield decoder.decode(block).encode(errors="replace")
        yield decoder.decode(b"", final=True).encode(errors="replace")
    except UnicodeError as error:
        raise Unreadable(f"it cannot be read as {encoding}: {error}") from None


def _without_marks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Drops the byte order marks that start a line.

    A mark inside a line stays: it shows where `cat` joined a file that lacked its last line break.
    """
    previous_byte, held = b"\n", b""
    for block in blocks:
        block, held = held + block, b""
        if codecs.BOM_UTF8[0] in block:  # one byte is found many times faster than three
            if block.endswith((codecs.BOM_UTF8[:1], codecs.BOM_UTF8[:2])):
                cut = block.rindex(codecs.BOM_UTF8[0])
                block, held = block[:cut], block[cut:]
            block = re.sub(_MARKS_AT_LINE_START, rb"\1", previous_byte + block)[1:]
        previous_byte = block[-1:] or previous_byte
        yield block
    if held:
        yield held
