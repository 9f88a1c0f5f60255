"""What the lines above a file's first game say of the sheets below it."""

from typing import TYPE_CHECKING, NamedTuple

from stonecli.notation.guess import opens_with_pair
from stonecli.notation.record import Record, Span, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, RULE_KEYS, first_by_key
from stonecli.notation.vocabulary import side_named

if TYPE_CHECKING:
    from stonecli.notation.tables import Columns

_KEYS = (RULE_KEYS - {"first"}) | {"event", "date"}


class Heritage(NamedTuple):
    """What holds for the next sheet. `table` is the one in whose rows the last game ended."""

    tags: tuple[Tag, ...] = ()
    opponents: tuple[Span, ...] = ()
    table: "Columns | None" = None

    @property
    def names_players(self) -> bool:
        return bool(self.opponents) or any(tag_key(tag.name) in NAME_KEYS for tag in self.tags)


NO_HERITAGE = Heritage()


def inherit(record: Record, heritage: Heritage | None) -> None:
    """Gives a sheet what it does not say itself. A record with `[tags]` inherits nothing."""
    if not heritage or record.is_tagged or not (heritage.tags or heritage.opponents):
        return
    own = first_by_key(record.tags)
    has_names = bool(record.opponents or NAME_KEYS & own.keys())
    unwanted = own.keys() | (NAME_KEYS if has_names else set())
    if _is_another_game(record, first_by_key(heritage.tags).get("game"), own.get("game")):
        unwanted |= RULE_KEYS
    record.borrowed_tags = [tag for tag in heritage.tags if tag_key(tag.name) not in unwanted]
    record.tags[:0] = record.borrowed_tags
    record.opponents = record.opponents if has_names else list(heritage.opponents)


def _is_another_game(record: Record, above: Tag | None, own: Tag | None) -> bool:
    if above is None or own is not None:
        return above is not None and own is not None and tag_key(above.value) != tag_key(own.value)
    return opens_with_pair(record) and tag_key(above.value) not in ("fivestones", "connect6")


def handed_on(record: Record, heritage: Heritage | None) -> Heritage:
    """What holds below this game. `heritage` is None for a file's first."""
    if record.is_tagged:
        return heritage or NO_HERITAGE
    first_line = record.moves[0].line if record.moves else None
    # A rematch may swap colours, so names hold only from above a heading such as `Game 1`.
    heading = record.heading_line
    held = first_by_key(heritage.tags) if heritage else {}
    tags = []
    for tag in record.tags:
        key, line = tag_key(tag.name), tag.line or 0
        holds = key in _KEYS or (key == "first" and side_named(tag.value))
        if key in NAME_KEYS:
            holds = line < heading or tag in held.values()
        is_above = line < (first_line or line + 1) and tag.length > 1  # or the moves implied it
        if holds and is_above and (heritage is None or key in held or "game" in held):
            is_repeated = key in held and held[key][:2] == tag[:2]
            tags.append(held[key] if is_repeated else tag)
    opponents = [name for name in record.opponents if (name.line or 0) < heading]
    if heritage is None:
        return Heritage(tuple(tags), tuple(opponents))
    if not any(tag_key(tag.name) in NAME_KEYS for tag in tags):
        tags += (tag for key, tag in held.items() if key in NAME_KEYS)
    return Heritage(tuple(tags), heritage.opponents)
