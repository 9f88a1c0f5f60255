"""Seats people and computers at a new game, and checks the names and seats that users give."""

import random
import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from stonecli.engine.levels import PERFECT, STRONGEST
from stonecli.notation.position_tag import options_shown, possible_position
from stonecli.notation.tags import player_name
from stonecli.referee.three_question import MATCH_ID
from stonecli.rules.setups import Setup
from stonecli.rules.variants import DRAGON_STONES, OptionError, Options, Rules, configure
from stonecli.table.session import COMPUTER, Person, Session
from stonecli.table.wording import tidy
from stonecli.words import counted, printable, quoted

DEFAULT_LEVEL = "3"
_DEFAULT_COMPUTER_SEAT = "2"
_DEFAULT_NAMES = ("Player A", "Player B")
_LONGEST_NAME = 60
_SEEDS = 1_000_000


def new_session(
    rules: Rules,
    people: Sequence[Person],
    in_match: bool = False,
    start_position: Setup | None = None,
    seed: int | None = None,
) -> Session:
    if in_match or rules.swap:
        people = with_default_names(people)
    seed = random.randrange(_SEEDS) if seed is None else seed
    return Session(rules, people, 1 if in_match else 0, seed, start_position)


def session_from_options(
    flags: Options,
    names: Sequence[str] = (),
    computer_seats: Sequence[str] = (),
    level: str | None = None,
    seed: int | None = None,
    position: str | None = None,
) -> Session:
    """The game, or the match, that the options of `stones play` describe. Raises OptionError."""
    in_match = flags.game == MATCH_ID
    if in_match:
        flags = flags._replace(game=DRAGON_STONES.id)
    if position is not None:
        shown = options_shown(position, flags)
        # Two players are only the least that a position shows: the names may call for more.
        flags = shown._replace(players=flags.players) if shown.players == 2 else shown
    if level and not computer_seats:
        computer_seats = [_DEFAULT_COMPUTER_SEAT]
    rules, seats = _rules_and_seats(flags, len(names), computer_seats)
    try:
        people = seat_people(rules, names, dict.fromkeys(seats, level or DEFAULT_LEVEL), in_match)
    except ValueError as error:
        raise OptionError("name", str(error)) from None
    try:
        start = None if position is None else possible_position(position, rules)
    except ValueError as error:
        raise OptionError("from", str(error)) from None
    return new_session(rules, people, in_match, start, seed)


def session_like(last: Session) -> Session:
    """Another game for the same players. A person starts, so that the board waits for a click."""
    first = next(at for at, person in enumerate(last.people) if not person.level)
    people = [each._replace(level=each.level and as_second(each.level)) for each in last.people]
    return new_session(last.rules, people[first:] + people[:first], last.in_match)


def as_second(level: str) -> str:
    """The level's true name in any seat but the first, which alone can be perfect."""
    return STRONGEST if level == PERFECT else level


def seat_people(
    rules: Rules, names: Sequence[str], levels: Mapping[int, str], in_match: bool = False
) -> list[Person]:
    """Gives the computer the seats in `levels`, and the names the other seats, in order.

    In a match, a name for every seat also names the characters whose stones the computer moves.
    Raises ValueError if the names will not do.
    """
    unseated = [tidy(name) for name in names]
    check_names(unseated)
    if in_match and len(names) == rules.players:
        return [Person(name, levels.get(seat)) for seat, name in enumerate(unseated, 1)]
    free_seats = rules.players - len(levels)
    if len(names) > free_seats:
        raise ValueError(
            f"there are {counted(len(names), 'name')} for {counted(free_seats, 'seat')}"
        )
    people = []
    for seat in range(1, rules.players + 1):
        if seat in levels:
            name = COMPUTER if len(levels) == 1 else f"{COMPUTER} {seat}"
            people.append(Person(name, levels[seat]))
        else:
            people.append(Person(unseated.pop(0) if unseated else None))
    return people


def among_computers(rules: Rules, seat: int, name: str | None, level: str) -> list[Person]:
    """One person in this seat, and the computer in all the others."""
    others = set(range(1, rules.players + 1)) - {seat}
    people = seat_people(rules, [], dict.fromkeys(others, level))
    people[seat - 1] = Person(None if is_computers_name(name) else name)
    return people


def is_computers_name(name: str | None) -> bool:
    return re.fullmatch(f"(?i){COMPUTER}( [0-9])?", name or "") is not None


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


def _rules_and_seats(
    flags: Options, named_people: int, computer_seats: Sequence[str]
) -> tuple[Rules, set[int]]:
    """The rules, with play's own defaults for what the flags leave open, and the computer's seats.

    Without --players, a game has as many players as the names and the seats call for.
    """
    game = configure(flags)
    most_players = flags.players or len(game.colours)
    try:
        seats = {read_seat(seat, game._replace(players=most_players)) for seat in computer_seats}
    except ValueError as error:
        raise OptionError("computer", str(error)) from None
    called_for = max(2, named_people + len(seats), *seats)
    players = flags.players or min(called_for, most_players)
    only_computers = len(seats) == players  # who could otherwise repeat themselves for ever
    repetition = only_computers if flags.repetition is None else flags.repetition
    opening = flags.opening or "centre"
    return configure(flags._replace(players=players, repetition=repetition, opening=opening)), seats
