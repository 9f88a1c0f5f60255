"""Looks for one small change that would mend a game with an illegal turn. It is only ever a hint.

A change fits if the whole game is then legal and agrees with its result. The best are those with
which the board decides the game, then those that leave the move numbers in step, then those of the
kind that least easily fits by chance. They are offered only if they show where the slip is.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import combinations, islice, pairwise, product
from typing import NamedTuple

from stonecli.notation.record import Record
from stonecli.problems import Problem
from stonecli.referee.trials import Trials
from stonecli.referee.verdict import Verdict
from stonecli.rules import codes
from stonecli.rules.packed import pack, pack_turn, unpack_turn
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules

# These bound the search.
_LONGEST_GAME = 1_000  # in turns
_LOOK_BACK = 60  # turns before the refused one; the turn that it collides with is always tried
_MOST_PAIRS = 1_000  # tried as a missing turn, which is every pair on the Five Stones board

_MOST_TURNS_NAMED = 2
_MISSING, _MISTYPED = -1, 0  # as a surplus of turns; a greater one is of turns written twice

_pack_turn = lru_cache(maxsize=4096)(pack_turn)

Choices = tuple[int, ...]  # packed turns


class Repair(NamedTuple):
    """Any of the `choices` fits as the turn with index `at`, once `surplus` turns are dropped."""

    at: int
    choices: list[int]
    surplus: int


def repair_hint(verdict: Verdict, problem: Problem) -> str | None:
    """The hint that offers a repair, if the problem is an illegal turn and one stands out."""
    record, rules = verdict.record, verdict.record.rules
    if not (rules and problem.turn and problem.code in codes.REFUSAL_NAMES):
        return None
    if record.problems or len(record.moves) > _LONGEST_GAME:
        return None
    best, decides = RepairSearch(record, rules, problem.turn - 1, verdict.fault).best()
    if not _is_worth_offering(best, decides):
        return None
    if best[0].surplus == _MISSING:
        change = _missing_phrase(record, rules, best)
    else:
        change = ", or ".join(_phrase(record, rules, repair) for repair in reversed(best))
    ending = " and ends as claimed" if record.claimed else " and is decided by its last turn"
    return f"{change}, the whole game is legal{ending if decides else ''}"


class RepairSearch:
    """The changes to one record, whose turn with the index `refused` is illegal at `fault`."""

    def __init__(self, record: Record, rules: Rules, refused: int, fault: Point | None) -> None:
        self._record = record
        self._rules = rules
        self._refused = refused
        self._turns = [_pack_turn(move.turn) for move in record.moves]
        start = record.start_position
        self._trials = Trials(rules, start, self._turns, record.claimed)
        self._round_turns = len(start.order_of_play()) if start else rules.players
        self._numbered = [
            (index, move.number.value)
            for index, move in enumerate(record.moves)
            if move.number and not move.number.continues and (index or record.first_player == 1)
        ]
        self._miscounted, self._surplus = self._first_miscount()
        recent = max(refused - _LOOK_BACK, 0)
        collided = [at for at in range(recent) if fault in record.moves[at].turn.points][-1:]
        self._suspects = [*collided, *range(recent, refused + 1)]

    def best(self) -> tuple[list[Repair], bool]:
        """The best repairs, in the order of their turns, and whether the board then decides."""
        if self._trials.go_to(self._refused + 1):  # it was not the board that refused the turn
            return [], False
        undecided: list[Repair] = []
        for surplus, choices_at, places in self._attempts():
            deciding, others = [], []
            for at in places:
                if choices := choices_at(at):
                    ending, open_ended = self._trials.fitting(at, choices, at + 1 + surplus)
                    if ending:
                        deciding.append(Repair(at, ending, surplus))
                    if open_ended:
                        others.append(Repair(at, open_ended, surplus))
            if others and self._record.termination:  # which says that the game stopped early
                return others, False
            if deciding:
                return deciding, True
            undecided = undecided or others
        return undecided, False

    def _attempts(self) -> Iterator[tuple[int, Callable[[int], Choices], list[int]]]:
        """Each kind of change, the best first: its surplus, its choices, and where to try it."""
        rules, turns = self._rules, self._turns
        kinds: list[tuple[int, Callable[[int], Choices]]] = [
            (length, partial(self._if_doubled, length)) for length in (1, self._round_turns)
        ]
        if rules.replacing:
            kinds.append((_MISTYPED, lambda at: _with_other_sign(turns[at])))
        kinds.append((_MISTYPED, lambda at: _with_neighbouring_point(turns[at])))
        kinds.append((_MISSING, self._if_missing))
        for wanted in (True, False):
            for surplus, choices_at in kinds:
                in_step = self._leaves_numbers_in_step(surplus)
                yield (
                    surplus,
                    choices_at,
                    [at for at in self._suspects if (at in in_step) == wanted],
                )

    def _if_doubled(self, length: int, at: int) -> Choices:
        """This turn, if so many turns from it on are then written again."""
        turns, again = self._turns, at + length
        return (turns[at],) if turns[at:again] == turns[again : again + length] else ()

    def _if_missing(self, at: int) -> Choices:
        """What may be missing before this turn. Many are tried only where there is a reason."""
        numbers_say_so = self._surplus == _MISSING and at in self._miscounted
        if not (numbers_say_so or (self._rules.replacing and at == self._refused)):
            return self._stand_in
        if self._rules.turn_stones == 2:
            return _two_stone_turns(self._rules)
        # A stone that took part in a line or a capture stood next to another.
        stones = [*self._turns, *(_pack_turn(Turn((point,))) for point in _set_up(self._record))]
        return (*self._stand_in, *set().union(*map(_with_neighbouring_point, stones)))

    @cached_property
    def _stand_in(self) -> Choices:
        return _idle_turn(self._record, self._rules)

    def _first_miscount(self) -> tuple[range, int]:
        """The first turns that are not as many as the numbers round them say, and their surplus."""
        miscounts = self._miscounts(self._round_turns)
        if miscounts:  # perhaps every turn is numbered, and not every round
            miscounts = min(miscounts, self._miscounts(1), key=len)
        if miscounts and miscounts[0][0].start <= self._refused:
            return miscounts[0]
        return range(0), 0

    def _miscounts(self, turns_a_number: int) -> list[tuple[range, int]]:
        return [
            (range(start, end + 1), surplus)
            for (start, number), (end, next_number) in pairwise(self._numbered)
            if (surplus := end - start - turns_a_number * (next_number - number))
        ]

    def _leaves_numbers_in_step(self, surplus: int) -> range:
        """Where a change with this surplus agrees with the move numbers."""
        if self._surplus:
            return self._miscounted if surplus == self._surplus else range(0)
        last_numbered = self._numbered[-1][0] if surplus and self._numbered else 0
        return range(last_numbered, len(self._turns))


@lru_cache(maxsize=4096)
def _with_neighbouring_point(turn: int) -> Choices:
    """The turns that differ from this one by one step of one stone."""
    points, replaces = unpack_turn(turn)
    moved = (
        (*points[:which], Point(column + across, row + up), *points[which + 1 :])
        for which, (column, row) in enumerate(points)
        for across, up in product((-1, 0, 1), repeat=2)
        if across or up
    )
    return tuple(pack_turn(Turn(stones, replaces)) for stones in moved)


def _with_other_sign(turn: int) -> Choices:
    """The turn with its `x` put in or taken out."""
    points, replaces = unpack_turn(turn)
    return (pack_turn(Turn(points, not replaces)),)


@lru_cache(maxsize=16)
def _two_stone_turns(rules: Rules) -> Choices:
    cells = [point.cell for point in rules.points()]
    turns = [pack(codes.PLACE, *pair) for pair in islice(combinations(cells, 2), _MOST_PAIRS)]
    if rules.replacing:
        turns += (pack(codes.REPLACE, cell, codes.NO_CELL) for cell in cells)
    return tuple(turns)


def _set_up(record: Record) -> set[Point]:
    """The points that hold a stone before the first turn."""
    return set(record.start_position.owners()) if record.start_position else set()


def _idle_turn(record: Record, rules: Rules) -> Choices:
    """A turn on corners that the record never names, to stand for a missing one that did little."""
    named = {point for move in record.moves for point in move.turn.points} | _set_up(record)
    corners = product((0, rules.width - 1), (0, rules.height - 1))
    free = [Point(*corner) for corner in corners if corner not in named][: rules.turn_stones]
    return (_pack_turn(Turn(tuple(free))),) if len(free) == rules.turn_stones else ()


def _is_worth_offering(best: list[Repair], decides: bool) -> bool:
    """Whether the repairs show where the slip is. An undecided game lets far more of them fit."""
    if not best:
        return False
    if best[0].surplus == _MISSING:  # its places are told as one stretch
        return decides or best[-1].at - best[0].at <= _MOST_TURNS_NAMED
    if decides:
        return len(best) <= _MOST_TURNS_NAMED
    return len(best) == len(best[0].choices) == 1


def _phrase(record: Record, rules: Rules, repair: Repair) -> str:
    if repair.surplus:
        copy = _turn_at(record, repair.at + repair.surplus)
        what = copy if repair.surplus == 1 else f"the round that starts at {copy}"
        return f"without {what}, which repeats the one before"
    *others, last = (rules.spell(unpack_turn(choice)) for choice in repair.choices)
    choices = f"{', '.join(others)} or {last}" if others else last
    written = rules.spell(record.moves[repair.at].turn)
    return f"with {choices} for {written} at {_turn_at(record, repair.at)}"


def _missing_phrase(record: Record, rules: Rules, best: list[Repair]) -> str:
    first, last = best[0], best[-1]
    place = _turn_at(record, first.at)
    if first is not last:
        return f"with a missing turn put in, as early as {place} or as late as turn {last.at + 1}"
    is_known = len(first.choices) == 1 and first.choices[0] not in _idle_turn(record, rules)
    turn = rules.spell(unpack_turn(first.choices[0])) if is_known else "a missing turn"
    return f"with {turn} put in before {place}"


def _turn_at(record: Record, index: int) -> str:
    line = record.moves[index].line
    return f"turn {index + 1} (line {line})" if line else f"turn {index + 1}"
