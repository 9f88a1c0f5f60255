"""Draws a game's picture: title and players above the board, and what happened below it."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from stonecli.draw import svg
from stonecli.draw.scene import Scene
from stonecli.draw.svg_board import SvgBoard, SvgStone
from stonecli.rules.turns import Played, Point
from stonecli.words import printable

_PAPER, _INK, _FAINT_INK = "#faf7f0", "#22262d", "#6b6f76"

# In pixels.
_MARGIN = 18
_LEAST_ROOM = 500  # between the margins, so that a small board leaves room for the words
_TITLE_HEIGHT, _TITLE_BASELINE = 48, 35
_PLAYER_HEIGHT, _PLAYER_STONE_RADIUS = 32, 11
_LINE_HEIGHT = 21
_TITLE_SIZE, _NAME_SIZE, _CAPTION_SIZE, _EVENT_SIZE, _SMALL_SIZE = 20, 16, 15, 14, 13

_MOST_STATUS_LINES = 3
_MOST_FOOTNOTE_LINES = 8

NO_BREAK_SPACE = "\xa0"

_ELLIPSIS = "..."
_BOLD_WIDENING = 1.13
_WIDE_CHARACTERS = "MWmw@%ЖШЩЮжшщю"
_NARROW_CHARACTERS = " \xa0.,:;'!|()-fijlrtIJ"


class Figure(NamedTuple):
    """Everything that a picture of a game says."""

    scene: Scene
    names: Sequence[str | None]
    captures: Sequence[str] = ()  # each player's, in words; empty in a game without captures
    event: str = ""
    caption: str = ""
    status: str = ""  # who is to move, how the game ended, or why it could not go on
    numbers: Mapping[Point, int] | None = None  # the turn that put each stone there
    footnote: str = ""

    def name(self, player: int) -> str:
        """A player's name, or else their colour."""
        return self.names[player - 1] or self.scene.rules.colour(player)


def numbered(figure: Figure, history: Sequence[Played]) -> Figure:
    """The figure with its stones numbered by turn, and a footnote for those that are gone."""
    rules = figure.scene.rules
    numbers: dict[Point, int] = {}
    gone: list[tuple[int, Point]] = []
    for number, played in enumerate(history, 1):
        if played.repeated and rules.stalemate:  # that turn loses, and changes no stone
            continue
        for point in played.turn.points:
            if point in numbers:
                gone.append((numbers[point], point))
            numbers[point] = number
        gone += [(numbers.pop(point), point) for point in played.captured]
    footnote = ""
    if gone:
        entries = [f"{number} at {rules.spell(point)}" for number, point in sorted(gone)]
        listed = ", ".join(entry.replace(" ", NO_BREAK_SPACE) for entry in entries)
        footnote = f"Replaced: {listed}" if rules.replacing else f"Captured: {listed}"
    return figure._replace(numbers=numbers, footnote=footnote)


def draw_figure(figure: Figure, least_height: int = 0) -> svg.Drawing:
    """The figure as SVG. `least_height` lets all the frames of an animation have one size."""
    rules = figure.scene.rules
    players = range(1, rules.players + 1)
    board_width = SvgBoard(rules).width
    room = max(board_width, _LEAST_ROOM)
    width = room + 2 * _MARGIN
    players_per_row = 2 if rules.players in (2, 4) else 3
    board_top = _TITLE_HEIGHT + ceil(rules.players / players_per_row) * _PLAYER_HEIGHT + 6
    board = SvgBoard(rules, (width - board_width) // 2, board_top)
    footer_top = board_top + board.height + 8
    footer = list(_footer(figure, room, footer_top))
    height = max(footer_top + len(footer) * _LINE_HEIGHT + _MARGIN, least_height)

    gradients = (SvgStone(rules, player, _PLAYER_STONE_RADIUS).gradient() for player in players)
    elements = [
        svg.Shape(f"<defs>{''.join(gradients)}</defs>", svg.Box(0, 0, width, height)),
        svg.rect(0, 0, width, height, _PAPER),
        *board.empty(),
        *_title(figure, room),
        *_players(figure, room, players_per_row),
        *board.position(figure.scene, figure.numbers),
        *footer,
    ]
    people = " v ".join(figure.name(player)[:60] for player in players)
    description = printable(f"{rules.title}: {people}. {figure.caption}")
    return svg.Drawing(width, height, description, elements)


def _title(figure: Figure, room: int) -> Iterator[svg.Shape]:
    """The game's title on the left, and the event on the right."""
    title = figure.scene.rules.title
    yield svg.text(_MARGIN, _TITLE_BASELINE, title, _TITLE_SIZE, _INK, bold=True)
    room_left = room - text_width(title, _TITLE_SIZE, bold=True) - 24
    if event := fitted(figure.event, room_left, _EVENT_SIZE):
        right = _MARGIN + room
        yield svg.text(right, _TITLE_BASELINE, event, _EVENT_SIZE, _FAINT_INK, anchor="end")


def _players(figure: Figure, room: int, per_row: int) -> Iterator[svg.Shape]:
    """Each player's stone, name and captures."""
    rules = figure.scene.rules
    column_width = room // per_row
    name_indent, gap = 30, 10
    name_room = column_width - name_indent - 8
    if figure.captures:
        name_room -= gap + text_width("00 of 00 stones", _SMALL_SIZE)
    for player in range(1, rules.players + 1):
        row, column = divmod(player - 1, per_row)
        left = _MARGIN + column * column_width
        middle = _TITLE_HEIGHT + row * _PLAYER_HEIGHT + 14
        baseline = middle + 6

        stone = SvgStone(rules, player, _PLAYER_STONE_RADIUS)
        yield from stone.body(left + _PLAYER_STONE_RADIUS, middle)
        if stone.letter:
            yield stone.label(left + _PLAYER_STONE_RADIUS, middle, stone.letter)
        name = fitted(figure.name(player), name_room, _NAME_SIZE)
        yield svg.text(left + name_indent, baseline, name, _NAME_SIZE, _INK)
        if figure.captures:
            x = left + name_indent + text_width(name, _NAME_SIZE) + gap
            yield svg.text(x, baseline, figure.captures[player - 1], _SMALL_SIZE, _FAINT_INK)


def _footer(figure: Figure, room: int, top: int) -> Iterator[svg.Shape]:
    """The caption, the status and the footnote, as one element for each line."""
    baseline = top + _LINE_HEIGHT
    caption = fitted(figure.caption, room, _CAPTION_SIZE)
    yield svg.text(_MARGIN, baseline, caption, _CAPTION_SIZE, _INK)
    for line in wrapped(figure.status, room, _CAPTION_SIZE, _MOST_STATUS_LINES, bold=True):
        baseline += _LINE_HEIGHT
        yield svg.text(_MARGIN, baseline, line, _CAPTION_SIZE, _INK, bold=True)
    for line in wrapped(figure.footnote, room, _SMALL_SIZE, _MOST_FOOTNOTE_LINES):
        baseline += _LINE_HEIGHT
        yield svg.text(_MARGIN, baseline, line, _SMALL_SIZE, _FAINT_INK)


def text_width(text: str, size: int, bold: bool = False) -> int:
    """A generous guess at the text's width in pixels, since whoever views an SVG picks its font."""
    return round(sum(map(_width_in_ems, text)) * _em(size, bold))


def fitted(text: str, room: int, size: int, bold: bool = False) -> str:
    """The text as one printable line, cut short with `...` if it is wider than `room`."""
    text = text[:room]  # a tag can be megabytes long, and more than this could never fit
    text = printable(" ".join(text.split()))
    if text_width(text, size, bold) <= room:
        return text
    room -= text_width(_ELLIPSIS, size, bold)
    return _start_that_fits(text, room, size, bold).rstrip() + _ELLIPSIS


def wrapped(text: str, room: int, size: int, most_lines: int, bold: bool = False) -> list[str]:
    """The text as lines no wider than `room`, broken at spaces. The last may be cut short."""
    rest = printable(text[: room * most_lines])
    lines: list[str] = []
    while rest and len(lines) < most_lines - 1:
        line = _start_that_fits(rest, room, size, bold)
        if line != rest:
            line = line.rpartition(" ")[0] or line
        lines.append(line.replace(NO_BREAK_SPACE, " "))
        rest = rest[len(line) :].lstrip()
    if rest:
        lines.append(fitted(rest, room, size, bold))
    return lines


def _start_that_fits(text: str, room: int, size: int, bold: bool) -> str:
    ems_left = room / _em(size, bold)
    for index, character in enumerate(text):
        ems_left -= _width_in_ems(character)
        if ems_left < 0:
            return text[:index]
    return text


def _em(size: int, bold: bool) -> float:
    """The width in pixels of the font's widest letters."""
    return size * _BOLD_WIDENING if bold else size


def _width_in_ems(character: str) -> float:
    if combining(character):
        return 0
    if character in _WIDE_CHARACTERS or east_asian_width(character) in ("W", "F"):
        return 1
    if character in _NARROW_CHARACTERS:
        return 0.36
    return 0.64 if character.islower() or character.isdigit() else 0.8
