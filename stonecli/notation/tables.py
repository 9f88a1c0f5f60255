"""Reads the rows below a table's heading cell by cell, each as its column says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stonecli.notation import grammar, spelling, vocabulary
from stonecli.notation.grammar.rows import rest_of_row
from stonecli.notation.titles import players_in
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import meaning

_BEFORE_TURNS = {"game_cell": -3, "number": -2, "label": -1}


class Columns(NamedTuple):
    """Each column is a key of the vocabulary's COLUMNS, or `seat` with the player who heads it."""

    delimiter: str
    kinds: tuple[tuple[str, str], ...]

    @classmethod
    def below(cls, heading: Token) -> "Columns | None":
        """None if nothing but spaces parts its columns, so that cells cannot be told."""
        delimiter = next((sign for sign in "|\t;," if sign in heading.text), None)
        if delimiter is None:
            return None
        columns = [("", "")] * (heading.text.count(delimiter) + 1)
        players = players_in(heading)
        for part in reversed(heading.parts):  # of `Red move`, the first word counts
            index = heading.text.count(delimiter, 0, part.start - heading.start)
            kind = meaning(vocabulary.COLUMNS, part.text.rstrip("#. ")) or "number"
            columns[index] = ("seat", part.text) if part in players else (kind, "")
        return cls(delimiter, tuple(columns))

    def row_at(self, text: str, at: int) -> Token | None:
        """The row that starts here, or None if the line does not fit the columns."""
        found = grammar.cells(self.delimiter).read(text, at)
        if found is None or any(cell.text.strip() for cell in found.parts[len(self.kinds) :]):
            return None
        words: list[Token] = []
        has_turn = replaces = False
        has_seats = any(player for _, player in self.kinds)
        for (kind, player), cell in zip(self.kinds, map(_unquoted, found.parts), strict=False):
            inside = [] if kind in ("notes", "result", "player", "game") else _words_in(cell)
            turns = [word for word in inside if word.kind == "turn"]
            if turns and kind == "number" and has_seats:  # so the heading is not above its cells
                return None
            replaces |= kind == "replaced" or cell.text.lower() in vocabulary.REPLACES
            if turns and replaces:
                inside = [word._replace(value="replaces") for word in inside]
            if turns:
                words.append(Token("separator", "", cell.start, value="cell"))
            words += _cell_words(kind, player, cell, inside, bool(turns))
            has_turn |= any(turn.text != "0" for turn in turns)
        if not has_seats and self.kinds.count(("player", "")) == 1:  # in columns of any order
            words.sort(key=lambda word: _BEFORE_TURNS.get(word.kind, 0))
        return found._replace(kind="row", parts=tuple(words)) if has_turn else None


def _cell_words(
    kind: str, player: str, cell: Token, inside: list[Token], has_turn: bool
) -> Iterator[Token]:
    if not cell.text:
        yield from [cell._replace(kind="blank")] if kind == "seat" else []
    elif kind in ("game", "result", "notes"):
        yield cell._replace(kind=f"{kind}_cell")
    elif kind == "player":
        yield cell._replace(kind="label")
    elif kind in ("number", "") and re.fullmatch(f"{spelling.COUNT}:?", cell.text):
        yield cell._replace(kind="number")
    elif kind == "replaced" and not has_turn:
        yield cell._replace(kind="notes_cell")  # a count of captures
    elif cell.text.lower() not in (*vocabulary.PLAYS, *vocabulary.REPLACES):
        if kind == "seat" and any(word.kind in ("turn", "resign") for word in inside):
            yield cell._replace(kind="label", value=player)
        yield from inside


def _unquoted(cell: Token) -> Token:
    text = cell.text.rstrip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        return Token(cell.kind, text[1:-1], cell.start + 1)
    return cell._replace(text=text)


def _words_in(cell: Token) -> list[Token]:
    found = rest_of_row.read(cell.text, 0)
    if cell.text[found.end if found else 0 :].strip(" *`"):
        return [cell._replace(kind="mistake", value="WORD is more than a turn")]
    return [word._replace(start=cell.start + word.start) for word in found.parts] if found else []
