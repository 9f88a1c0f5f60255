"""How games and turns are said in GTP, by either side."""

import re

from stonecli.notation.tags import read_opening, read_size
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Options, Rules, configure

_POINT = r"[a-z]\d{1,2}"
_TURN = re.compile(rf"(x?)({_POINT})(?:\+({_POINT}))?", re.ASCII | re.IGNORECASE)
_SWITCHES = ("stalemate", "repetition", "tournament")


def read_vertex(text: str) -> Turn:
    """`K10`, `c3+d4` or `xc3`, legal or not. ValueError for anything else."""
    found = _TURN.fullmatch(text)
    if not found:
        raise ValueError("invalid vertex")
    return Turn(tuple(Point.named(name) for name in found.groups()[1:] if name), bool(found[1]))


def game_words(rules: Rules) -> str:
    """The arguments of `stones-game` that choose these rules."""
    words = [rules.id, f"size={rules.width}x{rules.height}"]
    switches = _SWITCHES[:2] * rules.replacing + _SWITCHES[2:] * rules.has_tournament_rule
    words += (f"{name}={'on' if getattr(rules, name) else 'off'}" for name in switches)
    words += [f"opening={'centre' if rules.centre_first else 'free'}"] * rules.has_centre_rule
    words += [f"players={rules.players}"] * (rules.players > 2)
    return " ".join(words)


def read_game(game: str, *settings: str) -> Options:
    """The inverse of `game_words`. ValueError says what is wrong."""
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
