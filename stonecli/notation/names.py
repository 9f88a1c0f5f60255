"""When two texts mean the same player."""

import re

from stonecli.notation import vocabulary
from stonecli.notation.record import tag_key
from stonecli.notation.vocabulary import meaning, side_named


def player_key(player: str) -> str:
    """The same for `Red` and `rot`, or `I` and `me`."""
    return tag_key(side_named(player) or meaning(vocabulary.PRONOUNS, player) or player)


def label_parts(player: str) -> list[str]:
    """`Ann (Red)` has two."""
    return [part.strip() for part in re.split("[(),]", player) if part.strip()]


def is_same_name(said: str, name: str) -> bool:
    """`Ann`, `Lee`, `Ann L.` and `A` are `Ann Lee`. `Ann Lee` is `Ann`, and `Not Ann` is not."""
    words, known = (re.findall(r"\w+", text.casefold()) for text in (said, name))
    if words and {*known, *(word[0] for word in known)}.issuperset(words):
        return True
    is_longer = said.istitle() and bool(known) and words[:1] == known[:1]
    return is_longer and {*words, *(word[0] for word in words)}.issuperset(known)


def name_pattern(names: list[str]) -> str:
    """Matches any word of these names, perhaps with an ending: `Bobs`, `Ольги`."""
    choices = ["(?!)"]
    for word in re.findall(r"[^\W\d_]{2}\w*+", " ".join(names)):
        if not word.isascii():
            choices.append(re.escape(word[:-1] if len(word) > 4 else word))
        elif word.lower() not in (*vocabulary.PARTICLES, "the"):
            choices.append(rf"(?<![a-z]){word}[a-z]{{0,{2 * (len(word) > 2)}}}(?![a-z])")
    return f"(?i:{'|'.join(choices)})"
