"""Checks the names and seats that users give, on the command line or during play."""

from collections.abc import Sequence
from unicodedata import normalize

from stonecli.notation.tags import player_name
from stonecli.play.session import Person
from stonecli.rules.variants import Rules
from stonecli.words import printable, quoted

_LONGEST_NAME = 60
_DEFAULT_NAMES = ("Player A", "Player B")


def read_seat(text: str, rules: Rules) -> int:
    """The seat that a number or a colour names. Raises ValueError if it names none."""
    colours = [colour.lower() for colour in rules.colours[: rules.players]]
    for seat, colour in enumerate(colours, 1):
        if text.strip().lower() in (str(seat), colour):
            return seat
    seats = f"1 to {rules.players}, or {', '.join(colours)}"
    raise ValueError(f"{quoted(printable(text))} is not a seat; the seats are {seats}")


def check_names(names: Sequence[str]) -> None:
    """Raises ValueError unless these names can stand together in one record."""
    if not all(player_name(name) and len(name) <= _LONGEST_NAME for name in names):
        raise ValueError(f"a name has 1 to {_LONGEST_NAME} characters")
    if len({normalize("NFC", name).casefold() for name in names}) < len(names):
        raise ValueError("two players cannot have the same name")


def with_default_names(people: Sequence[Person]) -> list[Person]:
    """Names whichever of two people has no name, for games in which they may change colours."""
    taken = {person.name.casefold() for person in people if person.name}
    spare = (name for name in _DEFAULT_NAMES if name.casefold() not in taken)
    return [person if person.name else person._replace(name=next(spare)) for person in people]
