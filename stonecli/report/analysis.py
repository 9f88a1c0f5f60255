"""The analysis of one position, as sentences and as JSON fields."""

from collections.abc import Sequence

from stonecli.engine.analysis import Analysis
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.rules.game import Game
from stonecli.words import counted, printable

# Each phrase applies from its score upwards. Below them all, the mover is far behind.
OUTLOOKS = {"far ahead": 350, "ahead": 120, "about level": -120, "behind": -350}


def analysis_lines(game: Game, names: Sequence[str | None], analysis: Analysis) -> list[str]:
    """What was found, the best turn and the line of play. `names` are the players'."""
    rules = game.rules
    if game.outcome:
        ending = outcome_phrase(rules, names, game.outcome)
        return [printable(f"The game is over: {ending}. Try --review, or --turn N.")]
    mover = player_label(rules, names, game.to_move)
    line = [rules.spell(turn) for turn in analysis.line]
    return [
        printable(f"{mover} to move. {conclusion(rules.colour(game.to_move), analysis)}"),
        f"best: {line[0]}",
        f"line: {' '.join(line)}",
    ]


def conclusion(colour: str, analysis: Analysis) -> str:
    """What is proved or estimated for the colour that is to move."""
    proved = "proved against every defence"
    if analysis.shortest:
        proved += ", and no win is quicker"
    if analysis.win_in == 1:
        return f"{colour} wins at once."
    if analysis.win_in:
        return f"{colour} wins in {analysis.win_in}: {proved}."
    if analysis.loss_in == 0:
        return f"{colour} loses at once, whatever they play."
    if analysis.loss_in:
        return f"{colour} loses in {analysis.loss_in}: {proved}."
    score = analysis.score
    if score is None:
        return "Estimate, not a proof: with three or more players it looks one turn ahead."
    outlook = next((phrase for phrase, least in OUTLOOKS.items() if score >= least), "far behind")
    looking = f"looking {counted(analysis.depth, 'turn')} ahead"
    return f"Estimate, not a proof: {colour} is {outlook} ({score:+}, {looking})."


def analysis_fields(game: Game, analysis: Analysis) -> dict[str, object]:
    """The JSON fields for an analysed position."""
    return {
        "turn": len(game.history),
        "to_move": None if game.outcome else game.to_move,
        "best": game.rules.spell(analysis.best) if analysis.best else None,
        "line": [game.rules.spell(turn) for turn in analysis.line],
        "win_in": analysis.win_in,
        "loss_in": analysis.loss_in,
        "shortest": analysis.shortest,
        "estimate": analysis.score,
        "nodes": analysis.nodes,
    }


def error_fields(reason: str) -> dict[str, object]:
    """The JSON fields for a game that was not analysed."""
    return {"best": None, "line": [], "win_in": None, "loss_in": None, "nodes": 0, "error": reason}
