"""Reads the members of a zip archive, within the limits."""

import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO

from stonecli import limits
from stonecli.formats.detection import OFFICE_DOCUMENT
from stonecli.problems import OverLimit, Unreadable

_BLOCK_BYTES = 256 * 1024
_SMALL_MEMBER_BYTES = 16 * 1024
# Of Microsoft Office, OpenDocument, and Apple's Pages and Numbers.
_OFFICE_MEMBERS = ("[Content_Types].xml", "mimetype", "Index/Document.iwa")

# The zip format's records, with only the fields that are needed here.
_LOCAL_HEADER = struct.Struct("<26xHH")  # the lengths of the name and of the extra field
_END_RECORD = struct.Struct("<10xHI")  # the number of members, and the directory's size
_END_RECORD_64 = struct.Struct("<32xQQ8x20x")  # the same; its locator, then the other, follow it
_END_MARK, _END_MARK_64 = b"PK\x05\x06", b"PK\x06\x06"
_END_SEARCH_BYTES = 70_000  # a comment of 64 KB may follow the end records
_MEMBER_OVERHEAD_BYTES = 76  # its two headers, each of which also holds its name
_MOST_DIRECTORY_BYTES = 160 * limits.ARCHIVE_MEMBERS
_ENCRYPTED_FLAG, _UTF8_NAME_FLAG = 1, 0x800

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

OnBytes = Callable[[int], None]


def members(
    stream: BinaryIO, on_read: OnBytes | None, on_expand: OnBytes
) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Yields each member's name and content, in the archive's order.

    `on_read` is told each member's packed size. `on_expand` is told its full size, and may refuse
    that with OverLimit.
    """
    try:
        size = stream.seek(0, os.SEEK_END)
        _check_directory(stream, size)
        archive = zipfile.ZipFile(stream)
    except _DAMAGE:
        raise Unreadable("this zip archive is damaged or cut short") from None
    listed = archive.infolist()
    if any(info.filename in _OFFICE_MEMBERS for info in listed[:50]):
        raise Unreadable(OFFICE_DOCUMENT)
    uncounted = size  # so that members which overlap are not counted twice
    for info in listed:
        if on_read:
            packed = info.compress_size + _MEMBER_OVERHEAD_BYTES + 2 * len(info.filename)
            packed = min(packed, uncounted)
            uncounted -= packed
            on_read(packed)
        name = _name(info).replace("\\", "/")  # as some Windows programs part its folders
        if not name.endswith("/"):
            small = _small_member(stream, info, on_expand)
            yield name, small or _content(archive, info, on_expand)


def _name(info: zipfile.ZipInfo) -> str:
    """A member's name. zipfile takes UTF-8 for cp437 without a flag, which many programs omit."""
    if not (info.filename.isascii() or info.flag_bits & _UTF8_NAME_FLAG):
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _check_directory(stream: BinaryIO, size: int) -> None:
    """Refuses too large a directory, by the end records, before zipfile loads all of it."""
    stream.seek(max(size - _END_SEARCH_BYTES, 0))
    tail = stream.read()
    end = tail.rfind(_END_MARK)
    if end < 0:
        return
    count, directory_bytes = _END_RECORD.unpack_from(tail, end)
    end_64 = end - _END_RECORD_64.size
    if end_64 >= 0 and tail.startswith(_END_MARK_64, end_64):
        count, directory_bytes = _END_RECORD_64.unpack_from(tail, end_64)
    if count > limits.ARCHIVE_MEMBERS or _MOST_DIRECTORY_BYTES < directory_bytes <= size:
        raise OverLimit(f"this archive has more than {limits.ARCHIVE_MEMBERS:,} members")


def _content(
    archive: zipfile.ZipFile, info: zipfile.ZipInfo, on_expand: OnBytes
) -> Iterator[bytes]:
    if info.flag_bits & _ENCRYPTED_FLAG:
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


def _small_member(
    stream: BinaryIO, info: zipfile.ZipInfo, on_expand: OnBytes
) -> list[bytes] | None:
    """A small, sound member as one block, or else None.

    pente.org packs one game in each member, and ZipFile.open costs more than judging a game does.
    """
    if max(info.file_size, info.compress_size) > _SMALL_MEMBER_BYTES:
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
