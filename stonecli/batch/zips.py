"""The members of a zip archive."""

import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from stonecli import limits
from stonecli.problems import NoGames, OverLimit, Unreadable

_BLOCK_BYTES = 256 * 1024
_DIRECTORY_BYTES = 160 * limits.ARCHIVE_MEMBERS
_SMALL_BYTES = 16 * 1024
_ENCRYPTED = 1
_LOCAL_HEADER = struct.Struct("<26xHH")
# What zipfile lets through from a damaged archive.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
    struct.error,
)

Count = Callable[[int], None]


def members(
    stream: BinaryIO, on_read: Count | None, on_expand: Count
) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Each member's name and content, in the archive's order. The counters may raise OverLimit."""
    try:
        uncounted = stream.seek(0, os.SEEK_END)
        _check_directory(stream, uncounted)
        archive = zipfile.ZipFile(stream)
    except _DAMAGE:
        raise Unreadable("this zip archive is damaged or cut short") from None
    listed = archive.infolist()
    if any(info.filename in ("[Content_Types].xml", "mimetype") for info in listed[:50]):
        raise NoGames("it is an office document; save it as plain text")
    for info in listed:
        if on_read:
            packed = min(info.compress_size + 76 + 2 * len(info.filename), uncounted)
            uncounted -= packed  # members that overlap earn no allowance twice
            on_read(packed)
        if not info.filename.endswith("/"):
            small = _small_member(stream, info, on_expand)
            yield info.filename, small or _content(archive, info, on_expand)


def _check_directory(stream: BinaryIO, size: int) -> None:
    """zipfile loads the whole directory, so its size is checked first, in the end records."""
    stream.seek(max(size - 70_000, 0))
    tail = stream.read()
    end = tail.rfind(b"PK\x05\x06")
    count, length = struct.unpack_from("<HI", tail, end + 10) if end >= 0 else (0, 0)
    if end >= 76 and tail[end - 76 : end - 72] == b"PK\x06\x06":
        count, length = struct.unpack_from("<QQ", tail, end - 76 + 32)
    if count > limits.ARCHIVE_MEMBERS or size >= length > _DIRECTORY_BYTES:
        raise OverLimit(f"this archive has more than {limits.ARCHIVE_MEMBERS:,} members")


def _content(archive: zipfile.ZipFile, info: zipfile.ZipInfo, on_expand: Count) -> Iterator[bytes]:
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable("this member is encrypted")
    # zipfile cannot bound what one block of bzip2 or LZMA expands to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("this member is not packed with deflate, the usual zip method")
    on_expand(info.file_size)  # no more than this is ever read
    try:
        with archive.open(info) as member:
            while block := member.read(_BLOCK_BYTES):
                yield block
    except _DAMAGE:
        raise Unreadable("this member of the archive is damaged") from None


def _small_member(stream: BinaryIO, info: zipfile.ZipInfo, on_expand: Count) -> list[bytes] | None:
    """A small, sound member in one block. ZipFile.open costs more than judging a game does."""
    if info.file_size > _SMALL_BYTES or info.compress_size > _SMALL_BYTES:
        return None
    try:
        stream.seek(info.header_offset)
        name_length, extra_length = _LOCAL_HEADER.unpack(stream.read(_LOCAL_HEADER.size))
        skip = name_length + extra_length
        data = stream.read(skip + info.compress_size)[skip:]
        if info.compress_type == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, info.file_size + 1)
        on_expand(len(data))
    except (*_DAMAGE, OverLimit):
        return None
    return [data] if len(data) == info.file_size and zlib.crc32(data) == info.CRC else None
