"""Says what to show of a game in play, in line mode and on the full screen."""

from stonecli.draw.scene import Scene
from stonecli.draw.text import LEGEND
from stonecli.play import commands, wording
from stonecli.play.controller import PlayController
from stonecli.play.pages import page_lines
from stonecli.play.prompts import prompt_of
from stonecli.play.session import Phase
from stonecli.rules import swap
from stonecli.rules.turns import Point
from stonecli.terminal import highlights
from stonecli.terminal.commands import Page, Request
from stonecli.terminal.highlights import Highlight
from stonecli.terminal.panels import SeatRow, seat_rows
from stonecli.terminal.presenter import BoardDisplay, CommandButton, Presenter, leaving_buttons
from stonecli.terminal.wording import (
    explanations,
    goal,
    how_to_type,
    stalemate_warning,
    unusual_rules,
)

_WAYS_TO_PLAY = "Click a point, use the arrow keys and Enter, or type."
_WHAT_ELSE = "New game has the computer, Dragon Stones and more."
_WHAT_ELSE_TYPED = "`new` has the computer, Dragon Stones and more; `puzzles` has puzzles."


class PlayPresenter(Presenter):
    controller: PlayController

    def __init__(self, controller: PlayController) -> None:
        self.controller = controller

    def introduction(self) -> list[str]:
        session = self.controller.session
        typing = "" if session.decided else f"{how_to_type(session.game)} "
        lines = [
            ", ".join([session.rules.title, *unusual_rules(session.rules)]),
            f"{typing}`help` lists the commands.",
        ]
        return [*lines, _WHAT_ELSE_TYPED, LEGEND] if self._is_first_sight else [*lines, LEGEND]

    def page(self, page: Page, width: int) -> list[str]:
        return page_lines(page, self.controller, width)

    def enter(self, line: str) -> Request | None:
        return commands.enter(self.controller, line)

    def click(self, point: Point) -> None:
        self.controller.click(point)

    @property
    def runs_itself(self) -> bool:
        session = self.controller.session
        return session.phase is Phase.OVER and all(person.level for person in session.people)

    def display(self) -> BoardDisplay:
        controller, session = self.controller, self.controller.session
        game, prompt, error = session.game, prompt_of(controller), controller.file.error
        shows_transcript = session.in_match and session.decided
        return BoardDisplay(
            title=wording.title(session),
            subtitle=wording.score(session, controller.wins)
            or ", ".join(unusual_rules(session.rules)),
            warning=f"NOT SAVED: {error}" if error else "",
            scene=Scene.of(game),
            seats=self._seats(prompt.seat),
            prompt=prompt,
            buttons=self._buttons(),
            status=self._status(),
            placeholder=self._placeholder(),
            notes=self._notes(),
            tips=self._tips(),
            history=game.history,
            transcript=wording.transcript(controller.rounds) if shows_transcript else (),
            first_stone=controller.first_stone,
            marks=self._marks(),
            threats=controller.threats,
        )

    def _seats(self, addressed: int | None) -> list[SeatRow]:
        session = self.controller.session
        game = session.game
        if session.swap_opening and not session.decided:  # nobody has a colour yet
            return seat_rows(game, [None, None], game.to_move, {})
        seated = enumerate(session.people_by_seat, 1)
        remarks = {seat: f"level {person.level}" for seat, person in seated if person.level}
        if session.winner:
            remarks[session.winner] = "wins"
        return seat_rows(game, session.names_by_seat, addressed or session.winner, remarks)

    def _status(self) -> str:
        session = self.controller.session
        if session.decided:
            return wording.result(session)
        return goal(session.rules) if self._is_beginning else ""

    @property
    def _is_beginning(self) -> bool:
        """Whether the people who are playing have yet to do anything."""
        return not self.controller.session.has_persons_step

    @property
    def _is_first_sight(self) -> bool:
        """Whether the players may not know yet that there is a computer to play."""
        return self._is_beginning and not any(each.level for each in self.controller.session.people)

    def _placeholder(self) -> str:
        controller, session = self.controller, self.controller.session
        if session.decided:
            return "Type anything, then Enter."
        if controller.computer_to_act:
            return ""
        if controller.types_offsets and session.steps:
            return "Type an offset from the centre, such as R3 or L2U3."
        return "Type the second point." if controller.first_stone else how_to_type(session.game)

    @property
    def _losing_point(self) -> Point | None:
        """The stone to warn a person about, because replacing it would lose by stalemate."""
        session = self.controller.session
        if session.decided or self.controller.computer_to_act:
            return None
        return session.game.stalemating_point()

    def _marks(self) -> dict[Point, Highlight]:
        advice = self.controller.advice
        marks = dict.fromkeys(advice.points if advice else (), highlights.HINT)
        if losing := self._losing_point:
            marks[losing] = highlights.STALEMATE
        return marks

    def _notes(self) -> list[str]:
        """Sentences that explain what is on the board now."""
        controller, session = self.controller, self.controller.session
        rules, notes = session.rules, []
        if session.phase in (Phase.QUESTION, Phase.ANSWER):
            return ["If it is said aloud, type /spoken."]
        if session.decided:
            return []
        if self._is_beginning:
            notes += explanations(*unusual_rules(rules))
        if session.swap_opening:
            opener, other = wording.name(session, swap.OPENER), wording.name(session, swap.OTHER)
            notes.append(f"{opener} opens against {other}. Nobody has a colour yet.")
        if losing := self._losing_point:
            notes.append(stalemate_warning(rules, losing))
        if controller.advice:
            notes.append(controller.advice.text)
        if controller.shows_threats:
            summary = wording.threat_summary(rules, controller.threats)
            notes.append(" ".join([summary, *explanations(summary)]))
        return notes

    def _tips(self) -> list[str]:
        if self.controller.file.error:
            return ["`save FILE` tries another place."]
        if self._is_first_sight:
            return [_WAYS_TO_PLAY, _WHAT_ELSE]
        return [_WAYS_TO_PLAY] if self._is_beginning else []

    def _buttons(self) -> list[CommandButton]:
        controller, session = self.controller, self.controller.session
        words = ["undo", "redo"]
        if not session.decided:
            words += (
                ["draw", "resign"] if session.in_match else ["hint", "threats", "draw", "resign"]
            )
        if session.phase in (Phase.QUESTION, Phase.ANSWER):
            words.append("spoken")
        if session.in_match:
            words.append("transcript")
        lit = ("spoken", "threats") if controller.shows_threats else ("spoken",)
        # In a match, "quit" is the loser's word for ending it, so the button has another.
        leaving = leaving_buttons(controller, "Leave" if session.in_match else "Quit")
        return [*(CommandButton(word, lit=word in lit) for word in words), *leaving]
