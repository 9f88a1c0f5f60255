"""Sets up a new game: from the command's options, or after the turns of a replayed record."""

import random
import re
from collections.abc import Mapping, Sequence

from stonecli.notation.position_tag import options_shown, possible_position
from stonecli.notation.record import Move
from stonecli.play.controller import PlayController
from stonecli.play.people import check_names, read_seat, with_default_names
from stonecli.play.save_format import apply_moves
from stonecli.play.session import Person, Session
from stonecli.referee.three_question import MATCH_ID
from stonecli.rules.game import Game
from stonecli.rules.setups import Setup
from stonecli.rules.variants import DRAGON_STONES, OptionError, Options, Rules, configure
from stonecli.saving.files import SaveFile
from stonecli.saving.seats import COMPUTER
from stonecli.terminal.turn_entry import tidy
from stonecli.words import counted

DEFAULT_LEVEL = "3"
_DEFAULT_COMPUTER_SEAT = "2"
_SEEDS = 1_000_000


def new_game(
    flags: Options,
    names: Sequence[str] = (),
    computer_seats: Sequence[str] = (),
    level: str | None = None,
    seed: int | None = None,
    position: str | None = None,
) -> PlayController:
    """Starts the game, or the match, that the options of `stones play` describe.

    Raises OptionError, which names the option at fault.
    """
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
    return start_game(rules, people, in_match, start, seed)


def start_game(
    rules: Rules,
    people: Sequence[Person],
    in_match: bool = False,
    start_position: Setup | None = None,
    seed: int | None = None,
    moves: Sequence[Move] = (),
) -> PlayController:
    """Starts a game after some legal `moves`. It is saved to a file of its own."""
    if in_match or rules.swap:
        people = with_default_names(people)
    if seed is None:
        seed = random.randrange(_SEEDS)
    session = Session(rules, people, 1 if in_match else 0, seed, start_position)
    apply_moves(session, moves)
    return PlayController(session, SaveFile())


def play_on(
    game: Game, names: Sequence[str | None], levels: Sequence[str | None], against_computer: bool
) -> PlayController:
    """Starts a new game where another stands, with the `names` and `levels` of its seats.

    `against_computer` gives the person the seat that is to move, and the computer all the others.
    """
    people = [
        Person(name, level or (DEFAULT_LEVEL if _is_computers_name(name) else None))
        for name, level in zip(names, levels, strict=True)
    ]
    if against_computer:
        mover = people[game.to_move - 1]
        level = next((person.level for person in people if person.level), DEFAULT_LEVEL)
        people = among_computers(
            game.rules, game.to_move, None if mover.level else mover.name, level
        )
    moves = [Move(played.turn) for played in game.history]
    controller = start_game(game.rules, people, start_position=game.start_position, moves=moves)
    controller.notify(
        f"Playing on after turn {len(moves)}, in a new game. The record is left as it is."
    )
    return controller


def among_computers(rules: Rules, seat: int, name: str | None, level: str) -> list[Person]:
    """One person in this seat, and the computer in all the others."""
    others = set(range(1, rules.players + 1)) - {seat}
    people = seat_people(rules, [], dict.fromkeys(others, level))
    people[seat - 1] = Person(name)
    return people


def _is_computers_name(name: str | None) -> bool:
    return re.fullmatch(f"{COMPUTER}( [0-9])?", name or "") is not None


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
