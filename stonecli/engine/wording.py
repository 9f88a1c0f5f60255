"""An analysis or a review as sentences, as JSON fields, and as comments in a record."""

from collections.abc import Sequence

from stonecli.engine.analysis import Analysis
from stonecli.engine.review import LOSING_TURN, MISSED_WIN, Mistake
from stonecli.notation.record import Line, Move, Record
from stonecli.referee.verdict import outcome_phrase, player_label
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import counted, printable

# Each phrase applies from its score upwards. Below them all, the mover is far behind.
OUTLOOKS = {"far ahead": 350, "ahead": 120, "about level": -120, "behind": -350}

SIGNATURE = "Review: "
PROVED_LINE, _DEFENCE = "proved line", "a defence, by the estimate"
# How every comment starts that a review writes, so that a later one replaces those and no others.
_OWN_WORDS = (
    "missed a forced win: ",
    "allowed a forced win: ",
    "lost the game: ",
    "lost on the spot",
    PROVED_LINE,
    _DEFENCE,
)
_OWN_COMMENTS = tuple(SIGNATURE + words for words in _OWN_WORDS)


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


def review_lines(record: Record, rules: Rules, mistakes: Sequence[Mistake]) -> list[str]:
    """A sentence for each mistake, with its proved line and any advice beneath it."""
    lines = []
    for mistake in mistakes:
        who = printable(player_label(rules, record.players, mistake.player))
        played = rules.spell(mistake.played)
        lines.append(f"turn {mistake.turn}, {who}: {played} {_consequence(rules, mistake)}.")
        if mistake.line:
            lines.append(f"  proved line: {' '.join(map(rules.spell, mistake.line))}")
        if advice := _advice(rules, mistake):
            lines.append(f"  instead: {advice}")
            lines.append(f"  its line: {' '.join(map(rules.spell, mistake.defence))}")
    return lines or ["No forced win was found to be missed or allowed."]


def mistake_fields(rules: Rules, mistake: Mistake) -> dict[str, object]:
    """The JSON fields for one mistake."""
    return {
        "turn": mistake.turn,
        "player": mistake.player,
        "played": rules.spell(mistake.played),
        "kind": mistake.kind,
        "win_in": mistake.win_in,
        "line": [rules.spell(turn) for turn in mistake.line],
        "instead": rules.spell(mistake.instead) if mistake.instead else None,
        "instead_line": [rules.spell(turn) for turn in mistake.defence],
    }


def annotate(record: Record, rules: Rules, mistakes: Sequence[Mistake]) -> None:
    """Writes the mistakes into the record, in place of those of an earlier review."""
    for move in record.moves:
        move.comments = tuple(text for text in move.comments if not text.startswith(_OWN_COMMENTS))
        move.variations = tuple(line for line in move.variations if not _is_from_review(line))
    for mistake in mistakes:
        move = record.moves[mistake.turn - 1]
        move.marks = move.marks or ("??" if mistake.kind == LOSING_TURN else "?")
        comment = SIGNATURE + _consequence(rules, mistake)
        if advice := _advice(rules, mistake):
            comment += f"; {advice}"
        elif mistake.seemed_lost:
            comment += "; it was probably lost already (an estimate)"
        move.comments += (comment,)
        if mistake.line:
            # A variation replaces its turn, so a refutation begins by playing that turn again.
            turns = mistake.line if mistake.kind == MISSED_WIN else (move.turn, *mistake.line)
            move.variations += (_variation(turns, PROVED_LINE),)
        if mistake.defence:
            move.variations += (_variation(mistake.defence, _DEFENCE),)


def _variation(turns: Sequence[Turn], comment: str) -> Line:
    return Line([Move(turn) for turn in turns], [SIGNATURE + comment])


def _is_from_review(variation: Line) -> bool:
    return any(comment.startswith(_OWN_COMMENTS) for comment in variation.comments)


def _consequence(rules: Rules, mistake: Mistake) -> str:
    """What the turn did, in words that follow its name."""
    wins = "wins at once" if mistake.win_in == 1 else f"wins in {mistake.win_in}"
    if mistake.kind == MISSED_WIN:
        better = rules.spell(mistake.line[0])
        return f"missed a forced win: {better} {wins}, and none was found after the turn played"
    if mistake.win_in == 0:
        return "lost on the spot"
    harm = "lost the game" if mistake.kind == LOSING_TURN else "allowed a forced win"
    return f"{harm}: {rules.colour(3 - mistake.player)} now {wins}"


def _advice(rules: Rules, mistake: Mistake) -> str | None:
    if mistake.instead:
        return f"no forced win was found against {rules.spell(mistake.instead)} (an estimate)"
    return None
