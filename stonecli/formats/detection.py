"""Other programs' record formats. Every file is asked about, so the readers load lazily."""

import re
from collections.abc import Callable, Iterable, Iterator

from stonecli.formats.decoding import wide_encoding
from stonecli.notation.record import Record
from stonecli.rules.variants import Options

Reader = Callable[[Iterable[bytes], Options, str | None], Iterator[Record]]

LONGEST_PREAMBLE = 65536

_START = (
    r"(?P<sgf>\A\s*+\(\s*+;[\s;(]*+[A-Za-z]++\s*+\["
    # Below other text only what SGF really starts with counts, for a C loop starts `(;a[` too.
    r"|\(\s{0,99}+(?:;[\s;(]{0,99}+(?:[A-Z]{2}\s{0,9}\[|C\[|[BW]\[\w{2,3}\])|(?:FF|GM)\[\d))"
    r"|(?im:^[\W\xef]{0,99}?pi\S{1,2}kvorky\W{1,9}\d+ ?x ?\d)"
)
_TAG_LINE = r"^[^\S\n]*+\[[^\[\]\n]{1,60}?[\"“”'‘].*\]"
_POINT = r"x?[a-z]\d\d?\b"
_OUR_LINE = (
    rf"(?im){_TAG_LINE}|^[^\S\n]*+(?:\d{{1,6}} ?[.)]++ *+(?:{_POINT}|[0o]\b|(?:[a-z]\d){{2}})"
    rf"|(?:{_POINT}|(?:[a-z]\d){{2}}|0\b) *+(?:$|[,+({{;-]|{_POINT}|[lrud]\d))"
)


def foreign_reader(head: bytes) -> Reader | None:
    """The reader for a file that starts with these bytes, unless it is our own notation."""
    wide = wide_encoding(head)
    if not wide and b"(" not in head and b"kvorky" not in head[:LONGEST_PREAMBLE].lower():
        return None
    text = head[:LONGEST_PREAMBLE].decode(wide or "utf-8", "replace")
    text = text.replace("\ufeff", "").replace("\r", "\n")
    found = re.search(_START, text)
    if not found or _is_quoted(text, found.start()):
        return None
    if found["sgf"]:
        from stonecli.formats.sgf.reader import read_sgf

        return read_sgf
    from stonecli.formats.psq_reader import read_psq

    return read_psq


def _is_quoted(text: str, start: int) -> bool:
    """Whether what starts here stands in a binary file, or in a record of our own."""
    before = text[:start]
    if "\0" in before or before.rfind("{") > before.rfind("}") or re.search(_OUR_LINE, before):
        return True
    line_start = before.rfind("\n") + 1
    if re.match(r"\s*+(?:[#;]|\[[^\[\]]{1,60}[\"“”'‘])", before[line_start:]):
        return True
    # A title line may mention anything, and then our tags or moves follow it.
    may_be_title = before[line_start:].strip() or not text[start:].lstrip().startswith("(")
    return bool(may_be_title and re.search(_OUR_LINE, text[start:]) and _no_stones(text, start))


def _no_stones(text: str, start: int) -> bool:
    below = text[start:].partition("\n")[2]
    return not re.search(r";\s*[BW]\[|\A\s*\d+,\d", below)
