"""Who sits where at a new table."""

from collections.abc import Mapping, Sequence
from unicodedata import normalize

from stonecli.notation.tags import player_name
from stonecli.play.session import Person
from stonecli.rules.variants import Rules
from stonecli.words import counted, printable, quoted

LONGEST_NAME = 60


def tidy(text: str) -> str:
    """Typed text as it is kept: on one line, and harmless to a terminal."""
    return printable(" ".join(text.split()))


def read_seat(text: str, rules: Rules) -> int:
    """The seat that a number or a colour names, or ValueError."""
    colours = [colour.lower() for colour in rules.colours[: rules.players]]
    for seat, colour in enumerate(colours, 1):
        if text.strip().lower() in (str(seat), colour):
            return seat
    seats = f"1 to {rules.players}, or {', '.join(colours)}"
    raise ValueError(f"{quoted(printable(text))} is not a seat; the seats are {seats}")


def check_names(names: Sequence[str]) -> None:
    if not all(player_name(name) and len(name) <= LONGEST_NAME for name in names):
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if len({normalize("NFC", name).casefold() for name in names}) < len(names):
        raise ValueError("two players cannot have the same name")


def seat_people(
    rules: Rules, names: Sequence[str], levels: Mapping[int, str], match: bool = False
) -> list[Person]:
    """`levels` has the computer's seats, and the names fill the others in order. ValueError."""
    waiting = [tidy(name) for name in names]
    check_names(waiting)
    if len(waiting) > (free := rules.players - len(levels)):
        raise ValueError(f"there are {counted(len(waiting), 'name')} for {counted(free, 'seat')}")
    people = []
    for seat in range(1, rules.players + 1):
        if seat in levels:
            people.append(
                Person("Computer" if len(levels) == 1 else f"Computer {seat}", levels[seat])
            )
        else:
            people.append(Person(waiting.pop(0) if waiting else None))
    return told_apart(people) if match or rules.swap else people


def told_apart(people: Sequence[Person]) -> list[Person]:
    """Where people change colours, each needs a name to be known by."""
    taken = {(person.name or "").casefold() for person in people}
    spare = (name for name in ("Player A", "Player B") if name.casefold() not in taken)
    return [person if person.name else person._replace(name=next(spare)) for person in people]
