"""Puts games, their boards and their standings into one page that needs nothing else."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib import resources
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from stonecli.batch.driver import Judged
from stonecli.collection.names import Aliases
from stonecli.collection.stats_answer import EventTables
from stonecli.draw.svg import FONTS
from stonecli.formats.detection import OUR_PAGE
from stonecli.notation.tags import BLANK_VALUES
from stonecli.referee.summary import summary_of
from stonecli.table import wording
from stonecli.table.game_list import GameEntry, entry_of
from stonecli.table.wording import seat_label, tidy
from stonecli.webpage.boards import PageBoard, look_of, page_board
from stonecli.webpage.steps import PageStep, fault_lines, steps_of
from stonecli.words import counted

_LONGEST_LABEL = 200


class PageGame(NamedTuple):
    """A game as the template takes it. One whose rules are not known has no board, and one step."""

    number: int
    entry: GameEntry
    about: str  # the game, round, date and event, and any ending off the board
    names: list[str]
    players: list[str]  # `Ana (Red)`
    board: int | None
    steps: list[PageStep]

    @property
    def main_line(self) -> list[PageStep]:
        return [step for step in self.steps if "depth" not in step]

    @property
    def final_stones(self) -> dict[str, int]:
        owners = {
            point: owner for step in self.main_line for point, owner in step["changes"].items()
        }
        return {point: owner for point, owner in owners.items() if owner}


def page_text(
    games: Sequence[Judged], tables: EventTables, aliases: Aliases, speed: float, first_turn: int
) -> str:
    """The page. `speed` is autoplay's turns a second, and a lone game opens at `first_turn`."""
    looks: dict[object, int] = {}
    boards: list[PageBoard] = []
    shown = []
    for number, judged in enumerate(games, 1):
        board, rules = None, judged.verdict.game and judged.verdict.game.rules
        if rules and (board := looks.setdefault(look_of(rules), len(looks))) == len(boards):
            boards.append(page_board(rules))
        shown.append(_page_game(number, judged, board, aliases))
    style, script = _asset("page.css"), _asset("page.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {"tidy": tidy, "counted": counted}
    return environment.from_string(_asset("page.html")).render(
        start=OUR_PAGE.decode(),
        title=_title(games, shown),
        games=shown,
        boards=boards,
        gradients=dict.fromkeys(gradient for board in boards for gradient in board.gradients),
        fonts=FONTS,
        tables=tables,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        data={
            "speed": speed,
            "firstTurn": first_turn,
            "boards": [
                {"size": (board.width, board.height), "places": board.places} for board in boards
            ],
            "games": [
                {"players": game.players, "board": game.board, "steps": game.steps}
                for game in shown
            ],
        },
    )


def _page_game(number: int, judged: Judged, board: int | None, aliases: Aliases) -> PageGame:
    verdict, record = judged.verdict, judged.verdict.record
    entry = entry_of(summary_of(*judged, with_turns=False))
    round_name = "" if wording.match_round(record.tag) else _tag(judged, "Round")
    parts = [
        entry.game,
        round_name and f"round {round_name}",
        wording.occasion(record.tag)[:_LONGEST_LABEL],
    ]
    if verdict.valid and not verdict.how:
        parts.append(record.termination or "")
    about = tidy(", ".join(filter(None, parts)))
    names = [name and aliases.usual_name(name) for name in record.players]
    if verdict.game is None:
        start = PageStep(turn=0, changes={}, faults=fault_lines(verdict.problems))
        return PageGame(
            number, entry, about, [_cut(name or "?") for name in names], [], None, [start]
        )
    rules = verdict.game.rules
    seats = range(1, rules.players + 1)
    shown = [_cut(names[seat - 1] or rules.colour(seat)) for seat in seats]
    players = [tidy(seat_label(rules, names, seat)) for seat in seats]
    return PageGame(number, entry, about, shown, players, board, steps_of(verdict))


def _title(games: Sequence[Judged], shown: Sequence[PageGame]) -> str:
    """The one game's players, or the event of most games that name one, or else their kind."""
    if len(shown) == 1:
        return " v ".join(shown[0].names)
    events = Counter(filter(None, (_tag(judged, "Event") for judged in games)))
    for event, count in events.most_common(1):
        if 2 * count > events.total():
            return event
    if all(wording.match_round(judged.verdict.record.tag) for judged in games):
        return "Three Question Dragon Stones"
    kinds = {game.entry.game for game in shown if game.board is not None}
    return f"{kinds.pop()} games" if len(kinds) == 1 else "Games"


def _cut(text: str) -> str:
    return tidy(text[:_LONGEST_LABEL])


def _tag(judged: Judged, name: str) -> str:
    value = _cut(judged.verdict.record.tag(name) or "")
    return "" if value in BLANK_VALUES else value


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """As a Content-Security-Policy names an inline style or script that it allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
