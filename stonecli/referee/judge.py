"""Judges one record: its legal turns, the first illegal one, and its claimed result."""

from collections.abc import Iterator

from stonecli import limits
from stonecli.notation.record import NOBODY, Line, Move, Record, Span, has_labels, variations_of
from stonecli.notation.results import result_for, winner_of
from stonecli.notation.spelling import REMARK_HINT
from stonecli.problems import Problem
from stonecli.referee.checks import result_fault
from stonecli.referee.numbering import first_miscount
from stonecli.referee.verdict import Verdict, outcome_phrase, player_label
from stonecli.rules.codes import REPETITIONS_TO_DRAW, UNDECIDED
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import Turn
from stonecli.rules.variants import DRAGON_STONES, Rules
from stonecli.words import quoted

# By the ending that a record's words tell of. A line with the fifth pair is reported as a line.
_SHOWN_BY = {
    "line": ("line",),
    "captures": ("captures", "line"),
    "stalemate": ("stalemate", "last-standing", "repetition"),
}


def judge(record: Record, require_finished: bool = False) -> Verdict:
    """Plays a record's main line through its rules, and returns the Verdict. It never raises.

    With `require_finished`, a game that the board has not decided is a problem unless the record
    gives both a result and a termination.
    """
    if record.rules is None:
        return Verdict(record, None, _in_order(record.problems), list(record.notes))
    try:
        game = Game(record.rules, record.start_position)
    except ValueError as error:  # a record that was built by hand, and not read
        refused = Problem("bad-tag", str(error), record.line, 1)
        return Verdict(record, None, _in_order([refused, *record.problems]), list(record.notes))
    illegal = _play_legal_turns(game, record)
    legal = len(game.history)
    if illegal and game.rules.split_turns:
        _play_legal_first_stone(game, record.moves[legal].turn, illegal)

    problems, notes = list(record.problems), list(record.notes)
    miscount, is_mended = first_miscount(record, game, legal + 1 if illegal else legal)
    if miscount:  # beside any other problem it is only a clue to that
        (notes if is_mended or illegal or problems else problems).append(miscount)
    if game.rules.replacing:
        notes += _repetition_notes(record, game)
    problems += _capture_problems(record, game)
    for found in variation_faults(record, game.rules):
        (notes if found.code == "variation" else problems).append(found)
    if illegal:
        problems.append(_illegal_turn(record, game, legal, illegal, miscount))
    elif not problems:
        problems += _result_problems(record, game, require_finished)
    problems, notes = _in_order(problems), _in_order(notes)
    fault = illegal.point if illegal else None
    return Verdict(
        record, game, problems + record.match_problems, notes + record.match_notes, fault
    )


def _in_order(found: list[Problem]) -> list[Problem]:
    return sorted(found, key=lambda problem: (problem.line or 0, problem.column or 0))


def _play_legal_turns(game: Game, record: Record) -> IllegalTurn | None:
    """Plays the record as far as it is legal, and returns the refusal that stopped it, if any."""
    try:
        if not has_labels(record.moves):
            game.play_all(record.turns)
            return None
        for move in record.moves:
            if move.label and move.player != game.to_move and not game.outcome:
                return _mislabelled(record, game, move.label)
            game.play(move.turn)
    except IllegalTurn as illegal:
        return illegal.with_traceback(None)  # which would hold the record in a cycle
    return None


def _mislabelled(record: Record, game: Game, label: Span) -> IllegalTurn:
    """The refusal of the next turn, whose label does not name the player to move."""
    rules, turns = game.rules, len(game.history)
    if record.moves[turns].player == NOBODY:
        why = "who is not a player of this game"
    elif turns == 0 and record.start_position:
        why = f"but the position has {rules.colour(game.to_move)} to move"
    elif turns == 0:
        why = f"but in this game of {rules.title} {rules.colour(1)} moves first"
    elif record.moves[turns - 1].label is label:
        why = (
            "like the turn before; turns go in the order of play, and not in a row for each player"
        )
    else:
        why = "whose turn it is not; a turn may be missing, or written twice"
    return IllegalTurn("wrong-turn", f"it is labelled {quoted(label.text)}, {why}")


def _play_legal_first_stone(game: Game, turn: Turn, illegal: IllegalTurn) -> None:
    """Connect6's stones go down one by one, so the first stands if only the second is refused."""
    first = Turn(turn.points[:1])
    if illegal.code in ("occupied", "off-board") and not game.check(first):
        game.play(first)
        if game.outcome:
            game.undo()


def _at(move: Move, code: str, message: str, turn: int, hint: str | None = None) -> Problem:
    return move.span.problem(code, message, hint)._replace(turn=turn)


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
        hint = _opening_hint(rules, legal)
    elif illegal.code == "wrong-turn" and move.turn.replaces and rules.longest_capture:
        hint = "captures are automatic: write only the stone that is played, as in N10 or N10*"
    elif miscount:
        message += f"; the move number on line {miscount.line} was already out of step"
        hint = hint or "a move may be missing, or written twice, just before that number"
    return _at(move, illegal.code, message, legal + 1, hint)


def _opening_hint(rules: Rules, legal: int) -> str | None:
    if rules.id == "pente":
        return f"--game {DRAGON_STONES.id} is Pente with no opening rule"
    if legal == 0:
        return "--opening free lifts this rule"
    return None if rules.arms else "--no-tournament lifts this rule"


def _repetition_notes(record: Record, game: Game) -> list[Problem]:
    rules, notes = game.rules, []
    for turn, (played, move) in enumerate(zip(game.history, record.moves, strict=False), 1):
        if played.repeated and not rules.stalemate:
            message = (
                f"turn {turn}, {player_label(rules, record.players, played.player)}: "
                f"{rules.spell(played.turn)} again, which would lose with the stalemate rule on"
            )
            notes.append(_at(move, "repeat", message, turn))
        if played.occurrence == REPETITIONS_TO_DRAW and not rules.repetition:
            message = f"after turn {turn} the same position has stood three times"
            notes.append(_at(move, "repetition", message, turn))
    return notes


def _capture_problems(record: Record, game: Game) -> list[Problem]:
    rules = game.rules
    for turn, move in enumerate(record.moves[: len(game.history)], 1):
        if not (move.marks_capture or move.captures):
            continue
        played = game.history[turn - 1]
        # In a game without captures, a `*` at the very end is the one that means no result.
        is_result = not rules.longest_capture and turn == len(record.moves) and "*" in move.text
        if move.marks_capture and not played.captured and not is_result:
            wrong = "is marked as a capture, and takes nothing"
        elif move.captures and sorted(move.captures) != sorted(played.captured):
            taken = ", ".join(map(rules.spell, sorted(played.captured)))
            wrong = f"takes {taken}, and not the stones that are listed"
        else:
            continue
        message = f"turn {turn}, {rules.spell(move.turn)} {wrong}"
        hint = f"check the turns so far; if they are right, write only {rules.spell(move.turn)}"
        return [_at(move, "capture-mark", message, turn, hint)]
    return []


def _result_problems(record: Record, game: Game, require_finished: bool) -> list[Problem]:
    rules, outcome, claimed = game.rules, game.outcome, record.claimed
    turns = len(game.history)
    place, winner = _place_of_result(record), winner_of(claimed)
    needs_end = require_finished and not (claimed and record.termination)
    on_board = (outcome.winner or 0) if outcome else UNDECIDED
    fault = result_fault(claimed, winner or 0, winner in game.dropped, on_board, needs_end)
    if fault and outcome:
        actual = result_for(outcome.winner, rules.players)
        ending = outcome_phrase(rules, record.players, outcome)
        message = (
            f"the record claims {claimed}, but the board shows {actual}: {ending} at turn {turns}"
        )
        return [place.problem("wrong-result", message)]
    for words, endings in record.board_claims:
        said = f"the record says {quoted(words.text)}"
        if not (endings or outcome):
            message = f"{said}, which is not all understood, and the board shows no end"
            hint = f"give only the result, as in {claimed or '1-0'}, and put the rest in {{braces}}"
            return [words.problem("ignored-text", message, hint)]
        if not outcome or (len(endings) == 1 and outcome.how not in _SHOWN_BY[endings[0]]):
            shown = outcome_phrase(rules, record.players, outcome) if outcome else "no end"
            message = f"{said}, but the board shows {shown}"
            return [words.problem("wrong-result", message, "a turn may be missing or mistyped")]
    if winner and fault == "wrong-result":
        loser = player_label(rules, record.players, winner)
        return [place.problem("wrong-result", f"the record claims {claimed}, but {loser} is out")]
    if fault:
        lacks = "no Termination tag says why" if claimed else "the record gives no result"
        hint = 'a game that ends early needs a result and a tag such as [Termination "resignation"]'
        return [place.problem("unfinished", f"the board has not decided it, and {lacks}", hint)]
    return []


def _place_of_result(record: Record) -> Span:
    """Where the record claims a result, or else its last move."""
    if record.claimed_at:
        return record.claimed_at
    return record.moves[-1].span if record.moves else Span("", record.line, 1)


def variation_faults(record: Record, rules: Rules) -> list[Problem]:
    """A note on the first illegal turn of each variation, or a problem if it may be a turn."""
    if not variations_of(record.moves, 0):
        return []
    game = Game(rules, record.start_position)
    notes: list[Problem] = []
    open_lines = [_play(record, game, [])]  # a stack, as variations may nest deeply
    while open_lines and len(notes) < limits.SYNTAX_PROBLEMS:
        if (variation := next(open_lines[-1], None)) is None:
            open_lines.pop()
        else:
            open_lines.append(_play(variation, game, notes))
    return notes


def _play(line: Line, game: Game, notes: list[Problem]) -> Iterator[Line]:
    """Plays a line and takes it back. Yields each variation when the game stands at its start."""
    turns_before = len(game.history)
    for move in line.moves:
        yield from move.variations
        if not move.turn.points and game.rules.players == 2:
            break  # a line may end in a resignation
        try:
            if game.mid_turn and game.history:
                break
            game.play(move.turn)
        except IllegalTurn as illegal:
            notes.append(_fault(move, illegal, game.rules, len(line.moves) == 1))
            break
    while len(game.history) > turns_before:
        game.undo()


def _fault(move: Move, illegal: IllegalTurn, rules: Rules, is_alone: bool) -> Problem:
    message = f"these brackets hold a variation, which is not judged; in it, {illegal.message}"
    is_bare_stone = len(move.turn.points) == 1 and not (move.turn.replaces or move.number)
    if rules.replacing and is_alone and is_bare_stone:
        message += f"; a replacement is written x{rules.spell(move.turn)}, without brackets"
        return move.span.problem("ignored-text", message, REMARK_HINT)
    return move.span.problem("variation", message)
