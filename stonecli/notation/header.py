"""Works out a record's rules, players and claimed result from its tags and the user's flags."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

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


TagsByKey = dict[str, Tag]


def apply_header(record: Record, flags: Options = NO_FLAGS, guess: str | None = None) -> Record:
    """Sets the record's rules, players, claimed result and termination, and returns it.

    A flag beats a tag. `guess` is the game if neither names one. What is wrong with a tag is added
    to the record's problems or notes.
    """
    by_key: TagsByKey = {}
    for tag in record.tags:
        by_key.setdefault(tag_key(tag.name), tag)
    _note_misspelled_tags(record, by_key)
    record.rules = _rules(record, by_key, flags, guess)
    rules = record.rules or DRAGON_STONES
    _name_players(record, by_key, rules)
    _read_claimed_result(record, by_key.get("result"), rules)
    _read_termination(record, by_key.get("termination"))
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


def _first(by_key: TagsByKey, keys: Iterable[str]) -> Tag | None:
    for key in keys:
        if key in by_key:
            return by_key[key]
    return None


def _bad_value(tag: Tag, expected: object, code: str = "bad-tag") -> Problem:
    return tag.problem(code, f"{tag.name} is {quoted(tag.value)}, and must be {expected}")


def _note_misspelled_tags(record: Record, by_key: TagsByKey) -> None:
    for key, tag in by_key.items():
        if meant := tags.near_miss(key):
            message = f"{quoted(tag.name)} is not a known tag; did you mean {meant}?"
            record.notes.append(tag.problem("unknown-tag", message))


# The rules.


def _rules(record: Record, by_key: TagsByKey, flags: Options, guess: str | None) -> Rules | None:
    """The rules in force, or None once the record has a problem that says why not."""
    options = _chosen_options(record, by_key, flags)
    if options is None:
        return None
    if "rated" in by_key:  # either value marks a game from pente.org, which opens in the centre
        options = options._replace(opening=options.opening or "centre")
    if options.game is None:
        options = options._replace(game=_unnamed_game(record, by_key, options, guess))
    if options.game is None:
        return None
    if options.players is None and options.game == FIVE_STONES.id:
        options = options._replace(players=_implied_players(record, by_key))
    try:
        return _configure(options)
    except OptionError as error:
        is_flag = getattr(flags, error.option) is not None
        tag = None if is_flag else _first(by_key, tags.RULE_TAGS[error.option].keys)
        place = tag or Tag("", "", record.line, 1)
        record.problems.append(place.problem("bad-tag", str(error)))
        return None


def _chosen_options(record: Record, by_key: TagsByKey, flags: Options) -> Options | None:
    """The flags, with the tags' choices where they make none. None if such a tag is bad."""
    chosen = flags._asdict()
    faults = []
    for option, rule in tags.RULE_TAGS.items():
        if tag := _first(by_key, rule.keys):
            value = _rule_value(tag, rule)
            if chosen[option] is None and isinstance(value, Problem):
                faults.append(value)
            elif chosen[option] is None:
                chosen[option] = value
            elif chosen[option] != value:
                flag = f"--no-{option}" if chosen[option] is False else f"--{option}"
                message = f"{flag} overrides the tag {tag.name} {quoted(tag.value)}"
                record.notes.append(tag.problem("overridden-tag", message))
    record.problems += faults
    return None if faults else Options(**chosen)


def _rule_value(tag: Tag, rule: tags.RuleTag) -> object:
    """What the tag chooses, or the Problem with it."""
    try:
        return rule.read(tag.value)
    except OptionError as error:
        return tag.problem("unknown-game", str(error))
    except ValueError as error:
        return _bad_value(tag, error)


def _unnamed_game(
    record: Record, by_key: TagsByKey, options: Options, guess: str | None
) -> str | None:
    match = by_key.get("match")
    game = DRAGON_STONES.id if match and tags.is_three_question(match.value) else guess
    if game is None and not record.problems:
        record.problems.append(_ambiguous(record.moves[0]))
    if game == DRAGON_STONES.id and (options.tournament or options.opening == "centre"):
        message = "no game is named, and Dragon Stones has no opening rule; --game pente has"
        record.notes.append(Problem("ignored-rule", message, record.line, 1))
    return game


def _ambiguous(first: Move) -> Problem:
    return Problem(
        "ambiguous-game",
        "these moves could be Five Stones or Dragon Stones: say which with --game or a Game tag",
        first.line,
        first.column,
        len(first.text),
        hint='--game five-stones, or [Game "Five Stones"] above the moves',
    )


def _implied_players(record: Record, by_key: TagsByKey) -> int:
    """Without a Players tag, a third name or a third score still shows a third player."""
    named = 0
    for player in range(1, MAX_PLAYERS + 1):
        tag = _first(by_key, tags.name_keys(player, FIVE_STONES))
        if not (tag and tags.player_name(tag.value)):
            break
        named = player
    if named > 2:
        return named
    claims = (by_key.get("result"), record.result)
    scores = [len(results.scores_in(claim.value)) for claim in claims if claim]
    return max([2, *(count for count in scores if count <= MAX_PLAYERS)])


# The people and the result.


def _name_players(record: Record, by_key: TagsByKey, rules: Rules) -> None:
    # Which of Black and White moves first is for the Game tag to say: a flag never reseats people.
    seating = rules
    game = _first(by_key, tags.RULE_TAGS["game"].keys)
    if game and ("black" in by_key or "white" in by_key):
        with suppress(OptionError):
            seating = find_game(game.value)
    seats = range(1, rules.players + 1)
    record.name_tags = [_first(by_key, tags.name_keys(seat, seating)) for seat in seats]
    record.players = tuple(tags.player_name(tag.value) if tag else None for tag in record.name_tags)


def _read_claimed_result(record: Record, tag: Tag | None, rules: Rules) -> None:
    """A result may stand in the tag, after the moves, or in both if they agree."""
    above = _claim(record, tag, rules, "bad-tag")
    below = _claim(record, record.result, rules, "wrong-result")
    record.claimed = above or below or record.claimed
    if tag and record.result and above and below and above != below:
        message = (
            f"the Result tag on line {tag.line} says {above}, "
            f"but the moves end with {below} on line {record.result.line}"
        )
        record.problems.append(record.result.problem("wrong-result", message))


def _claim(record: Record, written: Tag | None, rules: Rules, code: str) -> str | None:
    """The result that is written. One that these rules cannot have is a problem with this code."""
    if written is None:
        return None
    try:
        return results.read_result(written.value, rules)
    except ValueError as error:
        if record.rules:
            record.problems.append(_bad_value(written, error, code))
        return None


def _read_termination(record: Record, tag: Tag | None) -> None:
    word = tag.value.strip().lower() if tag else ""
    if word in results.TERMINATIONS:
        record.termination = word
    elif tag and word not in tags.BLANK_VALUES:
        record.problems.append(_bad_value(tag, "one of " + ", ".join(results.TERMINATIONS)))
