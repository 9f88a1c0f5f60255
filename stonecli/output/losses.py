"""Tells whether new text may take the place of the old, because it says all that that did."""

from collections import Counter
from functools import partial
from typing import BinaryIO

from stonecli.batch.driver import read_records
from stonecli.decoding import decodes_whole, is_utf8, is_western, wide_encoding
from stonecli.formats.convert import Converted
from stonecli.referee.judge import judge
from stonecli.referee.three_question import own_problem_codes
from stonecli.referee.verdict import Verdict

_BLOCK_BYTES = 65536


def is_faithful(verdict: Verdict, converted: Converted) -> bool:
    """Whether a game's new text holds all that its record did, with any fault that it had."""
    if not converted.is_whole:
        return False
    if verdict.valid:
        return True
    copy = next(read_records([converted.text.encode(errors="replace")], encoding="utf-8"))
    return not Counter(own_problem_codes(verdict)) - Counter(own_problem_codes(judge(copy)))


def is_decoded_cleanly(file: BinaryIO, encoding: str | None) -> bool:
    """Whether a file's text was surely read as its writer meant. `encoding` is the user's."""
    from stonecli.formats.sgf.charsets import declared_encoding

    head = file.read(_BLOCK_BYTES)
    file.seek(0)
    if encoding := encoding or wide_encoding(head):
        return decodes_whole(iter(partial(file.read, _BLOCK_BYTES), b""), encoding)
    # Each game of an SGF has its own. A line is a stricter sample than the record that it is in.
    return bool(declared_encoding(head)) or all(is_utf8(line) or is_western(line) for line in file)
