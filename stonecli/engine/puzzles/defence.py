"""The computer's side of a puzzle. No function here changes the game that it is given."""

from itertools import islice
from threading import Event
from typing import NamedTuple

from stonecli.engine.player import COMPILED
from stonecli.engine.search.evasions import evasions
from stonecli.engine.search.exact import ExactSearch
from stonecli.engine.search.root import UNLIMITED, turn_of
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn

MOST_SECONDS = 8.0 if COMPILED else 30.0
EXACT_SHARE = 0.8  # of that time. The rest is for making do with the engine's own proof
COUNTERATTACK_NODES, COUNTERATTACK_TURNS = 5_000, 4
LONGEST_REFUTATION = 5  # turns, of both players


class Defence(NamedTuple):
    """The answer to a solver's turn. Its `line` begins with the defender's turn."""

    loses: bool  # the solver's turn still wins in time
    line: tuple[Turn, ...]  # the longest defence alone if so, and otherwise the refutation
    wins: bool = False  # the defender has a proved win, which is the line
    certain: bool = True  # False if no win was found, but the search could not finish


def defend(game: Game, turns_left: int, stop: Event | None = None) -> Defence:
    """Judges the turn just played by a solver who has so many more, and replies to it.

    Once `stop` is set the reply may be any legal one. Raises ValueError if the game is over.
    """
    if game.outcome:
        raise ValueError("the game is over")
    search = ExactSearch(game, MOST_SECONDS, stop)
    if proof := search.find_win(COUNTERATTACK_NODES, COUNTERATTACK_TURNS):
        line = _proved_line(search, proof.turns) or (turn_of(proof.move),)
        return Defence(loses=False, line=line, wins=True)
    natural = search.natural_move()
    if move := search.holding_move(turns_left, natural):
        if search.stopped:
            return Defence(loses=False, line=(turn_of(move),), certain=False)
        return Defence(loses=False, line=_refutation(search, move, turns_left))
    move, _ = search.longest_defence(turns_left)
    return Defence(loses=True, line=(turn_of(move),))


def winning_line(game: Game, turns_left: int, stop: Event | None = None) -> tuple[Turn, ...]:
    """The mover's quickest win within so many turns, against the longest defence, or else ()."""
    if game.outcome:
        return ()
    return _proved_line(ExactSearch(game, MOST_SECONDS, stop), turns_left)


def _proved_line(search: ExactSearch, turns: int) -> tuple[Turn, ...]:
    line = search.until(EXACT_SHARE).quickest_line(turns)
    if search.stopped:
        proof = search.until(1).find_win(UNLIMITED, turns)
        line = search.proved_line(proof) if proof else line[:1]
    return tuple(map(turn_of, line))


def _refutation(search: ExactSearch, defence: int, turns_left: int) -> tuple[Turn, ...]:
    """The defence, and what follows for as long as the solver has only one way not to lose.

    The search is left at the end of that line, and so is of no further use.
    """
    position, line = search.position, [defence]
    while turns_left > 0 and len(line) < LONGEST_REFUTATION:
        position.make(line[-1])
        if position.is_over() or not position.threatened():
            break
        replies = list(islice(evasions(position, search.moves()), 2))
        if len(replies) != 1:
            break
        position.make(replies[0])
        turns_left -= 1
        if position.is_over():
            break
        defence = search.holding_move(turns_left, search.natural_move())
        if search.stopped:
            break
        line += [replies[0], defence]
    return tuple(map(turn_of, line))
