"""Lays a figure out: title and players above the board, and what happened below it."""

from collections.abc import Iterator

from stonecli.draw.board_shapes import BoardShapes, initial, stone_label, stone_shapes
from stonecli.draw.figure import Figure
from stonecli.draw.shapes import Box, Drawing, Shape, Text, fitted, flowed, text_width
from stonecli.words import printable

_PAPER, _INK, _FAINT = "#faf7f0", "#22262d", "#6b6f76"
_MARGIN = 18
_NARROWEST = 500
_TITLE_HEIGHT = 48
_PLAYER_HEIGHT = 32
_LINE_HEIGHT = 21
_VERDICT_LINES = 3
_FOOTNOTE_LINES = 8


def lay_out(figure: Figure, least_height: int = 0) -> Drawing:
    rules = figure.scene.rules
    size = BoardShapes(rules)
    room = max(size.width, _NARROWEST)
    width = room + 2 * _MARGIN
    per_row = 2 if rules.players in (2, 4) else 3
    top = _TITLE_HEIGHT + -(-rules.players // per_row) * _PLAYER_HEIGHT + 6
    board = BoardShapes(rules, (width - size.width) // 2, top)
    footer = list(_footer(figure, room, top + board.height + 8))
    height = max(footer[-1].y + _MARGIN, least_height)
    shapes = [
        Box(0, 0, width, height, _PAPER),
        *board.empty(),
        *_title(figure, room),
        *_players(figure, room, per_row),
        *board.position(figure.scene, figure.numbers),
        *footer,
    ]
    people = " v ".join(_name(figure, player)[:60] for player in range(1, rules.players + 1))
    return Drawing(width, height, printable(f"{rules.title}: {people}. {figure.caption}"), shapes)


def _name(figure: Figure, player: int) -> str:
    return figure.names[player - 1] or figure.scene.rules.colour(player)


def _title(figure: Figure, room: int) -> Iterator[Shape]:
    title = figure.scene.rules.title
    yield Text(_MARGIN, 35, title, 20, _INK, bold=True)
    if event := fitted(figure.event, room - text_width(title, 20, bold=True) - 24, 14):
        yield Text(_MARGIN + room, 35, event, 14, _FAINT, anchor="end")


def _players(figure: Figure, room: int, per_row: int) -> Iterator[Shape]:
    rules, share = figure.scene.rules, room // per_row
    for player in range(1, rules.players + 1):
        row, column = divmod(player - 1, per_row)
        left, y = _MARGIN + column * share, _TITLE_HEIGHT + row * _PLAYER_HEIGHT + 14
        yield from stone_shapes(rules, player, left + 11, y, 11)
        if letter := initial(rules, player):
            yield stone_label(rules, player, left + 11, y, 11, letter)
        tally = figure.tallies[player - 1] if figure.tallies else ""
        reserved = text_width("00 of 00 stones", 13) + 10 if tally else 0
        name = fitted(_name(figure, player), share - 38 - reserved, 16)
        yield Text(left + 30, y + 6, name, 16, _INK)
        if tally:
            yield Text(left + 40 + text_width(name, 16), y + 6, tally, 13, _FAINT)


def _footer(figure: Figure, room: int, y: int) -> Iterator[Text]:
    paragraphs = (
        ([fitted(figure.caption, room, 15)], 15, _INK, False),
        (flowed(figure.verdict, room, 15, _VERDICT_LINES, bold=True), 15, _INK, True),
        (flowed(figure.footnote, room, 13, _FOOTNOTE_LINES), 13, _FAINT, False),
    )
    for lines, size, fill, bold in paragraphs:
        for line in lines:
            y += _LINE_HEIGHT
            yield Text(_MARGIN, y, line, size, fill, bold)
