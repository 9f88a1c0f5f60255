"""The players beside a board: their stones, whose turn it is, and what each has captured."""

from collections.abc import Sequence

from stonecli.rules.game import Game
from stonecli.rules.games import Rules
from stonecli.table.screen.canvas import Area, Canvas
from stonecli.table.screen.theme import ACCENT, FAINT, Theme


def draw_players(
    canvas: Canvas,
    area: Area,
    theme: Theme,
    game: Game,
    names: Sequence[str | None],
    active: int | None,
    remarks: Sequence[str] = (),
) -> int:
    """`active` gets the arrow, and a remark follows each name. Returns the row after the last."""
    rules, y = game.rules, area.y
    for player in range(1, rules.players + 1):
        name, colour = names[player - 1], rules.colour(player)
        out = player in game.dropped and rules.players > 2
        asides = [colour if name else "", *remarks[player - 1 : player], "out" if out else ""]
        aside = ", ".join(filter(None, asides))
        if player == active:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
        x = canvas.put(area.x + 2, y, *theme.chip(rules, player)) + 1
        style = FAINT if out else "bold" if player == active else ""
        x = canvas.put(x, y, name or colour, style, max(area.right - x - len(aside) - 1, 8)) + 1
        canvas.put(x, y, aside, FAINT, area.right - x)
        y += 1
        if rules.capture_goal:
            taken, goal, unit = capture_count(rules, game.captured[player - 1])
            x = area.x + 6
            if goal <= 5:
                x = canvas.put(x, y, theme.either("●", "#") * min(taken, goal), ACCENT)
                x = canvas.put(x, y, theme.either("·", ".") * (goal - taken), FAINT) + 1
            canvas.put(x, y, f"{taken:g} of {goal} {unit}", FAINT, area.right - x)
            y += 1
    return y


def capture_count(rules: Rules, stones: int) -> tuple[int, int, str]:
    """Captures and their goal: in pairs, in the games where stones only ever go in pairs."""
    if rules.longest_capture == 2 and not rules.poof:
        return stones // 2, rules.capture_goal // 2, "pairs"
    return stones, rules.capture_goal, "stones"
