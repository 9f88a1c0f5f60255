"""Play a line at a time: for pipes, screen readers and terminals that have no full screen."""

import sys
from contextlib import suppress

from stonecli.draw.scene import Scene
from stonecli.draw.text import BOLD_RED, LEGEND, board_lines, glyph, styled
from stonecli.play import commands, computer, wording
from stonecli.play.commands import Request
from stonecli.play.controller import PlayController
from stonecli.play.pages import page_lines
from stonecli.play.prompts import prompt_of
from stonecli.play.session import Phase, Session, SessionStep
from stonecli.terminal.captures import captures
from stonecli.terminal.console import is_terminal
from stonecli.words import printable

_LONGEST_ECHO = 200


class PlayLineMode:
    """Prints each position to standard output, and reads turns and commands from standard input."""

    def __init__(self, controller: PlayController, colour: bool) -> None:
        self._controller = controller
        self._colour = colour
        self._interactive = is_terminal(sys.stdin)
        # What has been printed already, so that it is not printed again.
        self._board_shown: tuple[Session, list[SessionStep]] | None = None
        self._threats_shown = False
        self._transcript_shown = False
        # A script cannot answer a question that it did not expect.
        controller.confirms_stalemate = self._interactive

    def run(self) -> None:
        """Plays until `quit`, the end of the input, or the end of a game between computers."""
        controller, rules = self._controller, self._controller.session.rules
        self._prepare_input()
        _print(", ".join([rules.title, *wording.unusual_options(rules)]))
        _print(f"{wording.how_to_type(rules)} `help` lists the commands.", LEGEND)
        while True:
            self._print_changes()
            if task := controller.engine_task:
                controller.finish_task(task, task.run())
                continue
            session = controller.session
            if session.phase is Phase.OVER and all(person.level for person in session.people):
                return
            self._print_prompt()
            line = self._read_line()
            request = Request.QUIT if line is None else commands.enter(controller, line)
            if request is Request.QUIT:
                return
            if request is Request.BOARD:
                self._print_board()
            elif request:
                _print(*page_lines(request, controller))

    def _prepare_input(self) -> None:
        if hasattr(sys.stdin, "reconfigure"):
            ascii_only = sys.stdin.encoding.lower() in ("ascii", "ansi_x3.4-1968")
            sys.stdin.reconfigure(encoding="utf-8" if ascii_only else None, errors="replace")
        if self._interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives input() line editing)

    def _read_line(self) -> str | None:
        """The next line of input, or None at its end. A piped line is echoed."""
        if sys.stdin is None:
            return None
        try:
            line = input("> " if self._interactive else "")
        except EOFError:
            if self._interactive:
                print()
            return None
        if not self._interactive:
            _print(f"> {line.strip()[:_LONGEST_ECHO]}")
        return line

    def _print_prompt(self) -> None:
        prompt = prompt_of(self._controller)
        choices = f"[{'/'.join(prompt.choices)}]"
        if self._controller.session.phase is Phase.OVER:  # the result has just been printed
            _print(choices)
        else:
            _print(f"{prompt.text} {choices}" if prompt.choices else prompt.text)

    def _print_changes(self) -> None:
        controller, session = self._controller, self._controller.session
        for notice in controller.notices:
            print(styled(printable(notice.text), BOLD_RED, self._colour and notice.alert))
        controller.notices.clear()

        board = session, [step for step in session.steps if step.is_before_result]
        if board != self._board_shown:
            self._print_board()
            self._board_shown, self._threats_shown = board, False
        if controller.shows_threats and not self._threats_shown and not session.decided:
            _print(wording.threat_summary(session.rules, computer.threats(session.game)))
        self._threats_shown = controller.shows_threats

        if session.phase is Phase.ANSWER:
            _print(*wording.questions(session))
        match_over = session.in_match and session.phase is Phase.OVER
        if match_over and not self._transcript_shown:
            _print("", *page_lines(Request.TRANSCRIPT, controller), "", "The match is over.")
        self._transcript_shown = match_over
        sys.stdout.flush()

    def _print_board(self) -> None:
        session = self._controller.session
        rules, game = session.rules, session.game
        print()
        if session.in_match:
            _print(wording.title(session))
        print("\n".join(board_lines(Scene.of(game), self._colour)))
        _print("   ".join(_seat_summary(session, seat) for seat in range(1, rules.players + 1)))
        if session.decided:
            _print(wording.result(session))
        elif point := game.stalemating_point():
            _print(f"Careful: x{rules.spell(point)} again would lose by stalemate.")


def _seat_summary(session: Session, seat: int) -> str:
    """`O Ana (White): 1 of 5 pairs`"""
    rules, game = session.rules, session.game
    if session.swap_opening:
        text = f"{glyph(rules, seat)} {rules.colour(seat)}"
    else:
        text = f"{glyph(rules, seat)} {wording.label(session, session.person_in(seat))}"
    if rules.capture_goal:
        text += f": {captures(game, seat)}"
    if seat in game.dropped and rules.players > 2:
        text += ", out"
    return text


def _print(*lines: str) -> None:
    for line in lines:
        print(printable(line))
