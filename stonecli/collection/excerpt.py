"""The text that `stones find` writes for each game that it picks.

A game must get the same verdict in its new file, where it has other neighbours and no flags. Its
record is copied if that is so. Otherwise it is rewritten, as `convert` would, or else left out.
"""

from copy import copy
from typing import NamedTuple

from stonecli.notation.header import NO_FLAGS
from stonecli.notation.record import Record
from stonecli.notation.tags import is_rule_tag, rule_tags
from stonecli.notation.writer import format_tag, standalone_tags
from stonecli.output.rewrite import SETTLED_NOTES, read_back, rewrite, trimmed
from stonecli.referee.judge import judge
from stonecli.referee.three_question import own_problem_codes
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options

# The games that most easily run into another: one has no tags, and one a title and no result.
_BARE_NEIGHBOUR = "1. K10 L9 1-0"
_TITLED_NEIGHBOUR = 'Club night\n[Neighbour "?"]\n1. K10'


class Excerpt(NamedTuple):
    """A record's text, which is empty if it cannot be written, and any warning for the user."""

    text: str
    remark: str = ""


def excerpt(verdict: Verdict, flags: Options, leaves_match: bool) -> Excerpt:
    """The text to write for a game that was read with these flags.

    `leaves_match` says that it is a round of a match, and the round before it is not written.
    """
    record = verdict.record
    if not leaves_match and (header := header_of_copy(record, flags)) is not None:
        return Excerpt(header + trimmed(record.source).removeprefix(replaced_tag(record)))
    new = rewrite(_on_its_own(record, leaves_match))
    if new.obstacle is None:
        lost = {loss.kind for loss in new.losses}
        lost |= {SETTLED_NOTES[note.code] for note in verdict.notes if note.code in SETTLED_NOTES}
        remark = f"it is written without {', '.join(sorted(lost))}" if lost else ""
        return Excerpt(new.text.strip(), remark)
    if not _is_in_notation(record):
        return Excerpt("", f"it is not written: {new.obstacle.message}")
    # Only its own text shows its fault, and that would still call it a round of its match.
    for text in () if leaves_match else (new.text, _header(record) + record.source):
        if _keeps_apart(text := trimmed(text), record):
            return Excerpt(text)
    fault = new.obstacle.message
    return Excerpt("", f"it is not written, as it would be judged otherwise: {fault}")


def header_of_copy(record: Record, flags: Options) -> str | None:
    """What goes above a record that is copied, or None if a copy might not be that game alone.

    It is empty unless the record has only moves, or a `replaced_tag`. Formatting those would take
    fifty times as long.
    """
    if not _is_in_notation(record):
        return None
    replaced = replaced_tag(record)
    if not standalone_tags(record):
        header = format_tag(rule_tags(record.rules)[0]) if replaced and record.rules else ""
    elif record.tags == record.borrowed_tags and not (record.heading or record.problems):
        header = _header(record)
    else:
        return None
    text = header + trimmed(record.source).removeprefix(replaced)
    if not _has_plain_bounds(record, text):
        return header if _keeps_apart(text, record) else None
    is_same = (flags == NO_FLAGS and not header) or _is_same_game(read_back(text), record)
    return header if is_same else None


def replaced_tag(record: Record) -> str:
    """The Game tag that a record starts with, if a flag overrides it. A copy has the new one."""
    tag = record.find_tag("Game")
    places = [(note.line, note.column) for note in record.notes if note.code == "overridden-tag"]
    text = format_tag(tag) if tag and (tag.line, tag.column) in places else ""
    return text if record.source.lstrip().startswith(text) else ""


def _is_in_notation(record: Record) -> bool:
    """Each other format has a subclass, and a record that is too large has no text."""
    return type(record) is Record and bool(record.source.strip())


def _header(record: Record) -> str:
    """Tags that say a record's rules, and what else it has from above its file's first game."""
    tags = rule_tags(record.rules) if record.rules else []
    tags += (tag for tag in record.borrowed_tags if not is_rule_tag(tag))
    return "".join(f"{format_tag(tag)}\n" for tag in tags) + "\n"


def _on_its_own(record: Record, leaves_match: bool) -> Record:
    """The record with a tag to show where it starts, and with none that puts it in a match."""
    record = copy(record)
    if record.rules and not (record.tags or record.problems):
        record.tags = rule_tags(record.rules)
    if leaves_match and (match := record.find_tag("Match")):
        name = match.name
        while record.find_tag(name):  # a name that it has already would start another game
            name = f"Original {name}"
        record.tags = [tag._replace(name=name) if tag == match else tag for tag in record.tags]
    return record


def _has_plain_bounds(record: Record, text: str) -> bool:
    """Whether a sound text starts with a tag and ends with a move or result, as most do."""
    moves = record.moves
    if record.problems or not moves or not text.startswith("["):
        return False
    if len(moves) == 1 and not moves[0].number:  # which above another game passes for prose
        return False
    last_line = record.source.rstrip().count("\n") + record.source_line
    return last_line == (record.result or moves[-1]).line


def _keeps_apart(text: str, record: Record) -> bool:
    """Whether a text keeps its own lines and its verdict among others, and leaves them theirs."""
    texts = [text, _BARE_NEIGHBOUR, text, _TITLED_NEIGHBOUR, text]
    copies = read_back("\n\n".join(texts) + "\n")
    return [each.source.strip() for each in copies] == texts and _is_same_game(copies, record)


def _is_same_game(copies: list[Record], record: Record) -> bool:
    return bool(copies) and _essentials(copies[0]) == _essentials(record)


def _essentials(record: Record) -> object:
    game = record.rules, record.start_position, record.turns
    codes = own_problem_codes(judge(record))
    return game, record.players, record.claimed, record.termination, codes
