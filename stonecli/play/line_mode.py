"""Play a line at a time: for pipes, screen readers and terminals that have no full screen."""

import sys
from contextlib import suppress

from stonecli.draw.scene import Scene
from stonecli.draw.text import LEGEND, board_lines, glyph, styled
from stonecli.play import commands, computer, guide, wording
from stonecli.play.commands import Request
from stonecli.play.controller import Table
from stonecli.play.prompts import Prompt, prompt_of
from stonecli.play.session import Session, Stage, Step
from stonecli.terminal.captures import captures
from stonecli.words import printable


class LineMode:
    def __init__(self, table: Table, colour: bool) -> None:
        self._table = table
        self._colour = colour
        self._typed = sys.stdin is not None and sys.stdin.isatty()
        self._shown: tuple[Session, list[Step]] | None = None
        self._threats_shown = self._match_was_over = False
        # A script cannot answer a question that it did not expect.
        table.confirms = self._typed

    def run(self) -> None:
        """Until `quit`, or the end of the input."""
        table, rules = self._table, self._table.sitting.rules
        self._prepare_input()
        _say(", ".join([rules.title, *wording.options_in_force(rules)]))
        _say(f"{wording.how_to_type(rules)} `help` lists the commands.", LEGEND)
        while True:
            self._catch_up()
            if thought := table.thought:
                table.conclude(thought, thought.run())
                continue
            sitting, prompt = table.sitting, prompt_of(table)
            if sitting.stage is Stage.OVER and all(person.level for person in sitting.people):
                return
            line = self._ask(prompt)
            request = Request.QUIT if line is None else commands.enter(table, line)
            if request is Request.QUIT:
                return
            if request is Request.BOARD:
                self._draw()
            elif request:
                _say(*guide.page(request, table))

    def _prepare_input(self) -> None:
        if hasattr(sys.stdin, "reconfigure"):
            ascii_only = sys.stdin.encoding.lower() in ("ascii", "ansi_x3.4-1968")
            sys.stdin.reconfigure(encoding="utf-8" if ascii_only else None, errors="replace")
        if self._typed:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives input() line editing)

    def _ask(self, prompt: Prompt) -> str | None:
        over = self._table.sitting.stage is Stage.OVER
        replies = f"[{'/'.join(prompt.replies)}]" if prompt.replies else ""
        _say(replies if over else f"{prompt.text} {replies}".rstrip())
        if sys.stdin is None:
            return None
        try:
            line = input("> " if self._typed else "")
        except EOFError:
            _say(*[""] * self._typed)
            return None
        if not self._typed:
            _say(f"> {line.strip()[:200]}")
        return line

    def _catch_up(self) -> None:
        """Tells the news, and draws the board if it has changed."""
        table, sitting = self._table, self._table.sitting
        for notice in table.news:
            print(styled(printable(notice.text), "1;31", self._colour and notice.alert))
        table.news.clear()
        on_board = [step for step in sitting.steps if step.stage in (Stage.TURN, Stage.COLOUR)]
        if changed := self._shown != (sitting, on_board):
            self._shown = sitting, on_board
            self._draw()
        if table.shows_threats and (changed or not self._threats_shown) and not sitting.decided:
            _say(guide.threat_summary(sitting.rules, computer.threats(sitting.game)))
        self._threats_shown = table.shows_threats
        if sitting.stage is Stage.ANSWER:
            _say(wording.transcript([sitting])[-1].strip())
        match_over = sitting.stage is Stage.OVER and bool(sitting.round)
        if match_over and not self._match_was_over:
            _say("", *guide.page(Request.TRANSCRIPT, table), "", "The match is over.")
        self._match_was_over = match_over
        sys.stdout.flush()

    def _draw(self) -> None:
        sitting = self._table.sitting
        rules, game = sitting.rules, sitting.game
        _say("", *[wording.title(sitting)] * bool(sitting.round))
        print("\n".join(board_lines(Scene.of(game), self._colour)))
        _say("   ".join(self._player(seat) for seat in range(1, rules.players + 1)))
        if sitting.decided:
            _say(wording.result(sitting))
        elif point := game.stalemating_point():
            _say(f"Careful: x{rules.spell(point)} again would lose by stalemate.")

    def _player(self, seat: int) -> str:
        sitting = self._table.sitting
        rules, game = sitting.rules, sitting.game
        who = (
            rules.colour(seat)
            if sitting.opening
            else wording.label(sitting, sitting.person_in(seat))
        )
        text = f"{glyph(rules, seat)} {who}"
        if rules.capture_goal:
            text += f": {captures(game, seat)}"
        return f"{text}, out" if seat in game.dropped and rules.players > 2 else text


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line))
