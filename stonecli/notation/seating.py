# cython: boundscheck=True, wraparound=True
"""Works out who sits where: the players' names, and whom a label means. It is compiled."""

from collections.abc import Sequence

from stonecli.notation import spelling, tags, vocabulary
from stonecli.notation.first_move import (
    BLACK_AND_WHITE,
    RED_AND_BLUE,
    is_from_site,
    named_first,
    shown_first,
    stated_orders,
)
from stonecli.notation.names import is_same_name, label_parts, player_key
from stonecli.notation.record import NOBODY, Record, Span, has_labels, tag_key
from stonecli.notation.tags import TagsByKey
from stonecli.notation.vocabulary import meaning, side_named
from stonecli.rules.variants import Rules
from stonecli.words import quoted


class Seating:
    """The players of one record, and every word by which it knows them."""

    def __init__(self, record: Record, by_key: TagsByKey, rules: Rules) -> None:
        self._record = record
        self._by_key = by_key
        self._rules = rules
        self._seats = range(1, rules.players + 1)
        self._sides: dict[str, int] = {}  # by the key of a colour, a pronoun or an initial
        self.shows_colour = False
        if stated_orders(record, by_key, True):
            self._read_first_colour()
        record.name_tags = [
            tags.first_of(by_key, tags.name_keys(seat, self._rules)) for seat in self._seats
        ]
        self._read_names()

    def _read_first_colour(self) -> None:
        """Five Stones may be played with Go stones, and Pente with red and blue ones."""
        record, by_key, rules = self._record, self._by_key, self._rules
        is_red_and_blue = RED_AND_BLUE[0] in rules.colours
        pair = BLACK_AND_WHITE if is_red_and_blue else RED_AND_BLUE
        first = shown_first(record, by_key, pair)
        self.shows_colour = bool(first or shown_first(record, by_key, rules.colours[:2]))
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
        seats = {self._seat_of_part(part) for part in label_parts(player)} - {None}
        return seats.pop() if len(seats) == 1 else None

    def _seat_of_part(self, part: str) -> int | None:
        key = player_key(part)
        if key in self._sides:
            return self._sides[key]
        for seat in self._seats:
            if key in tags.name_keys(seat, self._rules):
                return seat
        self._record.depends_on_names = True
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
        if self.shows_colour or record.start_position or not self._rules.first_as_named:
            return True
        return bool(named_first(by_key)) or is_from_site(record, by_key)

    def read_labels(self) -> None:
        """Learns the players from the first round, and gives each labelled move its seat."""
        record = self._record
        if has_labels(record.moves):
            self._refuse_stray_label()
        labels = [move.label for move in record.moves if move.label]
        orders = stated_orders(record, self._by_key, True)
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
            key = player_key(label.text)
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
        names = [
            part for part in label_parts(label.text) if not (side_named(part) or part.isdigit())
        ]
        if not names or seat not in self._seats or record.players[seat - 1]:
            return
        if meaning(vocabulary.PRONOUNS, names[0]):
            self._sides[player_key(names[0])] = seat
        else:
            fuller = [each.text for each in record.opponents if is_same_name(names[0], each.text)]
            name = max([names[0], *fuller], key=len) if len(fuller) == 1 else names[0]
            record.name_tags[seat - 1] = tag = label.as_tag(f"Player{seat}", name)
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
