"""Prepares the text that `stones find` writes for each game that it picks.

A record keeps its own text, but must get the same verdict in its new file: there it has other
neighbours, and no command-line flags. So tags may be added above it, and a tag that would now
mislead is renamed, as `Game` is to `Original Game`. Nothing is taken out.

The text is then read back between neighbours. It is converted only if its verdict has changed, or
it is in another format.
"""

from collections.abc import Iterator
from typing import NamedTuple

from stonecli.batch.driver import read_records
from stonecli.notation.header import NO_FLAGS, apply_header
from stonecli.notation.record import Record, Tag
from stonecli.notation.tags import is_rule_tag, rule_tags
from stonecli.notation.writer import format_tag, standalone_tags
from stonecli.output.rewrite import rewrite
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.three_question import own_problem_codes
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options

_RENAMING_PREFIX = "Original "
_ANY_TAG = '[Event "?"]'
_NEIGHBOUR = '[Neighbour "?"]\n1. K10'  # with no result, and so ready to take in what follows

# The lines to put above a record, and each of its lines to replace, as (old, new).
Edits = tuple[bytes, tuple[tuple[bytes, bytes], ...]]


class Excerpt(NamedTuple):
    """A record's text, which is empty if it cannot be written, and any warning for the user."""

    text: str
    remark: str = ""
    is_open: bool = False  # it leaves a comment or variation unclosed, so only a tag can end it


class _TagChanges(NamedTuple):
    added: list[Tag]
    renamed: list[Tag]


def excerpt(verdict: Verdict, flags: Options, leaves_match: bool) -> Excerpt:
    """The text to write for a game that was read with these flags.

    `leaves_match` says that it is a round of a match, and the round before it is not written.
    """
    record = verdict.record
    if type(record) is not Record:  # each other format has a subclass
        return _converted(record, leaves_match)
    if not record.source.strip():
        return Excerpt("", f"it is not written: {record.problems[0].message}")
    changes = _tag_changes(record, flags)
    if leaves_match:
        changes = _leaving_match(record, changes)
    text = _edited_source(record, changes)
    if flags == NO_FLAGS and not any(changes) and _has_sure_bounds(record, text):
        return Excerpt(text)
    for fenced in _fenced(text, record):
        if _reads_back(fenced, verdict, leaves_match, f"Club night\n{_NEIGHBOUR}"):
            return Excerpt(fenced)
        if record.problems and _reads_back(fenced, verdict, leaves_match, _NEIGHBOUR):
            return Excerpt(fenced, is_open=True)
    if not record.problems:
        converted = _converted(record, leaves_match)
        if converted.text or verdict.valid:
            return converted
    fault = verdict.problems[0].message
    return Excerpt("", f"it is not written, as it would be judged otherwise: {fault}")


def after_open_record(text: str) -> str:
    """The text to write below an excerpt that `is_open`."""
    return text if text.startswith("[") else f'[Follows "an unclosed record"]\n{text}'


def plain_edits(record: Record, flags: Options) -> Edits:
    """The changes that `excerpt` would make to a record that the fast path has read.

    They serve every other record with the same rule tags, so those need not be parsed.
    """
    changes = _tag_changes(record, flags)
    lines = record.source.encode().split(b"\n")
    replacements = []
    for tag in changes.renamed:
        old = lines[(tag.line or 1) - record.source_line].rstrip()
        new = b"[" + _renaming_prefix(tag, record).encode() + old.removeprefix(b"[")
        replacements.append((old, new))
    above = "".join(f"{line}\n" for line in _added_lines(record, changes))
    return above.encode(), tuple(replacements)


def _tag_changes(record: Record, flags: Options) -> _TagChanges:
    """The changes after which a record has tags, and they alone give the rules it was judged by.

    It needs some tag in any case, since only a tag is sure to end the game before it.
    """
    rules = record.rules
    if rules is None:
        return _TagChanges(standalone_tags(record), renamed=[])
    if ((record.tags or record.problems) and flags == NO_FLAGS) or _has_same_rules_without_flags(
        record
    ):
        return _TagChanges(standalone_tags(record), renamed=[])
    added = rule_tags(rules) + [tag for tag in record.borrowed_tags if not is_rule_tag(tag)]
    if flags.players == 2 and len(rules.colours) > 2:  # or a third name would seat a third player
        added.append(Tag("Players", "2"))
    return _TagChanges(added, list(filter(is_rule_tag, record.tags)))


def _has_same_rules_without_flags(record: Record) -> bool:
    if not record.moves:
        return False
    opening = Record(record.tags, record.moves[:1])
    opening.result = record.result
    return apply_header(opening).rules == record.rules


def _leaving_match(record: Record, changes: _TagChanges) -> _TagChanges:
    """The changes, with those that make a round of a match into a game on its own."""
    match_tag = record.find_tag("Match")
    if match_tag is None:
        return changes
    added = changes.added
    if record.rules and not (added or record.find_tag("Game")):  # the match implied the game
        game_tag, *_ = rule_tags(record.rules)
        added = [game_tag]
    return _TagChanges(added, [*changes.renamed, match_tag])


def _place_in_source(tag: Tag, record: Record) -> tuple[int, int]:
    """The index of the tag's line in the record's source, and its offset in that line."""
    index = (tag.line or 1) - record.source_line
    first_column = record.source_column if index == 0 else 1  # a record may begin mid-line
    return index, (tag.column or 1) - first_column


def _bracketed(tags: list[Tag], record: Record) -> list[Tag]:
    """Those that are written as tags, and are not just what a title, a field or a label means."""
    lines = record.source.split("\n")

    def is_bracketed(tag: Tag) -> bool:
        index, offset = _place_in_source(tag, record)
        is_written = tag.length > 1 and tag not in record.borrowed_tags  # a label's has no length
        return is_written and lines[index].startswith("[", offset)

    return list(filter(is_bracketed, tags))


def _edited_source(record: Record, changes: _TagChanges) -> str:
    lines = record.source.split("\n")
    # From the right, so that tags further left on the same line stay in their columns.
    renamed = _bracketed(changes.renamed, record)
    for tag in sorted(renamed, key=lambda tag: tag.column or 0, reverse=True):
        index, offset = _place_in_source(tag, record)
        opening, rest = lines[index][: offset + 1], lines[index][offset + 1 :]
        lines[index] = opening + _renaming_prefix(tag, record) + rest.lstrip()
    top = 0  # new tags go here: below any title, unless they would excuse what that says
    while (
        not record.problems and top < len(lines) - 1 and lines[top].strip() in ("", *record.heading)
    ):
        top += 1
    lines = [*lines[:top], *_added_lines(record, changes), lines[top].lstrip(), *lines[top + 1 :]]
    return "\n".join(line.rstrip() for line in lines).strip()


def _added_lines(record: Record, changes: _TagChanges) -> list[str]:
    lines = [*map(format_tag, changes.added)]
    if not record.is_tagged:
        lines.append("")  # between the new tags and the moves
    return lines


def _renaming_prefix(tag: Tag, record: Record) -> str:
    """What to put before a tag's name. A name that the record has would start another game."""
    prefix = _RENAMING_PREFIX
    while record.find_tag(prefix + tag.name):
        prefix += _RENAMING_PREFIX
    return prefix


def _has_sure_bounds(record: Record, text: str) -> bool:
    """Whether a sound text starts with a tag and ends with a move or result, as most do.

    Reading it back would then only cost time.
    """
    if record.problems or not record.moves or _bracketed(record.tags, record) != record.tags:
        return False
    last_line = record.source.rstrip().count("\n") + record.source_line
    return text.startswith("[") and last_line == (record.result or record.moves[-1]).line


def _fenced(text: str, record: Record) -> Iterator[str]:
    """The text, and then the same with more to show where it starts and where it ends."""
    ends = [text] if record.result else [text, f"{text}\n\n*"]
    yield from ends
    if not record.find_tag("Event"):
        yield from (f"{_ANY_TAG}\n{end}" for end in ends)


def _reads_back(text: str, verdict: Verdict, leaves_match: bool, follower: str) -> bool:
    """Whether a text keeps its own lines and its verdict, first in a file and beside others."""
    texts = [text, follower, text, f"{_NEIGHBOUR} 1-0", text]
    records = _read_back("\n\n".join(texts) + "\n")
    if [record.source.strip() for record in records] != texts:
        return False
    still_in_match = leaves_match and records[0].find_tag("Match")
    return not still_in_match and _essentials(judge(records[0])) == _essentials(verdict)


def _essentials(verdict: Verdict) -> object:
    record, codes = verdict.record, own_problem_codes(verdict)
    game = record.rules, record.start_position, record.turns
    return game, record.players, record.claimed, record.termination, codes


def _read_back(text: str) -> list[Record]:
    try:
        return list(read_records([text.encode(errors="replace")], encoding="utf-8"))
    except Unreadable:
        return []


def _converted(record: Record, leaves_match: bool) -> Excerpt:
    """The excerpt of a record from another format, which is written in the notation."""
    if leaves_match and (match_tag := record.find_tag("Match")):
        name = _renaming_prefix(match_tag, record) + match_tag.name
        record.tags[record.tags.index(match_tag)] = match_tag._replace(name=name)
    converted = rewrite(record)
    if converted.obstacle:
        return Excerpt("", f"it is not written: {converted.obstacle.message}")
    lost = ", ".join(sorted({loss.kind for loss in converted.losses}))
    return Excerpt(converted.text.strip(), f"it is written without {lost}" if lost else "")
