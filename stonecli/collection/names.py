"""Which of the names in records mean one person: by their spelling, or because the user says so."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from stonecli.notation.tags import player_name
from stonecli.words import printable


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
