"""How a turn and a game's rules are written in GTP commands, for both server and client."""

import re

from stonecli.notation.spelling import PLAIN_TURN, turn_named
from stonecli.notation.tags import read_opening, read_size
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Options, Rules, configure

_SWITCHES = ("stalemate", "repetition", "tournament")


def read_vertex(text: str) -> Turn:
    """The turn, legal or not, that `K10`, `c3+d4`, `xc3` or `resign` names; else ValueError."""
    if text.lower() == "resign":
        return RESIGNATION
    if not re.fullmatch(PLAIN_TURN, text, re.ASCII | re.IGNORECASE):
        raise ValueError("invalid vertex")
    return turn_named(text)


def write_game(rules: Rules) -> str:
    """The arguments of `stones-game` that choose these rules."""
    words = [rules.id, f"size={rules.width}x{rules.height}"]
    if rules.replacing:
        words.append(f"stalemate={_on_or_off(rules.stalemate)}")
        words.append(f"repetition={_on_or_off(rules.repetition)}")
    if rules.has_tournament_rule:
        words.append(f"tournament={_on_or_off(rules.tournament)}")
    if rules.has_centre_rule:
        words.append(f"opening={'centre' if rules.centre_first else 'free'}")
    if rules.players > 2:
        words.append(f"players={rules.players}")
    return " ".join(words)


def _on_or_off(switch: bool) -> str:
    return "on" if switch else "off"


def read_game(game: str, *settings: str) -> Options:
    """The options that the arguments of `stones-game` choose. ValueError says what is wrong."""
    options = Options(game)
    for setting in settings:
        name, _, value = setting.lower().partition("=")
        if name in _SWITCHES and value in ("on", "off"):
            options = Options(**{**options._asdict(), name: value == "on"})
        elif name == "players" and value.isdecimal():
            options = options._replace(players=int(value))
        elif name == "size":
            options = options._replace(size=read_size(value))
        elif name == "opening":
            options = options._replace(opening=read_opening(value))
        else:
            raise ValueError(f"unknown setting {setting[:40]}")
    configure(options)
    return options
