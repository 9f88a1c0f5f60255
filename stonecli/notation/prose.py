"""Puts a record's titles and fields to use, and refuses the prose that could matter."""

import re
from functools import cached_property
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import spelling, vocabulary
from stonecli.notation.guess import opens_with_pair
from stonecli.notation.record import BoardClaim, Move, Record, Span, tag_key
from stonecli.notation.seating import is_same_name, name_pattern
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS, RULE_KEYS, first_by_key
from stonecli.notation.titles import Field, Title, games_named, plays_alike, read_title
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of, side_named
from stonecli.rules.variants import GAMES, Rules, find_game
from stonecli.words import quoted

_SINGLE_KEYS = NAME_KEYS | RULE_KEYS | {POSITION_KEY}  # a second value for one of these is refused
_MOST_FIELDS = 30
_ENDS = rf"\b{any_of(*vocabulary.RESULT_WORDS)}"
_ONLY_NUMBERS = r"(?:\w++ )?[0-9]{1,2}(?: [0-9]{1,2})++\Z"
_ON_THE_BOARD = rf"\b{any_of(vocabulary.IN_A_ROW, vocabulary.RULES['Stalemate'])}"
_OTHER_KEYS = {"game": "gametype", "size": "boardsize", "tournament": "rated"}
_PRONOUNS = {word for each in vocabulary.PRONOUNS.values() for word in each}
_UNKNOWN_FIELD = r"\W*+(\w[\w ]{0,30}?) ?[:：=;\t]\W*+(\w[\w ]{0,40}+)"
_IN_BRACES = "if it is only a remark, put it in {braces}"
_SETTLED_BY = {  # a line that says each rule outright
    "Game": "Game: Pente",
    "Size": "Size: 13x13",
    "Players": "Players: 3",
    "Stalemate": "Stalemate: off",
    "Repetition": "Repetition: on",
    "Tournament": "Tournament: on",
    "Opening": "Opening: centre",
    "Match": '[Match "Three Question"]',
    "Position": "Position: White: K10; to move: Black",
}


class ProseLine(NamedTuple):
    """A title, a comment or a remark, and what stands before it."""

    token: Token
    span: Span
    turns_before: int
    tags_before: int
    follows_result: bool
    last_move: Move | None


class Doubt(NamedTuple):
    """Why a line could matter, and the line that would settle it."""

    cause: str
    hint: str
    code: str = "ignored-text"


class ProseReader:
    """Adds to a record the tags that its lines mean, and keeps their other words as comments."""

    def __init__(self, record: Record, lines: list[ProseLine], turns: int) -> None:
        self._record = record
        self._turns = turns
        self._bracketed_tags = len(record.tags)
        self._tags = first_by_key(record.tags)
        self._bracketed_keys = set(self._tags)
        self._lines = [(line, self._title_of(line)) for line in lines]
        self._doubts: dict[int, Doubt] = {}  # by the offset of the line
        titles = [(line, title) for line, title in self._lines if title and not self._is_amid(line)]
        # What is stated outright comes first, since it overrules what is only mentioned.
        for line, title in sorted(titles, key=lambda each: each[0].token.kind == "heading"):
            self._add_fields(line, title)
        for line, title in titles:
            self._add_mentions(line, title)
        for each in self._lines:
            self._keep(*each)

    def _title_of(self, line: ProseLine) -> Title | None:
        if line.token.kind == "heading" and "game" not in self._tags:  # a Game tag settles it all
            token = _line_in(line.span.text.lstrip("# "))
            is_title = token.kind == "title" and not read_title(token).keys & RESULT_KEYS
            return read_title(token) if is_title else None
        return read_title(line.token) if line.token.kind == "title" else None

    def _is_amid(self, line: ProseLine) -> bool:
        return 0 < line.turns_before < self._turns

    def _add_fields(self, line: ProseLine, title: Title) -> None:
        record = self._record
        for name, value in title.fields:
            key, tag = tag_key(name), line.span.as_tag(name, value)
            is_title = line.token.kind == "title" and value != "?"
            earlier = self._tags.setdefault(key, tag)
            if earlier is tag:
                record.tags.append(tag)
            elif key in RESULT_KEYS:
                record.claims.append(tag)
            elif key in _SINGLE_KEYS and is_title and not is_same_name(earlier.value, value):
                cause = f"gives {name}, but line {earlier.line} says {quoted(earlier.value)}"
                self._doubts[line.token.start] = Doubt(cause, "keep only the right one")
        if title.opponents and not record.opponents and not self._is_doubted_comment(line, title):
            record.opponents = [line.span._replace(text=name) for name in title.opponents]
        if line.turns_before and not line.follows_result:
            record.claims += (line.span.as_tag("the result", claim) for claim in title.claims)
        if title.heads_game and not line.turns_before:
            record.heading_line = record.heading_line or line.span.line or 0

    def _is_doubted_comment(self, line: ProseLine, title: Title) -> bool:
        """`# Ann v Bob` stays a comment if unknown words may put the two the other way round."""
        if line.token.kind != "heading":
            return False
        prose = " ".join(each.prose for _, each in self._lines[:_MOST_FIELDS] if each)
        return title.speaks_of_player or bool(re.search(name_pattern(title.opponents), prose))

    def _add_mentions(self, line: ProseLine, title: Title) -> None:
        record = self._record
        mentions = [*title.mentions, *self._opener(title)]
        for name, value in mentions:
            key = tag_key(name)
            is_rule = name in ("Game", "Size")
            if key in self._tags or self._tags.get(_OTHER_KEYS.get(key, "")):
                continue
            if is_rule and (line.turns_before or self._contradicts_moves(name, value, title)):
                continue
            self._tags[key] = line.span.as_tag(name, value)
            record.tags.insert(0 if name == "Game" else len(record.tags), self._tags[key])
        if "game" not in self._tags and line.span.text.lower() in vocabulary.OTHER_GAMES:
            record.tags.insert(0, line.span.as_tag("Game", line.span.text))

    def _contradicts_moves(self, name: str, value: str, title: Title) -> bool:
        """`Pente club` does not make `c3+d4` a turn of Pente."""
        is_one_stone_game = name == "Game" and find_game(value).turn_stones == 1
        return is_one_stone_game and bool(title.prose) and opens_with_pair(self._record)

    def _opener(self, title: Title) -> list[Field]:
        """`Ann went first` says who, and so does `Ann started` if Ann plays: `Play started`."""
        if title.opener is None:
            return []
        who, verb = (part.text for part in title.opener.parts)
        is_known = side_named(who) or any(is_same_name(who, name) for name in self._names())
        is_name = verb.lower().endswith(" first") and who.lower() not in _PRONOUNS
        return [("First", who)] if is_known or is_name else []

    def _names(self) -> list[str]:
        record = self._record
        names = [tag.value for tag in record.tags if tag_key(tag.name) in NAME_KEYS]
        return names + [name.text for name in record.opponents]

    def _keep(self, line: ProseLine, title: Title | None) -> None:
        record, text = self._record, line.span.text
        if line.token.kind in ("line_comment", "notes_cell", "remark"):
            return  # the builder has kept it where it stands
        is_used = title and all(self._has_tag(*field) for field in title.fields)
        if title and title.says_only_fields and is_used and line.token.kind == "title":
            return
        if line.last_move and self._is_amid(line):
            line.last_move.comments += (text,)
        elif line.turns_before or line.follows_result:
            record.closing += map(str.rstrip, text.split("\n"))
        else:
            record.heading += filter(None, map(str.strip, text.split("\n")))

    def _has_tag(self, name: str, value: str) -> bool:
        return tag_key(name) in self._tags and self._tags[tag_key(name)].value == value

    # Once the game, the players and the result are known.

    def refuse_what_matters(self) -> None:
        """Gives the record a problem for each line that was not read, and could matter."""
        record = self._record
        if any(problem.code in ("syntax", "unknown-game") for problem in record.problems):
            return
        said = set()
        for line, title in self._lines:
            if title and record.claimed and not record.termination:
                self._add_board_claim(line, title)
            doubt = self._doubts.get(line.token.start) or self._doubt_in(line, title)
            if doubt and (doubt, line.turns_before) not in said:
                said.add((doubt, line.turns_before))  # one problem does for a whole paragraph
                message = f"{quoted(line.span.text)} {doubt.cause}"
                record.problems.append(line.span.problem(doubt.code, message, doubt.hint))
            if len(said) == limits.SYNTAX_PROBLEMS:
                return

    def _add_board_claim(self, line: ProseLine, title: Title) -> None:
        """Beside a result, prose that tells of five in a row or a stalemate is checked too."""
        is_about_end = line.turns_before or re.match(_UNKNOWN_FIELD, line.span.text)
        if is_about_end and re.search(_ON_THE_BOARD, line.span.text):
            endings = vocabulary.meanings_in(vocabulary.ENDINGS, line.span.text)
            self._record.board_claims.append(BoardClaim(line.span, tuple(endings)))

    def _doubt_in(self, line: ProseLine, title: Title | None) -> Doubt | None:
        if title is not None:
            return self._doubt_in_title(line, title)
        if line.token.kind == "diagram" and line.turns_before < self._turns:
            hint = f"say where a game starts in a line such as {_SETTLED_BY['Position']}"
            return Doubt("is part of a diagram, which is not read", hint)
        if line.token.kind == "remark":
            is_last = line.turns_before == self._turns
            return self._as_result() if is_last and not self._record.states_result else None
        if line.token.kind in ("heading", "line_comment", "notes_cell"):
            return self._doubt_in_comment(line)
        return None

    def _doubt_in_title(self, line: ProseLine, title: Title) -> Doubt | None:
        """The four ways in which prose could matter."""
        record = self._record
        if self._is_amid(line) or self._may_be_turn(line, title):
            hint = f"write a turn as {spelling.EXAMPLE_TURNS}; {_IN_BRACES}"
            return Doubt("stands among the turns, but is not one", hint)
        has_tags_below = line.tags_before < self._bracketed_tags
        if not (record.moves or has_tags_below) and re.match(_ONLY_NUMBERS, title.prose):
            return Doubt("may be turns, but is not read", f"write them as {spelling.EXAMPLE_TURNS}")
        if not has_tags_below and (point := re.search(spelling.LIKE_A_POINT, title.prose)):
            hint = f"write turns on lines of their own, as in 1. {point[0]}; {_IN_BRACES}"
            return Doubt(f"names the point {point[0]}, but is not read as turns", hint)
        for name, words in self._rules_named(title):
            if name == "Stalemate" and any(each.span is line.span for each in record.board_claims):
                continue
            hint = f"say it in a line such as {_SETTLED_BY[name]}, or put this in {{braces}}"
            return Doubt(f"speaks of {quoted(words)}, which was not applied", hint)
        is_below = bool(line.turns_before and title.prose)
        names_player = self._names_player(line, title.prose)
        has_score = re.search(spelling.LIKE_A_SCORE, line.span.text) and re.search(
            r"\d", title.prose
        )
        if not record.states_result and (
            is_below
            or names_player
            or title.speaks_of_player
            or has_score
            or re.search(_ENDS, title.prose)
        ):
            return self._as_result()
        if self._may_say_who_began(line, title, names_player):
            hint = f"say who moved first, as in First: {record.players[0] or 'White'}"
            return Doubt("may say who moved first, but is not understood", hint)
        return None

    def _as_result(self) -> Doubt:
        rules = self._record.rules
        winner = self._record.players[0] or (rules.colour(1) if rules else "White")
        hint = f"give the result in a line such as Winner: {winner}, Draw or Unfinished"
        return Doubt("is not understood, and may be the result", f"{hint}; {_IN_BRACES}")

    def _may_be_turn(self, line: ProseLine, title: Title) -> bool:
        """Whether a line beside the moves looks like one of them, mistyped: `Blue: pass`, `k`."""
        moves, text = self._record.moves, line.span.text
        if not moves or line.follows_result or line.token.kind != "title":
            return False
        if line.turns_before:
            return bool(moves[0].label and title.keys & NAME_KEYS and re.match(r"\w+:", text))
        if moves[0].number or (line.span.line or 0) + 1 != moves[0].line:
            return False
        if not moves[0].label:
            return bool(re.fullmatch(r"[a-z]+|\w{1,2}|\w \d\d?", title.prose)) and not title.fields
        who, colon, _ = text.partition(":")
        is_only_name = len(title.keys & NAME_KEYS) == len(self._names()) == 1
        is_player = is_only_name or any(is_same_name(who, name) for name in self._names())
        return bool(colon) and is_player and tag_key(who) != tag_key(moves[0].label.text)

    def _rules_named(self, title: Title) -> list[Field]:
        """Those of a title's games, sizes and rules that were not applied, and no tag settles."""
        rules = self._record.rules
        if rules is None:
            return []
        named = [
            (name, words)
            for name, words in [*title.mentions, *title.rules, *_misspelled_games(title)]
            if name in _SETTLED_BY and name.lower() not in self._stated_keys
        ]
        return [(name, words) for name, words in named if not _is_applied(name, words, rules)]

    @cached_property
    def _stated_keys(self) -> set[str]:
        """Those of the tags and fields, and not of what is only mentioned."""
        keys = self._bracketed_keys.union(*(title.keys for _, title in self._lines if title))
        return keys | {key for key, other in _OTHER_KEYS.items() if other in keys}

    @cached_property
    def _unknown_fields(self) -> list[tuple[ProseLine, tuple[str, ...]]]:
        """In another language, these may name the players, and then the winner again."""
        lines = (line for line, title in self._lines if title and title.prose)
        found = ((line, re.match(_UNKNOWN_FIELD, line.span.text)) for line in lines)
        return [(line, field.groups()) for line, field in found if field][:_MOST_FIELDS]

    def _names_player(self, line: ProseLine, prose: str) -> bool:
        record = self._record
        if not prose:
            return False
        colours = record.rules.colours[: record.rules.players] if record.rules else ()
        words = re.findall(r"(?i:player )?\w+", prose)
        if any((side_named(word) or "") in (*colours, *self._sides_used()) for word in words):
            return True
        names = [*filter(None, record.players)]
        if not names or re.match(_UNKNOWN_FIELD, line.span.text):
            names += (
                word for each, field in self._unknown_fields if each is not line for word in field
            )
        return bool(re.search(name_pattern(names), prose))

    def _sides_used(self) -> list[str]:
        return [tag.name for tag in self._record.name_tags if tag] + ["Player1", "Player2"]

    def _may_say_who_began(self, line: ProseLine, title: Title, names_player: bool) -> bool:
        """Whether the winner's name rests on the order of the names, which this may overturn."""
        record, names = self._record, [*filter(None, self._record.players)]
        if line.turns_before or record.shows_who_began or not (names and record.rules):
            return False
        if record.claimed_at and re.search(name_pattern(names), record.claimed_at.text):
            return False
        opener = title.opener and title.opener.parts[0].text.lower()
        is_about_player = names_player or title.speaks_of_player or opener in _PRONOUNS
        if record.opponents and not self._tags.keys() & NAME_KEYS:
            return is_about_player
        starts = re.search(rf"\b{any_of(vocabulary.STARTS, vocabulary.MOVES_FIRST)}", title.prose)
        return is_about_player and bool(starts) and len(record.rules.colours) == 2

    def _doubt_in_comment(self, line: ProseLine) -> Doubt | None:
        """Not everybody who writes `;` or `#` means a comment."""
        text = line.span.text.lstrip(";# ")
        is_cell = line.token.kind == "notes_cell"
        hint = f"remove the {line.span.text[0]} to have it read; {_IN_BRACES}"
        has_tags_below = line.tags_before < self._bracketed_tags
        if not (is_cell or has_tags_below) and holds_only_turns(text):
            return Doubt("is a comment, so its turns are not read", hint)
        if not self._record.states_result and text and _is_result(_line_in(text)):
            hint = f"write {text} on a line below the moves" if is_cell else hint
            return Doubt("is a comment, so its result is not read", hint)
        return None


def holds_only_turns(text: str) -> bool:
    """Whether a text has a turn, and no words but those that may stand among turns."""
    if not re.search(spelling.POINT, text):
        return False
    words = re.findall(r"\w+", re.sub(rf"{spelling.NUMBER}|{spelling.TURN}", " ", text))
    return all(
        word.isdigit() or side_named(word) or re.fullmatch(spelling.LIKE_A_STONE, word)
        for word in words
    )


def _line_in(text: str) -> Token:
    from stonecli.notation.grammar import line_at  # the fast path seldom needs pyparsing

    return line_at(text, 0) or Token("divider", text, 0)


def _is_result(line: Token) -> bool:
    if line.kind == "title":
        return bool(read_title(line).keys & RESULT_KEYS)
    return any(part.kind in ("result", "claim", "resign") for part in line.parts)


def _misspelled_games(title: Title) -> list[Field]:
    if not 4 < len(title.prose) < 24 or title.mentions:
        return []
    from difflib import get_close_matches

    known = [tag_key(rules.title) for rules in GAMES.values()]
    is_close = get_close_matches(tag_key(title.prose), known, n=1, cutoff=0.8)
    return [("Game", title.prose)] if is_close else []


def _is_applied(name: str, words: str, rules: Rules) -> bool:
    if name == "Game":
        return any(plays_alike(game, rules) for game in games_named(words))
    if name == "Size":
        return words == f"{rules.width}x{rules.height}"
    count = (str(rules.players), vocabulary.COUNTS[rules.players - 1])
    return name == "Players" and words.lower().startswith(count)
