"""The players beside a board: their stones, whose turn it is, and what each has captured."""

from collections.abc import Sequence

from stonecli.rules.game import Game
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.captures import captures
from stonecli.terminal.theme import ACCENT, FAINT, Theme


def draw_players(
    canvas: Canvas,
    area: Area,
    theme: Theme,
    game: Game,
    names: Sequence[str | None],
    active: int | None,
    remarks: Sequence[str] = (),
) -> int:
    """`active` gets the arrow, and a remark follows each name. Returns the row of the rule."""
    rules, y = game.rules, area.y
    for player in range(1, rules.players + 1):
        name, colour = names[player - 1], rules.colour(player)
        out = player in game.dropped and rules.players > 2
        said = ", ".join(filter(None, [*remarks[player - 1 : player], "out" if out else ""]))
        aside = f"({colour}) {said}".rstrip() if name else said
        if player == active:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
        x = canvas.put(area.x + 2, y, *theme.chip(rules, player)) + 1
        style = FAINT if out else "bold" if player == active else ""
        x = canvas.put(x, y, name or colour, style, max(area.right - x - len(aside) - 1, 8)) + 1
        canvas.put(x, y, aside, FAINT, area.right - x)
        y += 1
        if rules.capture_goal:
            count = captures(game, player)
            taken, goal, _ = count
            x = area.x + 6
            if goal <= 5:
                x = canvas.put(x, y, theme.either("●", "#") * min(taken, goal), ACCENT)
                x = canvas.put(x, y, theme.either("·", ".") * (goal - taken), FAINT) + 1
            canvas.put(x, y, str(count), FAINT, area.right - x)
            y += 1
    canvas.put(area.x, y, theme.either("─", "-") * area.width, FAINT)
    return y
