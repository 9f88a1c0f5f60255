"""Refuses the text that was not understood, wherever it could matter."""

import re
from difflib import get_close_matches
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import spelling, vocabulary
from stonecli.notation.fields import MOST_FIELDS, Fields, TextLine, keys_for, line_in
from stonecli.notation.names import is_same_name, name_pattern
from stonecli.notation.record import BoardClaim, Record, tag_key
from stonecli.notation.results import winner_of
from stonecli.notation.tags import NAME_KEYS, RESULT_KEYS
from stonecli.notation.titles import Field, Title, games_named, plays_alike, read_title
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of, meaning, side_named
from stonecli.rules.variants import GAMES, Rules
from stonecli.words import quoted

_ENDS = rf"\b{any_of(*vocabulary.RESULT_WORDS)}"
_BYE_OR_END = rf"{_ENDS}|\b{any_of(vocabulary.A_BYE)}"
_STARTS = rf"\b{any_of(vocabulary.STARTS, vocabulary.MOVES_FIRST)}"
_SURELY_STARTS = rf"\b{any_of(vocabulary.STARTS, vocabulary.MOVES_FIRST[1:])}"  # not `first`
_WINS, _FORFEIT = any_of(vocabulary.WINS), rf"\b{any_of(vocabulary.TERMINATIONS['forfeit'])}"
_ONLY_NUMBERS = r"(?:\w++ )?[0-9]{1,2}(?: [0-9]{1,2})++\Z"
_ON_THE_BOARD = rf"\b{any_of(vocabulary.IN_A_ROW, vocabulary.RULES['Stalemate'])}"
_UNKNOWN_FIELD = r"\W*+(\w[\w ]{0,30}?) ?[:：=;\t]\W*+(\w[\w ]{0,40}+)"
_IN_BRACES = "if it is only a remark, put it in {braces}"
_OWN_GAME = f"write a forfeit as two lines, Ana v Ben and then Ben forfeits; {_IN_BRACES}"
_KEEP_ONE = "keep only the right one"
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


class _Doubt(NamedTuple):
    """Why a line could matter, and the line that would settle it."""

    cause: str
    hint: str


def refuse_what_matters(record: Record, fields: Fields) -> None:
    """Adds a problem for each such line, once the game, the players and the result are known."""
    if any(problem.code in ("syntax", "unknown-game") for problem in record.problems):
        return
    doubter, said = _Doubter(record, fields), set()
    for line in fields.lines:
        if line.title and record.claimed and not record.termination:
            _add_board_claim(record, line)
        if (doubt := doubter.doubt_in(line)) and (doubt, line.turns_before) not in said:
            said.add((doubt, line.turns_before))  # one problem does for a whole paragraph
            message = f"{quoted(line.span.text)} {doubt.cause}"
            record.problems.append(line.span.problem("ignored-text", message, doubt.hint))
        if len(said) == limits.SYNTAX_PROBLEMS:
            return


def _add_board_claim(record: Record, line: TextLine) -> None:
    """Beside a result, prose that tells of five in a row or a stalemate is checked too."""
    is_about_end = line.turns_before or re.match(_UNKNOWN_FIELD, line.span.text)
    if is_about_end and re.search(_ON_THE_BOARD, line.span.text):
        endings = vocabulary.meanings_in(vocabulary.ENDINGS, line.span.text)
        record.board_claims.append(BoardClaim(line.span, tuple(endings)))


class _Doubter:
    def __init__(self, record: Record, fields: Fields) -> None:
        self._record = record
        self._fields = fields

    def doubt_in(self, line: TextLine) -> _Doubt | None:
        """Why the line could matter, if it could."""
        if conflict := self._fields.conflicts.get(line.span):
            return _Doubt(conflict, _KEEP_ONE)
        if title := line.title:
            return (
                self._as_turns(line, title)
                or self._as_rule(line, title)
                or self._as_other_players(line, title)
                or self._as_result(line, title)
                or self._as_first_move(line, title)
            )
        match line.token.kind:
            case "diagram" if line.has_turns_below:
                hint = f"say where a game starts in a line such as {_SETTLED_BY['Position']}"
                return _Doubt("is part of a diagram, which is not read", hint)
            case "remark" if not (line.has_turns_below or self._record.states_result):
                return self._unknown_result()
            case "heading" | "line_comment" | "notes_cell":
                return self._in_comment(line)
        return None

    def _as_turns(self, line: TextLine, title: Title) -> _Doubt | None:
        if line.is_amid or self._may_be_turn(line, title):
            hint = f"write a turn as {spelling.EXAMPLE_TURNS}; {_IN_BRACES}"
            return _Doubt("stands among the turns, but is not one", hint)
        if line.has_tags_below:
            return None
        if not self._record.moves and re.match(_ONLY_NUMBERS, title.prose):
            return _Doubt(
                "may be turns, but is not read", f"write them as {spelling.EXAMPLE_TURNS}"
            )
        if point := re.search(spelling.LIKE_A_POINT, title.prose):
            hint = f"write turns on lines of their own, as in 1. {point[0]}; {_IN_BRACES}"
            return _Doubt(f"names the point {point[0]}, but is not read as turns", hint)
        return None

    def _may_be_turn(self, line: TextLine, title: Title) -> bool:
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
        is_only_name = len(title.keys & NAME_KEYS) == len(self._fields.names()) == 1
        is_player = is_only_name or any(is_same_name(who, name) for name in self._fields.names())
        return bool(colon) and is_player and tag_key(who) != tag_key(moves[0].label.text)

    def _as_rule(self, line: TextLine, title: Title) -> _Doubt | None:
        """For a game, a size or a rule that was not applied, and that no tag or field settles."""
        record = self._record
        is_checked = any(claim.span is line.span for claim in record.board_claims)
        for name, words in [*title.mentions, *title.rules, *_misspelled_games(title)]:
            is_open = name in _SETTLED_BY and self._fields.stated_keys.isdisjoint(keys_for(name))
            if not (record.rules and is_open) or (name == "Stalemate" and is_checked):
                continue
            if not _is_applied(name, words, record.rules):
                hint = f"say it in a line such as {_SETTLED_BY[name]}, or put this in {{braces}}"
                return _Doubt(f"speaks of {quoted(words)}, which was not applied", hint)
        return None

    def _as_other_players(self, line: TextLine, title: Title) -> _Doubt | None:
        """For a second pair of names, and any words above a game that inherits its names."""
        record = self._record
        places = [tag.line or 0 for tag in record.name_tags if tag]
        is_inherited = places and max(places) < record.source_line and not record.shows_who_began
        if is_inherited and not line.turns_before and (title.prose or title.opener):
            pair = " v ".join(name or "Ana" for name in record.players)
            hint = f"name this game's players in their order of play, as in {pair}"
            return _Doubt(f"may change the players of line {min(places)}", f"{hint}; {_IN_BRACES}")
        last_claim = record.claims[-1].line if record.claims else None
        if title.names and line.follows_result and (line.span.line or 0) < (last_claim or 0):
            return _Doubt("may start a game with no turns, or repeat this one", _OWN_GAME)
        names = [*filter(None, record.players), *vocabulary.NOBODY]
        people = filterfalse(side_named, title.opponents if any(record.players) else ())
        if all(any(is_same_name(person, name) for name in names) for person in people):
            return None
        is_second = record.opponents and record.opponents[0].line != line.span.line
        is_rival = is_second and not (line.turns_before or self._fields.tags.keys() & NAME_KEYS)
        has_result = re.search(f"{spelling.SCORES}|{_ENDS}|{_FORFEIT}", line.span.text)
        if line.token.kind == "title" and not line.has_tags_below and (is_rival or has_result):
            return _Doubt("names other players than this game's", _OWN_GAME)
        return None

    def _as_result(self, line: TextLine, title: Title) -> _Doubt | None:
        if self._record.states_result:
            return self._as_correction(line)
        if re.search(_SURELY_STARTS, title.prose) and (doubt := self._as_first_move(line, title)):
            return doubt
        is_below = (line.turns_before or self._is_below_names(line)) and title.prose
        has_score = re.search(spelling.LIKE_A_SCORE, line.span.text)
        tells = re.search(_ENDS if self._record.moves else _BYE_OR_END, title.prose) or (
            has_score and re.search(r"\d", title.prose)
        )
        may_be = is_below or tells or self._is_about_player(line, title)
        return self._unknown_result() if may_be else None

    def _is_below_names(self, line: TextLine) -> bool:
        """Where a sheet with no turns says what became of the game."""
        record = self._record
        if record.moves or record.start_position or line.has_tags_below:
            return False
        return any(tag and (tag.line or 0) <= (line.span.line or 0) for tag in record.name_tags)

    def _as_correction(self, line: TextLine) -> _Doubt | None:
        """For `Sorry, Bob won.` beside Ann's win. `Bob won the toss` is harmless."""
        record = self._record
        winner = winner_of(record.claimed)
        names = [name for seat, name in enumerate(record.players, 1) if name and seat != winner]
        says = rf"[,:;.!] ++{name_pattern(names)} {_WINS}(?:[,.!]|\Z| {any_of(vocabulary.VERSUS)})"
        if record.claimed and line.token.kind == "title" and re.search(says, line.span.text):
            return _Doubt(f"disagrees with the result {record.claimed}", _KEEP_ONE)
        return None

    def _unknown_result(self) -> _Doubt:
        rules = self._record.rules
        winner = self._record.players[0] or (rules.colour(1) if rules else "White")
        hint = f"give the result in a line such as Winner: {winner}, Draw or Unfinished"
        return _Doubt("is not understood, and may be the result", f"{hint}; {_IN_BRACES}")

    def _as_first_move(self, line: TextLine, title: Title) -> _Doubt | None:
        """For words that may overturn the order of the names, if the winner's name rests on it."""
        record, names = self._record, [*filter(None, self._record.players)]
        if line.turns_before or record.shows_who_began or not (names and record.rules):
            return None
        names_winner = record.claimed_at and re.search(name_pattern(names), record.claimed_at.text)
        if names_winner and not re.search(_SURELY_STARTS, title.prose):
            return None
        has_pronoun = title.opener and meaning(vocabulary.PRONOUNS, title.opener.parts[0].text)
        has_only_order = record.opponents and not self._fields.tags.keys() & NAME_KEYS
        may_say = has_only_order or (
            len(record.rules.colours) == 2 and re.search(_STARTS, title.prose)
        )
        if not (may_say and (has_pronoun or self._is_about_player(line, title))):
            return None
        hint = f"say who moved first, as in First: {record.players[0] or 'White'}"
        return _Doubt("may say who moved first, but is not understood", hint)

    def _is_about_player(self, line: TextLine, title: Title) -> bool:
        record = self._record
        if title.speaks_of_player or not title.prose:
            return title.speaks_of_player
        sides = ["Player1", "Player2", *(tag.name for tag in record.name_tags if tag)]
        sides += record.rules.colours[: record.rules.players] if record.rules else ()
        if any(side_named(word) in sides for word in re.findall(r"(?i:player )?\w+", title.prose)):
            return True
        names = [*filter(None, record.players)]
        if not names or re.match(_UNKNOWN_FIELD, line.span.text):
            names += (
                text for each, field in self._unknown_fields if each is not line for text in field
            )
        return bool(re.search(name_pattern(names), title.prose))

    @cached_property
    def _unknown_fields(self) -> list[tuple[TextLine, tuple[str, ...]]]:
        """In another language, these may name the players, and then the winner again."""
        lines = (line for line in self._fields.lines if line.title and line.title.prose)
        found = ((line, re.match(_UNKNOWN_FIELD, line.span.text)) for line in lines)
        return [(line, field.groups()) for line, field in found if field][:MOST_FIELDS]

    def _in_comment(self, line: TextLine) -> _Doubt | None:
        """Not everybody who writes `;` or `#` means a comment."""
        text = line.span.text.lstrip(";# ")
        is_cell = line.token.kind == "notes_cell"
        hint = f"remove the {line.span.text[0]} to have it read; {_IN_BRACES}"
        if not (is_cell or line.has_tags_below) and holds_only_turns(text):
            return _Doubt("is a comment, so its turns are not read", hint)
        if not self._record.states_result and text and _is_result(line_in(text)):
            hint = f"write {text} on a line below the moves" if is_cell else hint
            return _Doubt("is a comment, so its result is not read", hint)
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


def _is_result(line: Token) -> bool:
    if line.kind == "title":
        return bool(read_title(line).keys & RESULT_KEYS)
    return any(part.kind in ("result", "claim", "resign") for part in line.parts)


def _misspelled_games(title: Title) -> list[Field]:
    if not 4 < len(title.prose) < 24 or title.mentions:
        return []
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
