"""Judges one record: its legal turns, the first illegal one, and its claimed result."""

from stonecli.notation.record import Move, Record, Tag
from stonecli.notation.results import result_for, winner_of
from stonecli.problems import Problem
from stonecli.referee.numbering import first_miscount
from stonecli.referee.verdict import Verdict
from stonecli.referee.wording import outcome_phrase, player_label
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import Turn
from stonecli.rules.variants import DRAGON_STONES


def judge(record: Record, require_finished: bool = False) -> Verdict:
    if record.rules is None:
        return Verdict(record, None, _in_order(record.problems), list(record.notes))
    game = Game(record.rules)
    illegal = _play_through(game, record)
    legal = len(game.history) - bool(illegal and game.mid_turn and illegal.code != "short-turn")
    problems, notes = list(record.problems), list(record.notes)
    miscount = first_miscount(record, game, legal + bool(illegal))
    notes += [miscount] if miscount else []
    notes += _repetitions(record, game) if record.rules.replacing else []
    if illegal:
        problems.append(_illegal_turn(record, game, legal, illegal, miscount))
    elif not problems:
        problems += _result_problems(record, game, require_finished)
    fault = illegal.point if illegal else None
    return Verdict(record, game, _in_order(problems), _in_order(notes), fault)


def _in_order(found: list[Problem]) -> list[Problem]:
    return sorted(found, key=lambda problem: (problem.line or 0, problem.column or 0))


def _play_through(game: Game, record: Record) -> IllegalTurn | None:
    connect6 = game.rules.turn_stones == 2 and not game.rules.replacing
    for move in record.moves:
        try:
            game.play(move.turn)
        except IllegalTurn as illegal:
            # Its stones go down one by one, so a legal first stone stands.
            first = Turn(move.turn.points[:1])
            if connect6 and illegal.code in ("occupied", "off-board") and not game.check(first):
                game.play(first)
                if game.outcome:
                    game.undo()
            return illegal
    return None


def _at(move: Move, code: str, message: str, turn: int, hint: str | None = None) -> Problem:
    length = len(move.text.partition("\n")[0].rstrip()) or 1
    return Problem(code, message, move.line, move.column, length, turn, hint)


def _illegal_turn(
    record: Record, game: Game, legal: int, illegal: IllegalTurn, miscount: Problem | None
) -> Problem:
    rules, move, hint = game.rules, record.moves[legal], illegal.hint
    message = f"turn {legal + 1}, {player_label(rules, record.players, game.to_move)}: "
    message += illegal.message
    if game.outcome:
        ending = outcome_phrase(rules, record.players, game.outcome)
        message = f"turn {legal + 1}, {rules.spell(move.turn)}: {illegal.message}, where {ending}"
    if illegal.code == "opening":
        hint = f"--game {DRAGON_STONES.id} is Pente with no opening rule"
        if rules.id != "pente":
            hint = "--no-tournament lifts this rule" if legal else "--opening free lifts this rule"
            hint = None if legal and rules.arms else hint
    elif miscount:
        message += f"; the move number on line {miscount.line} was already out of step"
        hint = hint or "a move may be missing, or written twice, just before that number"
    return _at(move, illegal.code, message, legal + 1, hint)


def _repetitions(record: Record, game: Game) -> list[Problem]:
    rules, notes = game.rules, []
    for turn, (played, move) in enumerate(zip(game.history, record.moves, strict=False), 1):
        if played.repeated and not rules.stalemate:
            message = (
                f"turn {turn}, {player_label(rules, record.players, played.player)}: "
                f"{rules.spell(played.turn)} again, which would lose with the stalemate rule on"
            )
            notes.append(_at(move, "repeat", message, turn))
        if played.occurrence == 3 and not rules.repetition:
            message = f"after turn {turn} the same position has stood three times"
            notes.append(_at(move, "repetition", message, turn))
    return notes


def _result_problems(record: Record, game: Game, require_finished: bool) -> list[Problem]:
    rules, outcome, claimed = game.rules, game.outcome, record.claimed
    turns = len(game.history)
    written = [record.result, record.find_tag("Result")]
    claims = [claim for claim in written if claim and claim.value.strip() not in "*?"]
    last = record.moves[-1] if record.moves else Move(Turn(()), record.line, 1)
    place = claims[0] if claims else Tag("", "", last.line, last.column, len(last.text) or 1)
    winner = winner_of(claimed)
    if outcome and claimed and claimed != (actual := result_for(outcome.winner, rules.players)):
        ending = outcome_phrase(rules, record.players, outcome)
        message = (
            f"the record claims {claimed}, but the board shows {actual}: {ending} at turn {turns}"
        )
        return [place.problem("wrong-result", message)]
    if winner and winner in game.dropped:
        loser = player_label(rules, record.players, winner)
        return [place.problem("wrong-result", f"the record claims {claimed}, but {loser} is out")]
    if require_finished and not outcome and not (claimed and record.termination):
        lacks = "no Termination tag says why" if claimed else "the record gives no result"
        hint = 'a game that ends early needs a result and a tag such as [Termination "resignation"]'
        return [place.problem("unfinished", f"the board has not decided it, and {lacks}", hint)]
    return []
