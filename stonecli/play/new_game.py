"""Sets up a new game: from the command's options, or after the turns of a replayed record."""

import random
from collections.abc import Mapping, Sequence

from stonecli.play.controller import PlayController
from stonecli.play.people import check_names, read_seat, tidy, with_default_names
from stonecli.play.save_format import apply_turns
from stonecli.play.saving import SaveFile
from stonecli.play.session import Person, Session
from stonecli.referee.three_question import MATCH_ID
from stonecli.rules.turns import Turn
from stonecli.rules.variants import DRAGON_STONES, OptionError, Options, Rules, configure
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
) -> PlayController:
    """Starts the game, or the match, that the options of `stones play` describe.

    Raises OptionError, which names the option at fault.
    """
    in_match = flags.game == MATCH_ID
    if in_match:
        flags = flags._replace(game=DRAGON_STONES.id)
    if level and not computer_seats:
        computer_seats = [_DEFAULT_COMPUTER_SEAT]
    rules, seats = _rules_and_seats(flags, len(names), computer_seats)
    try:
        people = seat_people(rules, names, dict.fromkeys(seats, level or DEFAULT_LEVEL), in_match)
    except ValueError as error:
        raise OptionError("name", str(error)) from None
    if seed is None:
        seed = random.randrange(_SEEDS)
    return PlayController(Session(rules, people, 1 if in_match else 0, seed), SaveFile())


def play_on(rules: Rules, turns: Sequence[Turn], names: Sequence[str | None]) -> PlayController:
    """Starts a game between people after these legal turns. It is saved to a file of its own."""
    people = [Person(name) for name in names[: rules.players]]
    people += [Person()] * (rules.players - len(people))
    session = Session(rules, with_default_names(people) if rules.swap else people)
    apply_turns(session, turns)
    controller = PlayController(session, SaveFile())
    controller.notify(
        f"Playing on after turn {len(turns)}, in a new game. The record is left as it is."
    )
    return controller


def seat_people(
    rules: Rules, names: Sequence[str], levels: Mapping[int, str], in_match: bool = False
) -> list[Person]:
    """Gives the computer the seats in `levels`, and the names the other seats, in order.

    Raises ValueError if the names will not do.
    """
    unseated = [tidy(name) for name in names]
    check_names(unseated)
    free_seats = rules.players - len(levels)
    if len(names) > free_seats:
        raise ValueError(
            f"there are {counted(len(names), 'name')} for {counted(free_seats, 'seat')}"
        )
    people = []
    for seat in range(1, rules.players + 1):
        if seat in levels:
            name = "Computer" if len(levels) == 1 else f"Computer {seat}"
            people.append(Person(name, levels[seat]))
        else:
            people.append(Person(unseated.pop(0) if unseated else None))
    return with_default_names(people) if in_match or rules.swap else people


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
