"""Puts a record's titles and fields to use, as tags and claims, and keeps their other words."""

import re
from typing import NamedTuple

from stonecli.notation import vocabulary
from stonecli.notation.guess import opens_with_pair
from stonecli.notation.names import is_same_name, name_pattern
from stonecli.notation.record import Aside, Move, Record, Span, tag_key
from stonecli.notation.tags import (
    NAME_KEYS,
    POSITION_KEY,
    RESULT_KEYS,
    RULE_KEYS,
    RULE_TAGS,
    first_by_key,
)
from stonecli.notation.titles import Field, Title, read_title
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import meaning, side_named
from stonecli.rules.variants import find_game
from stonecli.words import quoted

MOST_FIELDS = 30  # that are compared with each other
_SINGLE_KEYS = NAME_KEYS | RULE_KEYS | {POSITION_KEY}  # a second value for one of these is refused


class TextLine(NamedTuple):
    """A title, a comment or a remark, and where it stands in its record."""

    token: Token
    span: Span
    turns_before: int
    tags_before: int
    follows_result: bool
    last_move: Move | None
    # These are known once the whole record has been read.
    has_turns_below: bool = False
    has_tags_below: bool = False
    title: Title | None = None

    @property
    def is_amid(self) -> bool:
        return self.turns_before > 0 and self.has_turns_below


class Fields:
    """A record's lines of text, once it has been given the tags that they mean."""

    def __init__(self, record: Record, lines: list[TextLine], turns: int) -> None:
        self._record = record
        self.tags = first_by_key(record.tags)
        self.lines = [
            line._replace(
                has_turns_below=line.turns_before < turns,
                has_tags_below=line.tags_before < len(record.tags),
                title=self._title_of(line),
            )
            for line in lines
        ]
        self.conflicts: dict[Span, str] = {}  # why a line disagrees with an earlier one
        titles = [(line, line.title) for line in self.lines if line.title and not line.is_amid]
        # What is stated outright comes first, since it overrules what is only mentioned.
        for line, title in sorted(titles, key=lambda each: each[0].token.kind == "heading"):
            self._add_fields(line, title)
        self.stated_keys = set(self.tags)
        for line, title in titles:
            self._add_mentions(line, title)
        for line in self.lines:
            self._keep(line)

    def names(self) -> list[str]:
        names = [tag.value for tag in self._record.tags if tag_key(tag.name) in NAME_KEYS]
        return names + [name.text for name in self._record.opponents]

    def _title_of(self, line: TextLine) -> Title | None:
        if line.token.kind == "heading" and "game" not in self.tags:  # a Game tag settles it all
            token = line_in(line.span.text.lstrip("# "))
            is_title = token.kind == "title" and not read_title(token).keys & RESULT_KEYS
            return read_title(token) if is_title else None
        return read_title(line.token) if line.token.kind == "title" else None

    def _add_fields(self, line: TextLine, title: Title) -> None:
        record = self._record
        for name, value in title.fields:
            if name == "Date" and self._is_when_sent(line, value):
                continue
            key, tag = tag_key(name), line.span.as_tag(name, value)
            earlier = self.tags.setdefault(key, tag)
            must_agree = key in _SINGLE_KEYS and line.token.kind == "title" and value != "?"
            if earlier is tag:
                record.tags.append(tag)
            elif key in RESULT_KEYS:
                record.claims.append(tag)
            elif must_agree and not is_same_name(earlier.value, value):
                cause = f"gives {name}, but line {earlier.line} says {quoted(earlier.value)}"
                self.conflicts[line.span] = cause
        if title.opponents and not record.opponents and not self._is_doubted_comment(line, title):
            record.opponents = [line.span._replace(text=name) for name in title.opponents]
        if line.turns_before and not line.follows_result:
            record.claims += (line.span.as_tag("the result", claim) for claim in title.claims)
        if title.game_number and not line.turns_before:
            record.heading_line = record.heading_line or line.span.line or 0

    def _is_when_sent(self, line: TextLine, date: str) -> bool:
        """Whether a date is a mail's, and so not the game's."""
        headers = (each for each in self.lines if each.title and each.title.is_mail_header)
        return bool(re.search(r"\d:\d\d", date)) and any(
            abs((each.span.line or 0) - (line.span.line or 0)) < 3 for each in headers
        )

    def _is_doubted_comment(self, line: TextLine, title: Title) -> bool:
        """`# Ann v Bob` stays a comment if unknown words may put the two the other way round."""
        if line.token.kind != "heading":
            return False
        prose = " ".join(each.title.prose for each in self.lines[:MOST_FIELDS] if each.title)
        return title.speaks_of_player or bool(re.search(name_pattern(title.opponents), prose))

    def _add_mentions(self, line: TextLine, title: Title) -> None:
        record = self._record
        for name, value in [*title.mentions, *self._opener(title)]:
            is_rule = name in ("Game", "Size")
            is_when_sent = name == "Date" and title.is_mail_header
            if is_when_sent or not self.tags.keys().isdisjoint(keys_for(name)):
                continue
            if is_rule and (line.turns_before or self._contradicts_moves(name, value, title)):
                continue
            self.tags[tag_key(name)] = tag = line.span.as_tag(name, value)
            record.tags.insert(0 if name == "Game" else len(record.tags), tag)
        if "game" not in self.tags and line.span.text.lower() in vocabulary.OTHER_GAMES:
            record.tags.insert(0, line.span.as_tag("Game", line.span.text))

    def _contradicts_moves(self, name: str, value: str, title: Title) -> bool:
        """`Pente club` does not make `c3+d4` a turn of Pente."""
        is_one_stone_game = name == "Game" and find_game(value).turn_stones == 1
        return is_one_stone_game and bool(title.prose) and opens_with_pair(self._record)

    def _opener(self, title: Title) -> list[Field]:
        """`Ann went first` says who. `Ann started` does if Ann plays, unlike `Play started`."""
        if title.opener is None:
            return []
        who, verb = (part.text for part in title.opener.parts)
        is_known = side_named(who) or any(is_same_name(who, name) for name in self.names())
        is_name = not (meaning(vocabulary.PRONOUNS, who) or (title.prose and who.islower()))
        return [("First", who)] if is_known or (is_name and " first" in verb.lower()) else []

    def _keep(self, line: TextLine) -> None:
        record, text, title = self._record, line.span.text, line.title
        if line.token.kind in ("line_comment", "notes_cell", "remark"):
            return  # the builder has kept it where it stands
        is_used = title and all(self._has_tag(*field) for field in title.fields)
        if title and title.says_only_fields and is_used and line.token.kind == "title":
            return
        if line.last_move and line.is_amid:
            line.last_move.comments += (Aside(text),)
        elif line.turns_before or line.follows_result:
            record.closing += (Aside(part.rstrip()) for part in text.split("\n") if part.strip())
        else:
            record.heading += filter(None, map(str.strip, text.split("\n")))

    def _has_tag(self, name: str, value: str) -> bool:
        return tag_key(name) in self.tags and self.tags[tag_key(name)].value == value


def keys_for(name: str) -> tuple[str, ...]:
    """The keys of the tags that say what a tag of this name does."""
    key = tag_key(name)
    return RULE_TAGS[key].keys if key in RULE_TAGS else (key,)


def line_in(text: str) -> Token:
    """What a comment would be, were it a line of the sheet."""
    from stonecli.notation.grammar import line_at  # the fast path seldom needs pyparsing

    return line_at(text, 0) or Token("divider", text, 0)
