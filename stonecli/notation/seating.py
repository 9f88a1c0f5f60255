# cython: boundscheck=True, wraparound=True
"""Works out who sits where: the players' names, which colour starts, and whom a label means.

It is compiled.
"""

import re
from collections.abc import Sequence

from stonecli.notation import phrases, spelling, tags
from stonecli.notation.record import NOBODY, Record, Tag, tag_key
from stonecli.notation.tags import TagsByKey
from stonecli.rules.variants import GAMES, Rules
from stonecli.words import quoted

_BLACK_AND_WHITE = GAMES["pente"].colours
_SEAT_KEYS = frozenset(key for key in tags.NAME_KEYS if key.startswith("player"))


def first_colour(record: Record, by_key: TagsByKey, game: Rules) -> str | None:
    """Black or White, if the record shows which of them moved first."""
    # The labels of a game that starts from a position begin with whoever is to move in it.
    for order in _orders(record, by_key, tags.POSITION_KEY not in by_key):
        for index, label in enumerate(order[:2]):
            if colour := _black_or_white(label.value, order, by_key):
                return _other(colour) if index else colour
    named = _colours_named(by_key) if game.first_as_named else []
    if named and named[0].name.title() in _BLACK_AND_WHITE:
        return named[0].name.title()
    return None


def _other(colour: str) -> str:
    return _BLACK_AND_WHITE[1 - _BLACK_AND_WHITE.index(colour)]


def _black_or_white(label: str, order: list[Tag], by_key: TagsByKey) -> str | None:
    for colour in _BLACK_AND_WHITE:
        if colour.lower() in _words(label):
            return colour
    for colour in _BLACK_AND_WHITE:
        if (tag := by_key.get(colour.lower())) and _is_same_name(label, tag.value):
            return colour
    initials = {colour[0].lower(): colour for colour in _BLACK_AND_WHITE}
    are_initials = all(tag_key(tag.value) in initials for tag in order)
    return initials[tag_key(label)] if are_initials else None


def _colours_named(by_key: TagsByKey) -> list[Tag]:
    """The tags that name players by colour, in the order written. Empty if seats are named too."""
    if not _SEAT_KEYS.isdisjoint(by_key):
        return []
    return [tag._replace(name=key) for key, tag in by_key.items() if key in tags.NAME_KEYS]


def _orders(record: Record, by_key: TagsByKey, with_labels: bool) -> list[list[Tag]]:
    """Each list of the first few players that the record gives, in their order of play."""
    first = by_key.get("first")
    said = [[first]] if first and tags.player_name(first.value) else []
    labels = first_labels(record) if with_labels else []
    return [order for order in [*record.orders, labels, *said] if order]


def first_labels(record: Record) -> list[Tag]:
    """The labels of the first round: from the first move's, until one comes again."""
    labels: dict[str, Tag] = {}
    previous = None
    for move in record.moves if record.moves and record.moves[0].label else ():
        if move.label and (key := tag_key(move.label.value)) != previous:
            if key in labels:
                break
            labels[key], previous = move.label, key
    return list(labels.values())


def is_side(player: str) -> bool:
    """Whether these words are a colour or a seat, and so nobody's name."""
    return player.title() in phrases.COLOURS or bool(re.fullmatch(phrases.SIDE, player))


class Seating:
    """The players of one record, and every word by which it knows them."""

    def __init__(self, record: Record, by_key: TagsByKey, rules: Rules) -> None:
        self._record = record
        self._by_key = by_key
        if len(rules.colours) > 2 and first_colour(record, by_key, rules) == "Black":
            # Five Stones played with Go stones. Otherwise White would stand for its Red.
            rules = rules._replace(colours=(*_BLACK_AND_WHITE[::-1], *rules.colours[2:]))
        self._rules = rules
        self._seats = range(1, rules.players + 1)
        self._sides: dict[str, int] = {}  # by the key of a colour, a seat or an initial
        record.name_tags = [
            tags.first_of(by_key, tags.name_keys(seat, rules)) for seat in self._seats
        ]
        self._read_names()

    def _read_names(self) -> None:
        name_tags = self._record.name_tags
        names = [tags.player_name(tag.value) if tag else None for tag in name_tags]
        self._record.players = tuple(names)

    def seat_of(self, player: str) -> int | None:
        """The seat that words such as `Red`, `Ann` or `Ann (Red)` mean, if they mean just one."""
        seats = {self._seat_of_part(part) for part in _parts(player)} - {None}
        return seats.pop() if len(seats) == 1 else None

    def _seat_of_part(self, part: str) -> int | None:
        key = re.sub(r"\Ap(?=\d\Z)", "player", tag_key(part)).removesuffix("player")
        if key in self._sides:
            return self._sides[key]
        for seat in self._seats:
            if key in tags.name_keys(seat, self._rules):
                return seat
        self._record.depends_on_more_than_tags = True
        names = [(seat, name) for seat, name in enumerate(self._record.players, 1) if name]
        same = [seat for seat, name in names if tag_key(name) == key]
        same = same or [seat for seat, name in names if _is_same_name(part, name)]
        if not same and len(key) == 1:
            same = [seat for seat in self._seats if self._rules.colour(seat)[0].lower() == key]
        return same[0] if len(same) == 1 else None

    def read_labels(self) -> None:
        """Learns the players from the first round, and gives each labelled move its seat."""
        record = self._record
        labels = [move.label for move in record.moves if move.label]
        is_alone = len(labels) == 1 and (record.has_bare_labels or len(record.moves) > 1)
        if is_alone and self.seat_of(labels[0].value) is None:
            word = quoted(labels[0].value)  # one word before one turn is no sign of a name
            message = f"{word} is not a player's name, or a turn such as {spelling.EXAMPLE_TURNS}"
            record.problems.append(labels[0].problem("syntax", message))
            del record.moves[[move.label for move in record.moves].index(labels[0]) :]
        orders = _orders(record, self._by_key, True)
        for order in orders:
            if record.start_position and labels and order[0] is labels[0]:
                self._learn(order, record.start_position.order_of_play())
            else:
                self._learn(order, self._seats)
        self._name_opponent()
        for order in orders:
            if not labels or order[0] is not labels[0]:  # the referee checks the labels
                self._check(order)
        if not orders:
            self._note_colour_named_first()
        if labels:
            self._seat_moves(spreads=len({tag_key(label.value) for label in labels}) > 1)

    def _name_opponent(self) -> None:
        """Once one of `Ann v Bob` has a seat, so has the other."""
        opponents = self._record.opponents
        if opponents and self._rules.players == 2:
            for one, other in (opponents, opponents[::-1]):
                if (seat := self.seat_of(one)) and not self.seat_of(other):
                    self._name(3 - seat, Tag("", other, self._record.line, 1))

    def _learn(self, order: list[Tag], seats: Sequence[int]) -> None:
        initials = [colour[0].lower() for colour in self._rules.colours]
        are_initials = all(tag_key(label.value) in initials for label in order)
        for seat, label in zip(seats, order, strict=False):
            key = tag_key(label.value)
            if are_initials:
                self._sides[key] = initials.index(key) + 1
            elif self._is_other_games_colour(label.value) or self._is_no_name(key):
                self._sides.setdefault(key, seat)
            else:
                self._name(self.seat_of(label.value) or seat, label)

    def _is_other_games_colour(self, label: str) -> bool:
        """Pente may be played with red and blue stones, in either order."""
        colour = label.title()
        is_unseated = colour not in self._rules.colours and colour.lower() not in self._by_key
        return colour in phrases.COLOURS and is_unseated

    def _is_no_name(self, key: str) -> bool:
        """Whether a label is a pronoun, or a letter that is nobody's initial."""
        if key in phrases.PRONOUNS and len(key) > 1:
            return True
        names = filter(None, self._record.players)
        return len(key) == 1 and not any(_is_same_name(key, name) for name in names)

    def _name(self, seat: int, label: Tag) -> None:
        record = self._record
        names = [part for part in _parts(label.value) if not is_side(part)]
        if names and seat in self._seats and not record.name_tags[seat - 1]:
            record.name_tags[seat - 1] = tag = label._replace(name=f"Player{seat}", value=names[0])
            record.tags.append(tag)
            self._read_names()

    def _check(self, order: list[Tag]) -> None:
        """Checks a First tag, or a table's heading, against the order of play."""
        for seat, label in enumerate(order, 1):
            if (meant := self.seat_of(label.value)) != seat:
                who = quoted(label.value)
                if meant is None:
                    message = f"{who} is not a player of this game"
                else:
                    message = f"{who} is shown as player {seat}, but {self._who_starts()}"
                self._record.problems.append(label.problem("wrong-turn", message))
                return

    def _who_starts(self) -> str:
        name, colour = self._record.players[0], self._rules.colour(1)
        starts = f"{name} ({colour}) moves first" if name else f"{colour} moves first"
        return f"in {self._rules.title} {starts}" if len(self._rules.colours) > 2 else starts

    def _note_colour_named_first(self) -> None:
        named = _colours_named(self._by_key)
        if len(named) < 2 or self.seat_of(named[0].name) == 1:
            return
        colour = named[0].name.title()
        message = f"{colour} is named first, but {self._who_starts()}"
        if colour in _BLACK_AND_WHITE and colour in self._rules.colours:
            hint = f'say which colour moved first, as in [First "{colour}"]'
        else:
            hint = "name the players in their order of play"
        self._record.notes.append(named[0].problem("first-colour", message, hint))

    def _seat_moves(self, spreads: bool) -> None:
        """With `spreads`, a label also covers the other turns on its line, or below it."""
        label, stands_alone = None, False
        for move in self._record.moves:
            if move.label:
                label, stands_alone = move.label, move.label.line != move.line
            elif spreads and label and not move.number:
                move.label = label if stands_alone or label.line == move.line else None
            if move.label:
                move.player = self.seat_of(move.label.value) or NOBODY


def _parts(player: str) -> list[str]:
    """`Ann (Red)` has two."""
    return [part.strip() for part in re.split("[(),]", player) if part.strip()]


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold())


def _is_same_name(one: str, other: str) -> bool:
    """`Ann`, `Lee`, `Ann L.` and `A` are all `Ann Lee`."""
    fewer, more = sorted(
        (_words(one), _words(other)), key=lambda words: (len(words), len("".join(words)))
    )
    known = {*more, *(word[0] for word in more)}
    return bool(fewer) and known.issuperset(fewer)
