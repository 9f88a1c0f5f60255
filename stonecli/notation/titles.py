"""What the phrases of a title or a line of fields say: `Red: Ann`, `Gomoku night, 3 May`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from stonecli.notation import spelling, tags, vocabulary
from stonecli.notation.record import tag_key
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of, meaning, side_named
from stonecli.rules.variants import GAMES, Rules, find_game

Field = tuple[str, str]  # a tag's name and value

_SPACED_NAMES = (
    "[ _-]?".join(re.findall(r"[A-Za-z]+|\d", name))
    for name in sorted(vocabulary.GAME_NAMES, key=len, reverse=True)
)
GAME = rf"(?ai:{'|'.join(_SPACED_NAMES)})(?![A-Za-z0-9])"
_USUAL_SIZES = ("9", "13", "15", "19")


def games_named(text: str) -> list[Rules]:
    return [find_game(name) for name in re.findall(f"(?<![A-Za-z]){GAME}", text)]


def plays_alike(one: Rules, other: Rules) -> bool:
    """Whether two games differ at most in their names and in opening rules that are off."""
    same = {"id": "", "title": "", "has_centre_rule": False, "has_tournament_rule": False}
    return GAMES[one.id]._asdict() | same == GAMES[other.id]._asdict() | same


def players_in(heading: Token) -> list[Token]:
    """Those who head a table's columns. An unknown word before the sides heads their numbers."""
    players = [part for part in heading.parts if part.kind == "player"]
    sides = [each for each in players if any(map(side_named, re.split(r" ?[()]", each.text)))]
    return sides if len(sides) > 1 and sides == players[1:] else players


def is_seated(person: Token) -> bool:
    """Whether a name has a side beside it, as in `Ann (Red)`, or is said to start."""
    return bool(person.texts("side") or person.texts("starts"))


def is_field(field: Token) -> bool:
    """Whether `key: value` is a field. `Game: Ann v Bob` and `First move: K10` are titles."""
    name, value = _name_and_value(field)
    if name is None:
        return len(re.findall(rf"\b{spelling.POINT}\b", value)) < 2
    if name == "Game" and not _is_rule_value(name, value):
        return not (games_named(value) or re.search(rf"\d| {any_of(vocabulary.VERSUS)}", value))
    if name == "Size":
        return _is_rule_value(name, value) or not re.search(spelling.SIZE, value)
    if name == "Score":
        return bool(re.search(spelling.LIKE_A_SCORE, value)) and not re.search("[2-9] ?-", value)
    if name == "First":
        return not re.search(r"\d", value) or bool(side_named(value))
    return name not in ("Players", "Rated", "Opening", "Columns") or _is_rule_value(name, value)


def _name_and_value(field: Token) -> tuple[str | None, str]:
    """The tag that a field means, if any, and its value. A form's empty line has none."""
    key, value = field.parts[0].text, "".join(field.texts("value"))
    name = meaning(vocabulary.FIELDS, key) if re.search(r"[^\W_]|\*", value) else None
    if name == "Tournament" and not _is_rule_value(name, value):
        return "Event", value
    return None if key.lower() == "board" and value.isdigit() else name, value


def _is_rule_value(name: str, value: str) -> bool:
    try:
        tags.RULE_TAGS["tournament" if name == "Rated" else name.lower()].read(value)
    except ValueError:
        return False
    return True


class Title:
    """One line that holds no turns."""

    def __init__(self, line: Token) -> None:
        self.fields: list[Field] = []  # what it states outright
        self.mentions: list[Field] = []  # what it only mentions, and a tag or field overrules
        self.rules: list[Field] = []  # words for a rule, each after the tag that would settle it
        self.opponents: list[str] = []  # `Ann v Bob`
        self.claims: list[str] = []  # which are prose too, since they may be about another game
        self.opener: Token | None = None  # `Ann went first`
        self.speaks_of_player = False  # in unknown words, as `Red: Ann (champion)` does
        self.game_number = 0  # of a heading such as `Game 2`
        self.is_mail_header = False
        self.says_only_fields = bool(line.parts)
        self._words = [] if line.parts else [line.text]
        for phrase in line.parts:
            self._read(phrase)
        self.prose = " ".join(self._words)
        self.keys = {tag_key(name) for name, _ in self.fields}
        self.names = [value for name, value in self.fields if name.lower() in tags.NAME_KEYS]
        self.names += self.opponents

    def _read(self, phrase: Token) -> None:
        self.says_only_fields &= phrase.kind in ("field", "person", "position", "round")
        match phrase.kind:
            case "field":
                self._read_field(phrase)
            case "position":
                self.fields.append(("Position", phrase.parts[0].text))
            case "person":
                self._read_person(phrase)
            case "opponents":
                people = [part for part in phrase.parts if part.kind == "person"]
                self.opponents = self.opponents or [*map(self._read_person, people)]
                self.speaks_of_player |= bool(phrase.texts("more"))
            case "opener":
                self.opener = phrase
            case "switch":
                is_on = phrase.text.lower().endswith(" on")
                self.fields.append(("Stalemate", "on" if is_on else "off"))
            case "game":
                self.mentions.append(("Game", find_game(phrase.text).title))
            case "size":
                self.mentions.append(("Size", "x".join(re.findall(r"\d+", phrase.text))))
            case "date":
                self.mentions.append(("Date", phrase.text))
            case "round":
                self.mentions.append(("Round", re.sub(r"\A\D+", "", phrase.text)))
            case "heading":
                self.game_number = _number_in(phrase.text)
            case "count":
                self.rules.append(("Players", phrase.text))
            case "rule":
                self.rules.append((meaning(vocabulary.RULES, phrase.text) or "Game", phrase.text))
            case "claim":
                self.claims.append(phrase.text)
                self._words.append(phrase.text)
            case "prose":
                self._words.append(phrase.text)

    def _read_field(self, field: Token) -> None:
        name, value = _name_and_value(field)
        key = field.parts[0].text.lower()
        self.is_mail_header |= key in vocabulary.MAIL_HEADERS
        self.says_only_fields &= name is not None or not value.strip("_. ")
        if name in ("Result", "Score"):  # whose scores may stand in two cells
            self.fields.append(("Result", re.sub(r"\A([01½])\W{1,3}([01½])\Z", r"\1-\2", value)))
        elif name:
            self.fields.append((name, value))
        elif key == "board" and value in _USUAL_SIZES:  # or is it a table of the tournament?
            self.rules.append(("Size", field.text))
        if name == "Event":
            self.mentions += (("Game", game.title) for game in games_named(value))

    def _read_person(self, person: Token) -> str:
        """Adds the tags for `Red: Ann` or `Player 1 (Black)`. Returns what to call that player."""
        said = [part.text.strip() for part in person.parts if part.kind in ("side", "name")]
        sides = [*filter(None, map(side_named, said))]
        if len(sides) == 2 and set(sides) <= set(vocabulary.COLOURS):
            # `Red: White` is somebody's name, but `Red;Blue` heads a table that was not understood.
            self.speaks_of_player |= ":" not in person.text
            sides = sides[:1] if ":" in person.text else []
        colour = next((side for side in sides if side in vocabulary.COLOURS), None)
        seat = next((side for side in sides if side in vocabulary.SEATS), None)
        names = (text for text in said if side_named(text) not in sides)
        name = next((name for name in names if re.search(r"[^\W_]", name)), "")
        if name and (side := colour or seat):
            self.fields.append((side, "?" if meaning(vocabulary.PRONOUNS, name) else name))
        if person.texts("starts") or (colour and seat == "Player1"):
            self.fields.append(("First", colour or seat or name))
        self.speaks_of_player |= bool(person.texts("prose") or person.texts("more"))
        self.speaks_of_player |= any(_words_beside_name(name))
        for part in person.parts:
            if part.kind not in ("side", "name", "starts", "more"):
                self._read(part)
        return name or colour or seat or ""


def _number_in(heading: str) -> int:
    in_words = (n for n, word in enumerate(vocabulary.COUNTS, 1) if heading.lower().endswith(word))
    return next(in_words, 0) or int(re.sub("[^0-9]", "", heading)[:9] or 0) or 1


def _words_beside_name(name: str) -> Iterator[str]:
    """In `Ann Lee triumphs`, the last word is hardly a part of the name."""
    first, *others = name.split() or [""]
    for word in others if first[:1].isupper() else ():
        if word.isalpha() and word.islower() and word not in vocabulary.PARTICLES:
            yield word


read_title = lru_cache(maxsize=256)(Title)
