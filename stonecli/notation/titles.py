"""Reads the lines above a game that are not fields: which game they name, and what else matters."""

import re
from contextlib import suppress
from functools import lru_cache

from stonecli.notation import fields, results, spelling
from stonecli.notation.guess import guess_game, opens_with_pair
from stonecli.notation.phrases import COLOUR, NAME
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.spelling import LETTER
from stonecli.notation.tags import RULE_KEYS, chooses
from stonecli.problems import Problem
from stonecli.rules.variants import GAMES, Rules, find_game
from stonecli.words import quoted

VERSUS = rf"({NAME}) (?i:vs?\.?|versus|against) ({NAME})"

_MATTERS = (
    rf"{spelling.LIKE_A_POINT}|{fields.SIZE}",
    r"(?i)\b(?:[3-6]|three|four|five|six)\W?(?:players?|way|handed)\b|\bplayers:(?:.+?,){2}",
    r"(?i)\b(?:stalemate|repetition|rules?|rated|swap2?|handicap|overlines?|captures?|renju|caro"
    r"|cent(?:re|er) opening|(?:three|3)\W?questions?|variant|board:? (?:9|1[13579]))\b",
    r"(?i)\b(?:wins?|winner|won|los[et]s?|beats?|resign\w*|forfeit\w*|drawn?|g[ia]ves? up)\b",
    rf"(?i)\b(?:champion|victor):|\b{LETTER}++ (?:0\b\D{{1,40}} 1|1\b\D{{1,40}} 0)\b",  # `A 0, B 1`
    rf"(?i)\b(?:play\w*|as|is|was|has|had|with) {COLOUR}\b|\b{COLOUR} (?:to |mov|start|first|play)",
    r"(?i)\b(?:mov\w+|go|goes|went|play\w+) (?:first|second)\b|\bfirst move\b|\A[BW] ?[:=]",
)
_SCORES = rf"(?<![\w:./-]){spelling.SCORES}(?![:./-]\d)"
_NOT_REFEREED = ("renju", "caro", "chess")
_OTHER_NAMES = {"Keryo": "keryo", "5 Stones": "five-stones", "Connect Six": "connect6"}
_OTHER_NAMES |= {"Freestyle Gomoku": "freestyle", "Gomoku Freestyle": "freestyle"}


def read_title(record: Record, title: Tag) -> None:
    """Takes the game that a title names, with its size. Notes anything else that might matter."""
    if not record.opponents and (opponents := re.search(VERSUS, title.value)):
        record.opponents = opponents.groups()
    if tag_key(title.value) in _NOT_REFEREED and not _is_chosen(record, "game"):
        record.tags.insert(0, title._replace(name="Game"))
        return
    games, rest = games_named(title.value)
    if games and not _is_chosen(record, "game"):
        # `Pente club` does not make `c3+d4` a turn of Pente.
        is_other_game = games[0].turn_stones == 1 and rest.strip() and opens_with_pair(record)
        if is_other_game or not all(_plays_alike(games[0], game) for game in games):
            record.notes.append(_unused(title, games[0].title))
            return
        record.tags.insert(0, title._replace(name="Game", value=games[0].title))
    if games and (size := re.search(fields.SIZE, rest)) and not _is_chosen(record, "size"):
        record.tags.append(title._replace(name="Size", value=f"{size[1]}x{size[2]}"))
        rest = rest.replace(size[0], "", 1)
    if words := words_that_matter(rest) or _misspelled_game(rest) or _new_scores(record, rest):
        record.notes.append(_unused(title, words))


def check_heading(record: Record, heading: Tag) -> None:
    """A `#` line is a comment, but in Markdown it is a heading, and may say what a title would."""
    text = heading.value.lstrip("# ")
    games, _ = games_named(text)
    if games and not _is_chosen(record, "game"):
        guess = guess_game(record)
        if guess is None:
            record.tags.insert(0, heading._replace(name="Game", value=games[0].title))
        matters = guess is not None and not any(_plays_alike(GAMES[guess], game) for game in games)
    else:
        keys = {tag_key(tag.name) for tag in record.tags}
        rules = {tag_key(name) for name, _ in fields.read_fields(text).tags} & RULE_KEYS
        matters = bool(rules - keys)
    if matters:
        message = f"# starts a comment, so {quoted(text)} is not used"
        record.notes.append(
            heading.problem("ignored-text", message, "remove the # to have it read")
        )


def check_event(record: Record, event: Tag, guess: Rules) -> None:
    """Notes an Event tag, such as `Gomoku Cup`, that names another game than the one guessed."""
    games, _ = games_named(event.value)
    if games and not any(_plays_alike(guess, game) for game in games):
        message = f"the event names {games[0].title}, but no tag does, so this is {guess.title}"
        record.notes.append(
            event.problem("ignored-text", message, f'add [Game "{games[0].title}"]')
        )


def games_named(title: str) -> tuple[list[Rules], str]:
    """The games that a title names, and the title without them."""
    if tag_key(title) in map(tag_key, GAMES):
        with suppress(ValueError):
            return [find_game(title)], ""
    pattern, games = _game_names()
    return [games[tag_key(name)] for name in pattern.findall(title)], pattern.sub("", title)


@lru_cache(maxsize=1)
def _game_names() -> tuple[re.Pattern[str], dict[str, Rules]]:
    """A pattern for the games' titles, and each one's game. An id such as `boat` is too common."""
    ids = {rules.title: rules.id for rules in GAMES.values()}
    ids |= _OTHER_NAMES
    longest_first = sorted(ids, key=len, reverse=True)
    spaced = (r"[ _-]?".join(re.findall(rf"{LETTER}+|\d", name)) for name in longest_first)
    pattern = re.compile(rf"\b(?ai:{'|'.join(spaced)})\b")
    return pattern, {tag_key(name): GAMES[game] for name, game in ids.items()}


def words_that_matter(text: str) -> str | None:
    """The first words in a text that could bear on a verdict, if it has any."""
    found = filter(None, (re.search(pattern, text) for pattern in _MATTERS))
    return next((words[0] for words in found), None)


def _is_chosen(record: Record, option: str) -> bool:
    return any(chooses(tag, option) for tag in record.tags)


def _plays_alike(one: Rules, other: Rules) -> bool:
    """Whether two games differ at most in their names and in opening rules that are off."""
    same = {"id": "", "title": "", "has_centre_rule": False, "has_tournament_rule": False}
    return one._asdict() | same == other._asdict() | same


def _misspelled_game(title: str) -> str | None:
    from difflib import get_close_matches

    name = re.sub(r"(?i)\Agame\W+", "", title)
    known = [tag_key(rules.title) for rules in GAMES.values()]
    return name if get_close_matches(tag_key(name)[:20], known, n=1, cutoff=0.8) else None


def _new_scores(record: Record, title: str) -> str | None:
    """The result in a title such as `Ann v Bob 1-0`, unless the record gives the same one."""
    found = re.search(_SCORES, title)
    given = [
        results.scores_in(tag.value) for tag in (record.result, record.find_tag("Result")) if tag
    ]
    return found[0] if found and results.scores_in(found[0]) not in given else None


def _unused(title: Tag, words: str) -> Problem:
    message = f"this line is taken for a title, so {quoted(words)} in it is not used"
    hint = 'give a rule or a result as in "Size: 13", "Stalemate: off" or "Winner: Red"'
    return title.problem("ignored-text", message, hint)
