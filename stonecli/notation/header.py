"""Works out a record's rules, players and claimed result from its tags and the user's flags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from stonecli.notation import results, tags
from stonecli.notation.record import Move, Record, Tag, tag_key
from stonecli.problems import Problem
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.turns import Turn
from stonecli.rules.variants import (
    DRAGON_STONES,
    FIVE_STONES,
    OptionError,
    Options,
    Rules,
    configure,
    find_game,
)
from stonecli.words import quoted

NO_FLAGS = Options()
_configure = lru_cache(maxsize=256)(configure)


def apply_header(record: Record, flags: Options = NO_FLAGS, guess: str | None = None) -> Record:
    """Fills in what follows from the tags. `guess` is the game if nothing names one."""
    by_key = {tag_key(tag.name): tag for tag in reversed(record.tags)}
    for key, tag in reversed(by_key.items()):
        if meant := tags.near_miss(key):
            message = f"{quoted(tag.name)} is not a known tag; did you mean {meant}?"
            record.notes.append(tag.problem("unknown-tag", message))
    record.rules = _rules(record, by_key, flags, guess)
    rules = record.rules or DRAGON_STONES
    named_in = _tagged_game(by_key) or rules  # a flag changes the rules, and never who sat where
    seats = range(1, rules.players + 1)
    record.name_tags = [_first(by_key, tags.name_keys(seat, named_in)) for seat in seats]
    record.players = tuple(tags.player_name(tag.value) if tag else None for tag in record.name_tags)
    _settle_result(record, by_key.get("result"), rules)
    if ending := by_key.get("termination"):
        word = ending.value.strip().lower()
        if word in results.TERMINATIONS:
            record.termination = word
        elif word not in ("", "?", "-"):
            record.problems.append(_bad_tag(ending, "one of " + ", ".join(results.TERMINATIONS)))
    return record


def new_record(
    rules: Rules,
    turns: Iterable[Turn],
    names: Sequence[str | None] = (),
    more_tags: Iterable[tuple[str, str]] = (),
) -> Record:
    """The record of a game played here. A result or termination goes in `more_tags`."""
    all_tags = tags.rule_tags(rules) + tags.name_tags(names) + [Tag(*pair) for pair in more_tags]
    return apply_header(Record(all_tags, [Move(turn) for turn in turns]))


def _first(by_key: dict[str, Tag], keys: Iterable[str]) -> Tag | None:
    for key in keys:
        if key in by_key:
            return by_key[key]
    return None


def _tagged_game(by_key: dict[str, Tag]) -> Rules | None:
    tag = _first(by_key, tags.RULE_TAGS["game"][1])
    try:
        return find_game(tag.value) if tag and ("black" in by_key or "white" in by_key) else None
    except OptionError:
        return None


def _bad_tag(tag: Tag, expected: object) -> Problem:
    return tag.problem("bad-tag", f"{tag.name} is {quoted(tag.value)}, and must be {expected}")


def _rules(
    record: Record, by_key: dict[str, Tag], flags: Options, guess: str | None
) -> Rules | None:
    chosen: dict[str, Any] = flags._asdict()
    origins: dict[str, Tag] = {}
    faults = []
    for option, (read, keys) in tags.RULE_TAGS.items():
        tag = _first(by_key, keys)
        if tag is None:
            continue
        value = fault = None
        try:
            value = read(tag.value)
        except OptionError as error:
            fault = tag.problem("unknown-game", str(error))
        except ValueError as error:
            fault = _bad_tag(tag, error)
        if chosen[option] is None:
            chosen[option], origins[option] = value, tag
            faults += [fault] if fault else []
        elif chosen[option] != value:
            flag = f"--no-{option}" if chosen[option] is False else f"--{option}"
            message = f"{flag} overrides the tag {tag.name} {quoted(tag.value)}"
            record.notes.append(tag.problem("overridden-tag", message))
    if faults:
        record.problems += faults
        return None

    match = by_key.get("match")
    in_match = match and tags.is_three_question(match.value)
    guessed = chosen["game"] is None
    chosen["game"] = chosen["game"] or (DRAGON_STONES.id if in_match else guess)
    if chosen["game"] is None:
        if not record.problems:
            record.problems.append(_ambiguous(record))
        return None
    if "rated" in by_key:
        chosen["opening"] = chosen["opening"] or "centre"
    wants_opening = chosen["tournament"] or chosen["opening"] == "centre"
    if guessed and wants_opening and chosen["game"] == DRAGON_STONES.id:
        message = "no game is named, and Dragon Stones has no opening rule; --game pente has"
        record.notes.append(Problem("ignored-rule", message, record.line, 1))
    if chosen["players"] is None and chosen["game"] == FIVE_STONES.id:
        chosen["players"] = _implied_players(record, by_key)
    try:
        return _configure(Options(**chosen))
    except OptionError as error:
        place = origins.get(error.option) or Tag("", "", record.line, 1)
        record.problems.append(place.problem("bad-tag", str(error)))
        return None


def _ambiguous(record: Record) -> Problem:
    first = record.moves[0]
    return Problem(
        "ambiguous-game",
        "these moves could be Five Stones or Dragon Stones: say which with --game or a Game tag",
        first.line,
        first.column,
        len(first.text),
        hint='--game five-stones, or [Game "Five Stones"] above the moves',
    )


def _implied_players(record: Record, by_key: dict[str, Tag]) -> int:
    """Without a Players tag, a third name or a third score still shows a third player."""
    named = [_first(by_key, tags.name_keys(seat + 1, FIVE_STONES)) for seat in range(MAX_PLAYERS)]
    seated = len(list(takewhile(lambda tag: tag and tags.player_name(tag.value), named)))
    if seated > 2:
        return seated
    claims = (by_key.get("result"), record.result)
    scores = [len(results.scores_in(claim.value)) for claim in claims if claim]
    return max([2, *(count for count in scores if count <= MAX_PLAYERS)])


def _settle_result(record: Record, tagged: Tag | None, rules: Rules) -> None:
    claims = []
    for claim in filter(None, (tagged, record.result)):
        try:
            if result := results.read_result(claim.value, rules):
                claims.append((claim, result))
        except ValueError as error:
            if record.rules:
                code = "bad-tag" if claim is tagged else "wrong-result"
                record.problems.append(_bad_tag(claim, error)._replace(code=code))
    if claims:
        record.claimed = claims[0][1]
    if len(claims) == 2 and claims[0][1] != claims[1][1]:
        (above, said), (below, ended) = claims
        message = (
            f"the Result tag on line {above.line} says {said}, "
            f"but the moves end with {ended} on line {below.line}"
        )
        record.problems.append(below.problem("wrong-result", message))
