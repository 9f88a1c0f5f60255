"""Tells whether new text may take the place of the old, because it says all that that did."""

from collections import Counter
from functools import partial
from itertools import chain
from typing import BinaryIO

from stonecli.batch.driver import read_records
from stonecli.formats.convert import Converted
from stonecli.formats.decoding import decodes_without_doubt, wide_encoding
from stonecli.referee.judge import judge
from stonecli.referee.three_question import own_problem_codes
from stonecli.referee.verdict import Verdict

_BLOCK_BYTES = 65536
# These notes mark what rewriting drops or may misread. A faithful copy earns them again.
_NOTES_OF_LOSS = ("capture-mark", "claim", "encoding", "several-games")


def is_faithful(verdict: Verdict, converted: Converted) -> bool:
    """Whether a game's new text holds all that its record did, with any fault that it had."""
    if not converted.is_whole:
        return False
    if verdict.valid and not verdict.notes:
        return True
    copy = next(read_records([converted.text.encode(errors="replace")], encoding="utf-8"))
    return not _findings(verdict) - _findings(judge(copy))


def is_decoded_cleanly(file: BinaryIO, encoding: str | None) -> bool:
    """Whether a file's text was surely read as its writer meant. `encoding` is the user's."""
    from stonecli.formats.sgf.charsets import declared_encoding

    head = file.read(_BLOCK_BYTES)
    encoding = encoding or wide_encoding(head)
    if not encoding and declared_encoding(head):
        return True  # each game of an SGF has its own, and its reader notes any doubt
    blocks = chain([head], iter(partial(file.read, _BLOCK_BYTES), b""))
    return decodes_without_doubt(blocks, encoding)


def _findings(verdict: Verdict) -> Counter[str]:
    notes = [note.code for note in verdict.notes if note.code in _NOTES_OF_LOSS]
    return Counter(own_problem_codes(verdict) + notes)
