"""A record's own text, made fit to stand among other neighbours and be judged as before.

Nothing is taken out. A tag that would now mislead gets a word in front of its name.
"""

from typing import NamedTuple

from stonecli.batch.driver import read_records
from stonecli.fastpath.plain import plain_record
from stonecli.notation.header import NO_FLAGS, apply_header
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import RULE_KEYS, rule_tags
from stonecli.problems import Unreadable
from stonecli.rules.variants import Options

_SET_ASIDE = "Original "
_NEUTRAL = Tag("Event", "?")
_FOLLOWER = '\n\n[Follower "?"]\n1. K10\n'

Edits = tuple[bytes, tuple[tuple[bytes, bytes], ...]]  # what goes in front, and old and new tags


class Excerpt(NamedTuple):
    """A record's text, if it can be written, and what its reader should be told."""

    text: str
    remark: str = ""


def plain_edits(text: bytes, flags: Options) -> Edits:
    """What `excerpt` does to this plain record, and to every other with its block of tags."""
    record = plain_record(text.decode(), 1, flags)
    added, set_aside = _retagging(record, flags)
    lines = text.splitlines()
    olds = [(lines[(tag.line or 1) - 1].rstrip(), _prefix(tag, record)) for tag in set_aside]
    renamed = tuple((old, b"[" + prefix.encode() + old[1:]) for old, prefix in olds)
    return "".join(f"{line}\n" for line in _heading(added, record)).encode(), renamed


def excerpt(record: Record, flags: Options, leaves_match: bool) -> Excerpt:
    """`leaves_match` is for a round that is written without the round before it."""
    if type(record) is not Record:
        return _translated(record, leaves_match)
    if not record.source.strip():
        return Excerpt("", f"it is not written: {record.problems[0].message}")
    added, set_aside = _retagging(record, flags)
    if leaves_match and (match := record.find_tag("Match")):
        set_aside.append(match)
        if record.rules and not (added or record.find_tag("Game")):  # the match implied the game
            added = rule_tags(record.rules)[:1]
    lines = record.source.split("\n")
    for tag in sorted(set_aside, key=lambda tag: tag.column or 0, reverse=True):
        index = (tag.line or 1) - record.source_line
        after = (tag.column or 1) - (record.source_column if index == 0 else 1) + 1
        lines[index] = lines[index][:after] + _prefix(tag, record) + lines[index][after:].lstrip()
    top = 0
    while top < len(lines) - 1 and lines[top].strip() in ("", *record.heading):
        top += 1
    lines[top] = lines[top].lstrip()
    lines[top:top] = _heading(added, record)
    text = "\n".join(line.rstrip() for line in lines).strip()
    if not record.moves and len(_read(text + _FOLLOWER)) < 2:
        text += "\n\n*"  # tags alone would run on into the next game's
    # A problem can lie outside the text: in a flag, or in what follows on its last line.
    in_doubt = record.problems and (flags != NO_FLAGS or not record.source.endswith("\n"))
    if in_doubt and _codes(_read(text)) != _codes([record]):
        return Excerpt(text, f"alone it is judged otherwise: {record.problems[0].message}")
    return Excerpt(text)


def _retagging(record: Record, flags: Options) -> tuple[list[Tag], list[Tag]]:
    """The tags to add and those to set aside. Only tags are sure to end the game before."""
    rules = record.rules
    if rules is None:
        return [] if record.tags else [_NEUTRAL], []
    if record.tags and flags == NO_FLAGS:
        return [], []
    probe = Record(record.tags, record.moves[:1])
    probe.result = record.result
    if record.moves and apply_header(probe).rules == rules:
        return [], []
    added = rule_tags(rules)
    if flags.players == 2 and rules.replacing:  # or a third name would imply a third player
        added.append(Tag("Players", "2"))
    return added, [tag for tag in record.tags if tag_key(tag.name) in RULE_KEYS]


def _heading(added: list[Tag], record: Record) -> list[str]:
    return [f'[{tag.name} "{tag.value}"]' for tag in added] + [""] * (not record.tags)


def _prefix(tag: Tag, record: Record) -> str:
    prefix = _SET_ASIDE
    while record.find_tag(prefix + tag.name):  # a repeated name would start another game
        prefix += _SET_ASIDE
    return prefix


def _read(text: str) -> list[Record]:
    try:
        return list(read_records([text.encode(errors="replace")], encoding="utf-8"))
    except Unreadable:
        return []


def _codes(records: list[Record]) -> list[list[str]]:
    return [[problem.code for problem in record.problems] for record in records]


def _translated(record: Record, leaves_match: bool) -> Excerpt:
    """A record from another format, in the notation."""
    from stonecli.formats.convert import convert

    if leaves_match and (match := record.find_tag("Match")):
        renamed = match._replace(name=_prefix(match, record) + match.name)
        record.tags[record.tags.index(match)] = renamed
    converted = convert(record, "stones", read_records)
    if converted.obstacle:
        return Excerpt("", f"it is not written: {converted.obstacle.message}")
    lost = ", ".join(sorted({loss.kind for loss in converted.losses}))
    return Excerpt(converted.text.strip(), lost and f"it is written without {lost}")
