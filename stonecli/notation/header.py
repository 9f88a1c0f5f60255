# cython: boundscheck=True, wraparound=True
"""Works out a record's rules, players and claimed result from its tags and the user's flags.

It is compiled.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from stonecli.notation import results, tags
from stonecli.notation.claims import read_claims
from stonecli.notation.first_move import check_first_colour, first_colour, first_labels, named_first
from stonecli.notation.record import Move, Record, Span, Tag, tag_key
from stonecli.notation.seating import Seating
from stonecli.notation.spelling import LETTER
from stonecli.notation.tags import TagsByKey, first_by_key
from stonecli.notation.vocabulary import NOBODY
from stonecli.problems import Problem
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.turns import Turn
from stonecli.rules.variants import (
    DRAGON_STONES,
    FIVE_STONES,
    GAMES,
    OptionError,
    Options,
    Rules,
    configure,
    find_game,
)
from stonecli.words import quoted

if TYPE_CHECKING:
    from stonecli.rules.setups import Setup

NO_FLAGS = Options()
_CHOOSING_KEYS = tags.RULE_KEYS | tags.LOOSE_KEYS  # no other tag's value chooses a rule
_LONGEST_REMEMBERED = 200  # tags, and characters in those values
_configure = lru_cache(maxsize=256)(configure)


def apply_header(record: Record, flags: Options = NO_FLAGS, guess: str | None = None) -> Record:
    """Sets the record's rules, start position, players, result and termination, and returns it.

    A flag beats a tag. `guess` is the game if neither names one. What is wrong with a tag is added
    to the record's problems or notes.
    """
    set_rules(record, flags, guess)
    set_players_and_result(record)
    return record


def set_rules(record: Record, flags: Options, guess: str | None) -> None:
    """The first half of `apply_header`. It does not need the stones to be grouped into turns."""
    by_key = first_by_key(record.tags)
    record.rules = _remembered_rules(record, by_key, flags)
    if record.rules is None:
        _refuse_unused_tags(record, by_key)
        record.rules = _rules(record, by_key, flags, guess)
    if tags.POSITION_KEY in by_key and record.rules and (tag := tags.stated_position(by_key)):
        from stonecli.notation.position_tag import set_start_position  # few records have one

        set_start_position(record, tag, record.rules)


def set_players_and_result(record: Record) -> None:
    """The second half of `apply_header`."""
    by_key, rules = first_by_key(record.tags), record.rules or DRAGON_STONES
    players = Seating(record, by_key, rules)
    if record.rules:
        players.read_labels()
    read_claims(record, by_key, players, rules)
    claim = record.claimed_at
    if claim and not record.moves:
        _check_bye(record, claim)
    order_matters = record.moves or (claim and claim.text[0].isdigit())
    if record.rules and order_matters and not players.shows_colour:
        check_first_colour(record, by_key, rules)


def _check_bye(record: Record, claim: Span) -> None:
    names = (tag_key(tag.value) for tag in record.tags if tag_key(tag.name) in tags.NAME_KEYS)
    winner = results.winner_of(record.claimed)
    if winner and not record.players[winner - 1] and any(name in NOBODY for name in names):
        message = f"{record.claimed} is a win for the empty seat"
        record.problems.append(
            claim.problem("wrong-result", message, "name the winner, as in Winner: Ana")
        )


def new_record(
    rules: Rules,
    turns: Iterable[Turn],
    names: Sequence[str | None] = (),
    more_tags: Iterable[tuple[str, str]] = (),
    start_position: "Setup | None" = None,
) -> Record:
    """The record of a game played here. A result or termination goes in `more_tags`."""
    all_tags = tags.rule_tags(rules) + tags.name_tags(names) + [Tag(*pair) for pair in more_tags]
    if start_position:
        from stonecli.notation.position_tag import position_tag

        all_tags.append(position_tag(rules, start_position))
    return apply_header(Record(all_tags, [Move(turn) for turn in turns]))


def _remembered_rules(record: Record, by_key: TagsByKey, flags: Options) -> Rules | None:
    """The rules, if the record's tags alone decide them and earn no note. Most records' do."""
    if "game" not in by_key or "first" in by_key or flags.first or record.opponents:
        return None
    if record.orders or first_labels(record) or named_first(by_key) == "Black":
        return None
    values = tuple([tag.value if key in _CHOOSING_KEYS else "" for key, tag in by_key.items()])
    if len(values) + len("".join(values)) > _LONGEST_REMEMBERED:
        return None
    rules = _rules_of_tags(tuple(by_key), values, flags)
    if rules and rules.id == FIVE_STONES.id and _implied_players(record, by_key) > 2:
        return None
    return rules


@lru_cache(maxsize=128)
def _rules_of_tags(keys: tuple[str, ...], values: tuple[str, ...], flags: Options) -> Rules | None:
    record = Record([*map(Tag, keys, values)])
    by_key = first_by_key(record.tags)
    _refuse_unused_tags(record, by_key)
    rules = _rules(record, by_key, flags, None)
    return None if record.notes or record.problems else rules


def _rule_tag(by_key: TagsByKey, option: str) -> Tag | None:
    """The strongest tag that chooses this rule."""
    rule = tags.RULE_TAGS[option]
    loose = by_key.get(rule.loose_key or "")
    return tags.first_of(by_key, rule.keys) or (
        loose if loose and tags.chooses(loose, option) else None
    )


def _refuse_unused_tags(record: Record, by_key: TagsByKey) -> None:
    variant = by_key.get("variant")
    is_usual = variant is None or tag_key(variant.value) in ("", "standard", "normal")
    if variant and not is_usual and not tags.chooses(variant, "game"):
        message = f"Variant is {quoted(variant.value)}, which is not a game that stones referees"
        hint = 'name the game with a tag such as [Game "Pente"], and remove this one'
        record.problems.append(variant.problem("ignored-text", message, hint))
    for key, tag in by_key.items():
        if key == tags.CHESS_POSITION_KEY:
            message = f"the tag {tag.name} is not used: only a Position tag sets up the board"
            hint = 'write it as [Position "Red: c3 d4; Blue: a1 a2; to move: Red"]'
            record.problems.append(tag.problem("bad-tag", message, hint))
        elif (meant := tags.near_miss(key)) and meant.lower() not in by_key:
            message = f"{quoted(tag.name)} is not a known tag; did you mean {meant}?"
            record.problems.append(tag.problem("bad-tag", message, f'[{meant} "{tag.value}"]'))


def _rules(record: Record, by_key: TagsByKey, flags: Options, guess: str | None) -> Rules | None:
    """The rules in force, or None once the record has a problem that says why not."""
    options = _chosen_options(record, by_key, flags)
    if options is None:
        return None
    if "rated" in by_key:  # either value marks a game from pente.org, which opens in the centre
        options = options._replace(opening=options.opening or "centre")
    if options.game is None:
        options = options._replace(game=_unnamed_game(record, by_key, options, guess))
    game = GAMES.get(options.game or "")
    if game is None:
        return None
    if options.players is None and game is FIVE_STONES:
        options = options._replace(players=_implied_players(record, by_key))
    named = game
    if tag := _rule_tag(by_key, "game"):
        with suppress(OptionError):
            named = find_game(tag.value)
    options = options._replace(first=first_colour(record, by_key, game, named, flags.first))
    try:
        return _configure(options)
    except OptionError as error:
        is_flag = getattr(flags, error.option) is not None
        tag = None if is_flag else _rule_tag(by_key, error.option)
        place = tag.span if tag else Span("", record.line, 1)
        record.problems.append(place.problem("bad-tag", str(error)))
        return None


def _chosen_options(record: Record, by_key: TagsByKey, flags: Options) -> Options | None:
    """The flags, with the tags' choices where they make none. None if such a tag is bad."""
    chosen = flags._asdict()
    faults = []
    for option, rule in tags.RULE_TAGS.items():
        if tag := _rule_tag(by_key, option):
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
        return tags.bad_value(tag, error)


def _unnamed_game(
    record: Record, by_key: TagsByKey, options: Options, guess: str | None
) -> str | None:
    match = by_key.get("match")
    game = DRAGON_STONES.id if match and tags.is_three_question(match.value) else guess
    if game is None and not record.problems:
        record.problems.append(_ambiguous(record.moves[0]))
    if game and (event := by_key.get("event")):
        _check_event(record, event, GAMES[game])
    if game == DRAGON_STONES.id and (options.tournament or options.opening == "centre"):
        message = "no game is named, and Dragon Stones has no opening rule; --game pente has"
        record.notes.append(Problem("ignored-rule", message, record.line, 1))
    return game


def _check_event(record: Record, event: Tag, guess: Rules) -> None:
    """Refuses an Event tag, such as `Gomoku Cup`, that names another game than the one guessed."""
    from stonecli.notation.titles import games_named, plays_alike  # few records need its patterns

    games = games_named(event.value)
    if games and not any(plays_alike(guess, game) for game in games):
        title = games[0].title
        message = f"the event names {title}, but no tag does, so this would be {guess.title}"
        record.problems.append(event.problem("ignored-text", message, f'add [Game "{title}"]'))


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
    """Without a Players tag, a third name, colour, label or score still shows a third player."""
    fewest = 2
    if position := by_key.get(tags.POSITION_KEY):
        from stonecli.notation.position_tag import seats_shown

        fewest = max(fewest, seats_shown(position.value, FIVE_STONES))
        record.depends_on_more_than_tags |= fewest > 2
    named = 0
    for player in range(1, MAX_PLAYERS + 1):
        tag = tags.first_of(by_key, tags.name_keys(player, FIVE_STONES))
        if not (tag and tags.player_name(tag.value)):
            break
        named = player
    if named > 2:
        return max(named, fewest)
    orders = [*record.orders, record.opponents, first_labels(record)]
    if named < 2 and fewest < (listed := max(map(len, orders))) <= MAX_PLAYERS:
        record.tags.append(Tag("Players", str(listed), record.line, 1))
        return listed
    claims = (by_key.get("result"), record.result)
    written = (claim.value for claim in claims if claim and not re.search(LETTER, claim.value))
    scores = [len(results.scores_in(text)) for text in written]
    return max([fewest] + [count for count in scores if count <= MAX_PLAYERS])
