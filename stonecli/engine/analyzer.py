"""The work of `stones analyze`: gives each judged game to the engine, and reports on it."""

import json
from collections.abc import Callable

from stonecli.batch.driver import Judged
from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines
from stonecli.engine.analysis import analyse
from stonecli.engine.review import review
from stonecli.engine.wording import (
    analysis_fields,
    analysis_lines,
    annotate,
    error_fields,
    mistake_fields,
    review_lines,
)
from stonecli.limits import REVIEWED_TURNS
from stonecli.report.diagnostics import headline
from stonecli.report.sentences import sentence
from stonecli.rules.game import Game
from stonecli.words import counted, printable


class Analyzer:
    """Analyses or reviews one game at a time, and keeps the worst exit code so far."""

    def __init__(
        self,
        seconds: float,
        as_json: bool,
        colour: bool,
        show: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        """`seconds` is for each position. `show` prints a game's report, and `warn` a problem."""
        self.exit_code = 0
        self._seconds = seconds
        self._as_json = as_json
        self._colour = colour
        self._show = show
        self._warn = warn
        self._shown_any = False

    def analyse(self, judged: Judged, turn: int | None) -> None:
        """Reports on the position after so many turns, or else on the last."""
        # A broken record's last position is not the one that its writer meant.
        game = self._game_of(judged, must_be_valid=turn is None)
        if game is None:
            return
        if turn is not None and turn > len(game.history):
            length = counted(len(game.history), "turn")
            self._refuse(judged, f"there is no turn {turn}: the game has {length}", exit_code=2)
            return
        while turn is not None and len(game.history) > turn:
            game.undo()
        analysis = analyse(game, self._seconds)
        scene = Scene.of(game, analysis.best.points if analysis.best else ())
        lines = [
            f"{game.rules.title}, after {counted(len(game.history), 'turn')}",
            *board_lines(scene, self._colour),
            *analysis_lines(game, judged.verdict.record.players, analysis),
        ]
        self._report(judged, lines, analysis_fields(game, analysis))

    def review(self, judged: Judged) -> bool:
        """Reports the game's mistakes, and annotates its record. Returns False if it is refused."""
        from tqdm import tqdm

        game = self._game_of(judged, must_be_valid=True)
        if game is None:
            return False
        if len(game.history) > REVIEWED_TURNS:
            self._refuse(judged, f"a review takes at most {REVIEWED_TURNS:,} turns", exit_code=1)
            return False
        turns = len(game.history)
        with tqdm(desc="reviewing", total=turns, unit="turn", leave=False, disable=None) as bar:
            mistakes = review(game, self._seconds, bar.update)
        record = judged.verdict.record
        lines = [sentence(judged.verdict), *review_lines(record, game.rules, mistakes)]
        fields = [mistake_fields(game.rules, mistake) for mistake in mistakes]
        self._report(judged, lines, {"review": fields})
        annotate(record, game.rules, mistakes)
        return True

    def _game_of(self, judged: Judged, must_be_valid: bool) -> Game | None:
        """Reports the record's problems, and returns its game unless they rule that out."""
        verdict = judged.verdict
        for problem in verdict.problems:
            self._warn(headline(judged.file, problem))
            self.exit_code = max(self.exit_code, 1)
        if verdict.game is not None and (verdict.valid or not must_be_valid):
            return verdict.game
        if self._as_json:
            self._show_json(judged, error_fields(verdict.problems[0].message))
        return None

    def _refuse(self, judged: Judged, reason: str, exit_code: int) -> None:
        self.exit_code = max(self.exit_code, exit_code)
        self._warn(printable(f"{judged.file}, game {judged.number}: {reason}"))
        if self._as_json:
            self._show_json(judged, error_fields(reason))

    def _report(self, judged: Judged, lines: list[str], fields: dict[str, object]) -> None:
        """Shows the JSON fields or else the lines, the first of which follows the game's name."""
        if self._as_json:
            self._show_json(judged, fields)
            return
        if self._shown_any:
            self._show("")
        self._shown_any = True
        name = printable(judged.file)
        if judged.number > 1:
            name += f", game {judged.number}"
        self._show(f"{name}: " + "\n".join(lines))

    def _show_json(self, judged: Judged, fields: dict[str, object]) -> None:
        rules = judged.verdict.record.rules
        place = {"file": judged.file, "index": judged.number, "game": rules.id if rules else None}
        self._show(json.dumps(place | fields))
