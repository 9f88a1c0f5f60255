"""Which of the names in records mean one person: surely, probably, or because the user says so."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from unicodedata import normalize

from stonecli.notation.tags import player_name
from stonecli.words import printable

Pair = tuple[str, str]
Words = dict[str, list[str]]  # of each name

_MOST_ALIKE = 4  # names that are kept under one key
_LONGEST = 60  # anything longer is no person's name
# In a short name, one letter is likely to be all that tells two people apart.
_SHORTEST_TO_LOSE_A_LETTER = 6
_SHORTEST_TO_CHANGE_A_LETTER = 9
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_WITHOUT_STROKES = str.maketrans("øłđı", "oldi")


def folded(name: str) -> str:
    """A name in the one form that its spellings share, whatever their case, spacing or Unicode."""
    return " ".join(normalize("NFC", name).casefold().split())


def read_alias(text: str) -> tuple[str, str]:
    """The two names in `Lee, Ann=Ann Lee`. Its ValueError says what was expected."""
    names = [player_name(side.replace(r"\=", "=")) for side in re.split(r"(?<!\\)=", text)]
    if len(names) != 2 or not names[0] or not names[1]:
        raise ValueError(r'two names with one = between, as in "Lee, Ann=Ann Lee" (\= in a name)')
    return names[0], names[1]


def alias_text(other: str, usual: str) -> str:
    """What `read_alias` reads as these two names."""
    other, usual = (printable(name).replace("=", r"\=") for name in (other, usual))
    return f"{other} ={usual}" if other.endswith("\\") else f"{other}={usual}"


def _alias_key(name: str) -> str:
    """A control character is typed as the escape that the reports show for it."""
    return folded(printable(name))


class Aliases:
    """The people whom some --alias texts make. `A=B` with `B=C` makes one, who is shown as C."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.pairs = [read_alias(text) for text in texts]
        self._spellings: dict[str, list[str]] = {}  # by any one of them; the usual one is first
        for other, usual in self.pairs:
            others, usuals = self.spellings(other), self.spellings(usual)
            joined = usuals if others is usuals else usuals + others
            self._spellings.update(dict.fromkeys(map(_alias_key, joined), joined))

    def spellings(self, name: str) -> list[str]:
        """All the names of the person who has this one."""
        return self._spellings.get(_alias_key(name), [name]) if self.pairs else [name]

    def usual_name(self, written: str) -> str | None:
        """The name to show for a tag's value, or None if that is blank."""
        name = player_name(written)
        return name and self.spellings(name)[0]

    def person(self, written: str) -> str:
        """The key that all of one person's names share. It is empty for a blank name."""
        return folded(self.usual_name(written) or "")

    def unused(self, written: Iterable[str]) -> list[str]:
        """The aliases whose first name is neither among these nor the second of an alias."""
        if not self.pairs:
            return []
        known = {_alias_key(player_name(name) or "") for name in written}
        known.update(_alias_key(usual) for _, usual in self.pairs)
        return [other for other, _ in self.pairs if _alias_key(other) not in known]


def similar_pairs(names: Iterable[str]) -> set[Pair]:
    """The pairs among these folded names that look like one name, each in sorted order.

    Each name looks up a few keys in tables of the rest, so the time grows only with their number.
    """
    words = {name: _words(name) for name in sorted(names) if len(name) <= _LONGEST}
    words = {name: its for name, its in words.items() if its}
    pairs = chain(_respelled(words), _abbreviated(words), _mistyped(words))
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def has_initial(name: str) -> bool:
    return any(map(_is_initial, _words(name)))


def _words(name: str) -> list[str]:
    """The words without accents or punctuation. Those of `lee, ann` are `ann` and `lee`."""
    if not name.isascii() or "'" in name:
        name = _ACCENTS.sub("", normalize("NFKD", name)).translate(_WITHOUT_STROKES)
    surname, _, rest = name.partition(",")
    return re.sub(r"[-.,_()]", " ", f"{rest} {surname}").split()


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.islower()


def _index(keyed: Iterable[Pair]) -> dict[str, list[str]]:
    """The first few names that have each key."""
    index: dict[str, list[str]] = {}
    for key, name in keyed:
        names = index.setdefault(key, [])
        if len(names) < _MOST_ALIKE:
            names.append(name)
    return index


def _sharing_a_key(keyed: Iterable[Pair]) -> Iterator[Pair]:
    """Each name with the first that has its key."""
    firsts: dict[str, str] = {}
    for key, name in keyed:
        if (first := firsts.setdefault(key, name)) != name:
            yield first, name


def _respelled(words: Words) -> Iterator[Pair]:
    """`Ann Lee` and `Lee, Ánn`, `Lee Ann` or `AnnLee`."""
    yield from _sharing_a_key((" ".join(sorted(its)), name) for name, its in words.items())
    yield from _sharing_a_key(("".join(its), name) for name, its in words.items())


def _abbreviated(words: Words) -> Iterator[Pair]:
    """`Ann Lee` and `A. Lee`, `Ann L.` or `Ann B. Lee`."""
    index = _index((key, name) for name, its in words.items() for key in _short_forms(its))
    for name, its in words.items():
        for fuller in index.get(" ".join(sorted(its)), ()):
            yield name, fuller


def _short_forms(words: list[str]) -> Iterator[str]:
    """The sorted words with all but one as initials, and without the middle ones."""
    if len(words) < 2 or not all(word.isalpha() for word in words):
        return
    initials = [word[0] for word in words]
    for place in (0, len(words) - 1):
        short = [*initials[:place], words[place], *initials[place + 1 :]]
        if short != words and not _is_initial(words[place]):
            yield " ".join(sorted(short))
    if len(words) > 2:
        yield " ".join(sorted((words[0], words[-1])))


def _mistyped(words: Words) -> Iterator[Pair]:
    """`Ann Lee` and `Ann Le` or `Ann Ele`; `Peter Smith` and `Peter Smyth`.

    Digits, initials and a word's first letter are taken as meant: `Jan Smith` is not `Dan Smith`.
    """
    texts = {" ".join(its): name for name, its in words.items()}
    by_place: dict[int, list[str]] = {}  # the texts in which a letter there may be wrong
    for text, name in texts.items():
        if len(text) < _SHORTEST_TO_LOSE_A_LETTER:
            continue
        for place in range(1, len(text)):
            if not text[place - 1 : place + 1].isalpha():
                continue
            before, after = text[: place - 1], text[place + 1 :]
            for slip in (text[place - 1], text[place] + text[place - 1]):
                if other := texts.get(before + slip + after):
                    yield name, other
            if len(text) >= _SHORTEST_TO_CHANGE_A_LETTER:
                by_place.setdefault(place, []).append(text)
    for place, these in by_place.items():
        yield from _sharing_a_key((text[:place] + text[place + 1 :], texts[text]) for text in these)
