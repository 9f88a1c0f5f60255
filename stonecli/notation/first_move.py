# cython: boundscheck=True, wraparound=True
"""Who moved first: what a record shows of that, and when to doubt it. It is compiled."""

import re

from stonecli.notation import tags
from stonecli.notation.names import is_same_name, label_parts, player_key
from stonecli.notation.record import Record, Span, Tag, tag_key
from stonecli.notation.tags import TagsByKey
from stonecli.notation.vocabulary import side_named
from stonecli.rules.variants import FIVE_STONES, GAMES, Rules
from stonecli.words import quoted

BLACK_AND_WHITE = GAMES["pente"].colours
RED_AND_BLUE = FIVE_STONES.colours[:2]
_SEAT_KEYS = frozenset(key for key in tags.NAME_KEYS if key.startswith("player"))


def shown_first(record: Record, by_key: TagsByKey, pair: tuple[str, ...]) -> str | None:
    """Which of two colours moved first, if a First tag, a table's heading or the labels show it."""
    # The labels of a game that starts from a position begin with whoever is to move in it.
    for order in stated_orders(record, by_key, tags.POSITION_KEY not in by_key):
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
        if colour in map(side_named, label_parts(label)):
            return colour
    for colour in pair:
        if (tag := by_key.get(colour.lower())) and is_same_name(label, tag.value):
            return colour
    initials = {colour[0].lower(): colour for colour in pair}
    are_initials = all(tag_key(each.text) in initials for each in order)
    return initials[tag_key(label)] if are_initials else None


def stated_orders(record: Record, by_key: TagsByKey, with_labels: bool) -> list[list[Span]]:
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
        if move.label and (key := player_key(move.label.text)) != previous:
            if key in labels:
                break
            labels[key], previous = move.label, key
    return list(labels.values())


def first_colour(
    record: Record, by_key: TagsByKey, game: Rules, named: Rules, flag: str | None
) -> str | None:
    """The colour that moves first, if either may. `named` is the game in the record's own tag."""
    has_colours = "black" in by_key or "white" in by_key
    named = named if has_colours else game  # another game's flag never reseats people
    if flag and (has_colours or len(game.colours) == 2):
        _apply_first_flag(record, by_key, flag)
    first = shown_first(record, by_key, BLACK_AND_WHITE)
    if first and "first" not in by_key and (first != game.colour(1) or has_colours):
        by_key["first"] = Tag("First", first, record.line, 1)  # labels are not written back
        record.tags.append(by_key["first"])
    if len(game.colours) > 2:
        return None
    if not first and named.first_as_named and named_first(by_key) == "Black":
        first = None if is_from_site(record, by_key) else "Black"
    return first or (named.colour(1) if named.colour(1) in game.colours else None)


def _apply_first_flag(record: Record, by_key: TagsByKey, colour: str) -> None:
    """It takes the place of any First tag. Labels and a table's heading know better."""
    others = {key: tag for key, tag in by_key.items() if key != "first"}
    if shown_first(record, others, BLACK_AND_WHITE):
        return
    said = shown_first(record, by_key, BLACK_AND_WHITE)
    if said == colour:
        return
    if said:
        tag = by_key["first"]
        message = f"--first overrides the tag {tag.name} {quoted(tag.value)}"
        record.notes.append(tag.problem("overridden-tag", message))
    elif "first" in by_key:
        return
    by_key["first"] = Tag("First", colour, record.line, 1)
    record.tags[:] = [tag for tag in record.tags if tag_key(tag.name) != "first"]
    record.tags.append(by_key["first"])
    record.borrowed_tags.append(by_key["first"])


def check_first_colour(record: Record, by_key: TagsByKey, rules: Rules) -> None:
    """Refuses names by colour, if nothing says who began and their order is not the usual."""
    colour = named_first(by_key)
    is_unused = colour not in (*BLACK_AND_WHITE, *RED_AND_BLUE, *rules.colours)
    if colour is None or is_unused or record.start_position:
        return
    if colour in RED_AND_BLUE or len(rules.colours) > 2:
        is_usual = colour in (*rules.colours, "Red", "White") and colour != "Black"
    else:
        is_usual = colour == ("Black" if rules.first_as_named else GAMES[rules.id].colour(1))
    is_alone = record.is_tagged and len(tags.NAME_KEYS.intersection(by_key)) == 1
    if is_usual or is_alone or is_from_site(record, by_key):
        return
    if rules.first_as_named and colour == "White" and _is_as_stones_wrote_it(record):
        return
    message = (
        f"{colour} is named first, but seldom begins in {rules.title}; "
        "nothing says who did, so the winner's name is in doubt"
    )
    place = by_key[colour.lower()]
    record.problems.append(place.problem("first-colour", message, first_hint(record, colour)))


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
    pair = BLACK_AND_WHITE if colour in BLACK_AND_WHITE else RED_AND_BLUE
    lines = [f'[First "{each}"]' if record.is_tagged else f"First: {each}" for each in pair]
    flag = "; or give --first" if pair is BLACK_AND_WHITE else ""
    return f"add the line {lines[0]} or {lines[1]}{flag}"
