"""Analyses and reviews as sentences, as JSON fields, and as comments in a record."""

from collections.abc import Sequence

from stonecli.engine.analysis import Analysis
from stonecli.engine.review import LOSING_TURN, MISSED_WIN, Finding
from stonecli.notation.record import Line, Move, Record
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import counted, printable

# Starts every comment that a review writes, so that a later review can replace them.
SIGNATURE = "Review: "


def _spelled(rules: Rules, turns: Sequence[Turn]) -> list[str]:
    return [rules.spell(turn) for turn in turns]


def _wins(turns: int) -> str:
    return "wins at once" if turns == 1 else f"wins in {turns}"


def analysis_lines(game: Game, names: Sequence[str | None], found: Analysis) -> list[str]:
    rules = game.rules
    if game.outcome or found.best is None:
        ending = outcome_phrase(rules, names, game.outcome) if game.outcome else ""
        return [printable(f"The game is over: {ending}. Try --review, or --turn N.")]
    colour = rules.colour(game.to_move)
    proved = "proved against every defence" + ", and no win is quicker" * found.shortest
    if found.win_in == 1:
        verdict = f"{colour} wins at once."
    elif found.win_in:
        verdict = f"{colour} wins in {found.win_in}: {proved}."
    elif found.loss_in is not None:
        verdict = f"{colour} loses in {max(found.loss_in, 1)}: {proved}."
    elif found.outlook:
        looked = f"looking {counted(found.depth, 'turn')} ahead"
        verdict = f"Estimate, not a proof: {colour} is {found.outlook} ({found.score:+}, {looked})."
    else:
        verdict = "Estimate, not a proof: with three or more players it looks one turn ahead."
    return [
        printable(f"{player_label(rules, names, game.to_move)} to move. {verdict}"),
        f"best: {rules.spell(found.best)}",
        f"line: {' '.join(_spelled(rules, found.line))}",
    ]


def analysis_fields(game: Game, found: Analysis) -> dict[str, object]:
    return {
        "turn": len(game.history),
        "to_move": None if game.outcome else game.to_move,
        "best": found.best and game.rules.spell(found.best),
        "line": _spelled(game.rules, found.line),
        "win_in": found.win_in,
        "loss_in": found.loss_in,
        "shortest": found.shortest,
        "estimate": found.score,
        "nodes": found.nodes,
    }


def finding_fields(rules: Rules, finding: Finding) -> dict[str, object]:
    return {
        "turn": finding.turn,
        "player": finding.player,
        "played": rules.spell(finding.played),
        "kind": finding.kind,
        "win_in": finding.win_in,
        "line": _spelled(rules, finding.line),
        "instead": finding.instead and rules.spell(finding.instead),
    }


def _reason(rules: Rules, finding: Finding) -> str:
    if finding.kind == MISSED_WIN:
        better = f"{rules.spell(finding.line[0])} {_wins(finding.win_in)}"
        return f"missed a forced win: {better}, and none was found after the turn played"
    if finding.win_in == 0:
        return "lost on the spot"
    deed = "lost the game" if finding.kind == LOSING_TURN else "allowed a forced win"
    return f"{deed}: {rules.colour(3 - finding.player)} now {_wins(finding.win_in)}"


def _advice(rules: Rules, finding: Finding) -> str | None:
    if finding.instead:
        return f"no forced win was found against {rules.spell(finding.instead)} (an estimate)"
    return None


def review_lines(record: Record, rules: Rules, findings: Sequence[Finding]) -> list[str]:
    lines = []
    for finding in findings:
        who = printable(player_label(rules, record.players, finding.player))
        played = rules.spell(finding.played)
        lines.append(f"turn {finding.turn}, {who}: {played} {_reason(rules, finding)}.")
        if finding.line:
            lines.append(f"  proved line: {' '.join(_spelled(rules, finding.line))}")
        if advice := _advice(rules, finding):
            lines.append(f"  instead: {advice}")
    return lines or ["No forced win was found to be missed or allowed."]


def _is_ours(variation: Line) -> bool:
    return any(comment.startswith(SIGNATURE) for comment in variation.comments)


def annotate(record: Record, rules: Rules, findings: Sequence[Finding]) -> None:
    """Writes the findings into the record, in place of those of an earlier review."""
    for move in record.moves:
        move.comments = tuple(text for text in move.comments if not text.startswith(SIGNATURE))
        move.variations = tuple(line for line in move.variations if not _is_ours(line))
    for finding in findings:
        move = record.moves[finding.turn - 1]
        move.marks = move.marks or ("??" if finding.kind == LOSING_TURN else "?")
        remarks = filter(None, (_reason(rules, finding), _advice(rules, finding)))
        move.comments += (SIGNATURE + "; ".join(remarks),)
        if finding.line:
            # A variation replaces its turn, so a refutation begins by playing that turn again.
            turns = finding.line if finding.kind == MISSED_WIN else (move.turn, *finding.line)
            move.variations += (Line([Move(turn) for turn in turns], [SIGNATURE + "proved line"]),)
