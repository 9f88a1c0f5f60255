# cython: boundscheck=True, wraparound=True
"""Works out who sits where: the players' names, which colour starts, and whom a label means.

It is compiled.
"""

import re
from collections.abc import Sequence

from stonecli.notation import spelling, tags, vocabulary
from stonecli.notation.record import NOBODY, Record, Span, has_labels, tag_key
from stonecli.notation.tags import TagsByKey
from stonecli.notation.vocabulary import meaning, side_named
from stonecli.rules.variants import FIVE_STONES, GAMES, Rules
from stonecli.words import quoted

BLACK_AND_WHITE = GAMES["pente"].colours
_RED_AND_BLUE = FIVE_STONES.colours[:2]
_SEAT_KEYS = frozenset(key for key in tags.NAME_KEYS if key.startswith("player"))


def shown_first(record: Record, by_key: TagsByKey, pair: tuple[str, ...]) -> str | None:
    """Which of two colours moved first, if a First tag, a table's heading or the labels show it."""
    # The labels of a game that starts from a position begin with whoever is to move in it.
    for order in _orders(record, by_key, tags.POSITION_KEY not in by_key):
        for index, label in enumerate(order[:2]):
            if colour := _colour_of(label.text, order, by_key, pair):
                return pair[1 - pair.index(colour)] if index else colour
    return None


def named_first(by_key: TagsByKey) -> str | None:
    """The colour of the first tag that names a player, if the record names them by colour."""
    if not _SEAT_KEYS.isdisjoint(by_key):
        return None
    return next((key.title() for key in by_key if key in tags.NAME_KEYS), None)


def is_from_site(record: Record, by_key: TagsByKey) -> bool:
    """Whether the record has pente.org's tags, and so White moves first."""
    record.depends_on_more_than_tags |= "site" in by_key
    is_site = "site" in by_key and tag_key(by_key["site"].value).endswith("penteorg")
    return record.is_tagged and (is_site or not tags.SITE_KEYS.isdisjoint(by_key))


def _colour_of(
    label: str, order: list[Span], by_key: TagsByKey, pair: tuple[str, ...]
) -> str | None:
    for colour in pair:
        if colour in map(side_named, _parts(label)):
            return colour
    for colour in pair:
        if (tag := by_key.get(colour.lower())) and is_same_name(label, tag.value):
            return colour
    initials = {colour[0].lower(): colour for colour in pair}
    are_initials = all(tag_key(each.text) in initials for each in order)
    return initials[tag_key(label)] if are_initials else None


def _orders(record: Record, by_key: TagsByKey, with_labels: bool) -> list[list[Span]]:
    """Each list of the first few players that the record gives, in their order of play."""
    first = by_key.get("first")
    said = [[first.span]] if first and tags.player_name(first.value) else []
    labels = first_labels(record) if with_labels else []
    return [order for order in [*record.orders, labels, *said] if order]


def first_labels(record: Record) -> list[Span]:
    """The labels of the first round: from the first move's, until one comes again."""
    labels: dict[str, Span] = {}
    previous = None
    for move in record.moves if record.moves and record.moves[0].label else ():
        if move.label and (key := _key_of(move.label.text)) != previous:
            if key in labels:
                break
            labels[key], previous = move.label, key
    return list(labels.values())


class Seating:
    """The players of one record, and every word by which it knows them."""

    def __init__(self, record: Record, by_key: TagsByKey, rules: Rules) -> None:
        self._record = record
        self._by_key = by_key
        self._rules = rules
        self._seats = range(1, rules.players + 1)
        self._sides: dict[str, int] = {}  # by the key of a colour, a pronoun or an initial
        self._shows_colour = False
        if _orders(record, by_key, True):
            self._read_first_colour()
        record.name_tags = [
            tags.first_of(by_key, tags.name_keys(seat, self._rules)) for seat in self._seats
        ]
        self._read_names()

    def _read_first_colour(self) -> None:
        """Five Stones may be played with Go stones, and Pente with red and blue ones."""
        record, by_key, rules = self._record, self._by_key, self._rules
        is_red_and_blue = _RED_AND_BLUE[0] in rules.colours
        pair = BLACK_AND_WHITE if is_red_and_blue else _RED_AND_BLUE
        first = shown_first(record, by_key, pair)
        self._shows_colour = bool(first or shown_first(record, by_key, rules.colours[:2]))
        if first == pair[1]:
            self._rules = rules._replace(colours=(*pair[::-1], *rules.colours[2:]))
        if first and named_first(by_key) and "first" not in by_key:  # labels are not written back
            record.tags.append(Span("", record.line, 1).as_tag("First", first))

    def _read_names(self) -> None:
        record = self._record
        for index, tag in enumerate(() if record.moves else record.name_tags):
            if tag and tag_key(tag.value) in vocabulary.NOBODY:
                record.name_tags[index] = None
        names = [tags.player_name(tag.value) if tag else None for tag in record.name_tags]
        record.players = tuple(names)

    def seat_of(self, player: str) -> int | None:
        """The seat that words such as `Red`, `Ann` or `Ann (Red)` mean, if they mean just one."""
        seats = {self._seat_of_part(part) for part in _parts(player)} - {None}
        return seats.pop() if len(seats) == 1 else None

    def _seat_of_part(self, part: str) -> int | None:
        key = _key_of(part)
        if key in self._sides:
            return self._sides[key]
        for seat in self._seats:
            if key in tags.name_keys(seat, self._rules):
                return seat
        self._record.depends_on_more_than_tags = True
        names = [(seat, name) for seat, name in enumerate(self._record.players, 1) if name]
        same = [seat for seat, name in names if tag_key(name) == key]
        if not (same or meaning(vocabulary.PRONOUNS, part)):
            same = [seat for seat, name in names if is_same_name(part, name)]
        if not same and len(key) == 1:
            same = [seat for seat in self._seats if self._rules.colour(seat)[0].lower() == key]
        return same[0] if len(same) == 1 else None

    def knows_colours(self) -> bool:
        """Whether the record shows which colour moved first, where sources differ on that."""
        record, by_key = self._record, self._by_key
        if self._shows_colour or record.start_position or not self._rules.first_as_named:
            return True
        return bool(named_first(by_key)) or is_from_site(record, by_key)

    def read_labels(self) -> None:
        """Learns the players from the first round, and gives each labelled move its seat."""
        record = self._record
        if has_labels(record.moves):
            self._refuse_stray_label()
        labels = [move.label for move in record.moves if move.label]
        orders = _orders(record, self._by_key, True)
        for order in orders:
            if record.start_position and labels and order[0] is labels[0]:
                self._learn(order, record.start_position.order_of_play())
            else:
                self._learn(order, self._seats)
        record.shows_who_began = bool(orders)
        if record.opponents:
            self._seat_opponents()
        for order in orders:  # the referee checks the labels, which a table's heading may give
            if not (labels and (order[0] is labels[0] or order in record.orders)):
                self._check(order)
        if labels:
            self._seat_moves(spreads=len({tag_key(label.text) for label in labels}) > 1)

    def _refuse_stray_label(self) -> None:
        """A word before a turn is no sign of a name, unless the first turn has one too."""
        moves = self._record.moves
        labelled = [index for index, move in enumerate(moves) if move.label]
        for index in labelled if len(labelled) == 1 or not (moves and moves[0].label) else ():
            label = moves[index].label
            is_whole_game = len(moves) == 1 and label and label.length > len(label.text)
            if label and not is_whole_game and self.seat_of(label.text) is None:
                word = quoted(label.text)
                message = (
                    f"{word} is not a player's name, or a turn such as {spelling.EXAMPLE_TURNS}"
                )
                self._record.problems.append(label.problem("syntax", message, spelling.REMARK_HINT))
                del moves[index:]
                return

    def _seat_opponents(self) -> None:
        """`Ann v Bob` is in the order of play, unless one of them has a seat already."""
        record = self._record
        seats = [self.seat_of(name.text) for name in record.opponents]
        if any(seats):
            free = [seat for seat in self._seats if seat not in seats]
            unseated = [name for name, at in zip(record.opponents, seats, strict=True) if not at]
            self._learn(unseated, free if len(free) == 1 else ())
        elif not any(record.players):
            self._learn(record.opponents, self._seats)

    def _learn(self, order: list[Span], seats: Sequence[int]) -> None:
        initials = [colour[0].lower() for colour in self._rules.colours]
        are_initials = all(tag_key(label.text) in initials for label in order)
        for seat, label in zip(seats, order, strict=False):
            key = _key_of(label.text)
            if are_initials:
                self._sides[key] = initials.index(key) + 1
            elif self._is_other_games_colour(label.text) or self._is_no_name(label.text):
                self._sides.setdefault(key, seat)
            else:
                self._name(self.seat_of(label.text) or seat, label)

    def _is_other_games_colour(self, label: str) -> bool:
        colour = side_named(label) or ""
        is_unseated = colour not in self._rules.colours and colour.lower() not in self._by_key
        return colour in vocabulary.COLOURS and is_unseated

    def _is_no_name(self, label: str) -> bool:
        """Whether a label is a pronoun, or a letter that is nobody's initial."""
        if meaning(vocabulary.PRONOUNS, label):
            return True
        names = filter(None, self._record.players)
        return len(label) == 1 and not any(is_same_name(label, name) for name in names)

    def _name(self, seat: int, label: Span) -> None:
        record = self._record
        names = [part for part in _parts(label.text) if not (side_named(part) or part.isdigit())]
        if not names or seat not in self._seats or record.players[seat - 1]:
            return
        if meaning(vocabulary.PRONOUNS, names[0]):
            self._sides[_key_of(names[0])] = seat
        else:
            record.name_tags[seat - 1] = tag = label.as_tag(f"Player{seat}", names[0])
            record.tags[:] = [
                each for each in record.tags if tag_key(each.name) != tag_key(tag.name)
            ]
            record.tags.append(tag)
            self._read_names()

    def _check(self, order: list[Span]) -> None:
        """Checks a First tag, or a table's heading, against the order of play."""
        for seat, label in enumerate(order, 1):
            if (meant := self.seat_of(label.text)) != seat:
                who = quoted(label.text)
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

    def check_first_colour(self) -> None:
        """Refuses names by colour, if nothing says who began and their order is not the usual."""
        record, rules, colour = self._record, self._rules, named_first(self._by_key)
        is_unused = colour not in (*BLACK_AND_WHITE, *_RED_AND_BLUE, *rules.colours)
        if colour is None or is_unused or self._shows_colour or record.start_position:
            return
        if colour in _RED_AND_BLUE or len(rules.colours) > 2:
            is_usual = colour in (*rules.colours, "Red", "White") and colour != "Black"
        else:
            is_usual = colour == ("Black" if rules.first_as_named else GAMES[rules.id].colour(1))
        is_alone = record.is_tagged and len(tags.NAME_KEYS.intersection(self._by_key)) == 1
        if is_usual or is_alone or is_from_site(record, self._by_key):
            return
        if rules.first_as_named and colour == "White" and _is_as_stones_wrote_it(record):
            return
        message = (
            f"{colour} is named first, but seldom begins in {rules.title}; "
            "nothing says who did, so the winner's name is in doubt"
        )
        place = self._by_key[colour.lower()]
        record.problems.append(place.problem("first-colour", message, first_hint(record, colour)))

    def _seat_moves(self, spreads: bool) -> None:
        """With `spreads`, a label also covers the other turns on its line, or below it."""
        label, stands_alone = None, False
        for move in self._record.moves:
            if move.label:
                label, stands_alone = move.label, move.label.line != move.line
            elif spreads and label and not move.number:
                move.label = label if stands_alone or label.line == move.line else None
            if move.label:
                move.player = self.seat_of(move.label.text) or NOBODY


def _is_as_stones_wrote_it(record: Record) -> bool:
    """In format versions 1 and 2, the colour that `stones` named first in Gomoku did begin.

    Such a record has tags, a blank line, a round on each line, and a result.
    """
    record.depends_on_more_than_tags = True
    numbers = [move.number for move in record.moves[::2]]
    has_rounds = all(number and number.column == 1 for number in numbers)
    return bool(has_rounds and record.result and re.search(r'"\] ?\n ?\n', record.source))


def first_hint(record: Record, colour: str) -> str:
    """How to say which colour began."""
    pair = BLACK_AND_WHITE if colour in BLACK_AND_WHITE else _RED_AND_BLUE
    lines = [f'[First "{each}"]' if record.is_tagged else f"First: {each}" for each in pair]
    flag = "; or give --first" if pair is BLACK_AND_WHITE else ""
    return f"add the line {lines[0]} or {lines[1]}{flag}"


def _key_of(player: str) -> str:
    return tag_key(side_named(player) or meaning(vocabulary.PRONOUNS, player) or player)


def _parts(player: str) -> list[str]:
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
