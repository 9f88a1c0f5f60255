"""Three Question: the rounds of a match, and what is said between them."""

from functools import partial
from typing import ClassVar

from stonecli.referee.three_question import ROUNDS
from stonecli.table import wording
from stonecli.table.commands import ActionRefused, command
from stonecli.table.modes.play import Play
from stonecli.table.saving.series import Series
from stonecli.table.session import PLAY, QUIT, Session, opponent
from stonecli.table.tree import Phase
from stonecli.table.view import PAGE_WIDTH, Note, Pane, Prompt, Tone


class Match(Play):
    withheld: ClassVar = dict.fromkeys(
        ("hint", "threats"), "Three Question is a match between people: it has no hints."
    )

    def _prepare_next_step(self) -> None:
        if self.session.reply(Phase.PLAY_OR_QUIT) == PLAY:
            self.series.rounds.append(self.session.next_session())
        super()._prepare_next_step()

    def _after_change(self) -> None:
        super()._after_change()
        if self.session.phase is Phase.OVER:
            self.show_transcript()

    def _say(self, text: str) -> None:
        if not text and self.session.phase is Phase.ANSWER:
            raise ActionRefused("The question needs an answer. If it was said aloud, type /spoken.")
        self._apply(text)

    @command("transcript", label="Transcript")
    def show_transcript(self) -> None:
        """show the questions and answers"""
        self.page = self.farewell() or ["Three Question", "No round has ended yet."]

    def show_rules(self) -> None:
        from stonecli.table.rulebook.pages import match_page

        self.page = match_page(width=PAGE_WIDTH)

    # What is shown.

    @property
    def title(self) -> str:
        return f"Three Question, round {self.session.match_round} of {ROUNDS}"

    def _prompt(self) -> Prompt:
        session = self.session
        phase, person = session.phase, session.to_act
        if not session.decided:
            return super()._prompt()
        if phase is Phase.OVER:
            return Prompt("The match is over.", tone=Tone.RESULT, offers=("rematch",))
        seat = session.seat_of(person)
        who, other = session.name(person), session.name(opponent(person))
        if phase is not Phase.PLAY_OR_QUIT:
            text = f"{who}, ask {other} any one question (Enter alone asks none)."
            if phase is Phase.ANSWER:
                text = f"{who}, answer {other}'s question truthfully."
            answers = {"/spoken": partial(self._say, wording.SPOKEN)}
            return Prompt(text, answers, seat, takes_text=self._say)
        # A script ends the match with `quit`. On the full screen that only ever leaves the program.
        stop = "stop n no" if self.full_screen else "stop n no quit"
        answers = {"play p y yes again play-again": partial(self._apply, PLAY)}
        answers[stop] = partial(self._apply, QUIT)
        following = session.match_round + 1
        if session.winner is None:
            return Prompt(f"Play round {following}? After a draw, either of you may stop.", answers)
        return Prompt(f"{who}, play round {following} or stop?", answers, seat)

    def notes(self) -> list[Note]:
        session = self.session
        if not session.decided or self._past:
            return super().notes()
        return [Note(session.result_sentence, Tone.RESULT), *map(Note, _said_after(session))]

    def panes(self) -> list[Pane]:
        earlier = self.series.rounds[:-1]
        notes = [
            Note(f"{each.match_round}. {line}" if at == 0 else line)
            for each in earlier
            for at, line in enumerate(_said_after(each)[:-1] or [each.result_sentence])
        ]
        return [Pane("Earlier rounds", notes, needed=True), *super().panes()]

    def farewell(self) -> list[str]:
        lines = []
        for session in filter(lambda each: each.decided, self.series.rounds):
            lines.append(f"Round {session.match_round}: {session.result_sentence}")
            lines += (f"  {line}" for line in _said_after(session))
        return ["Three Question Dragon Stones", *lines] if lines else []


def _said_after(session: Session) -> list[str]:
    replies = {phase.value.lower(): session.reply(phase) for phase in Phase}
    return wording.question_lines(session.rules, session.names_by_seat, session.winner, replies.get)


def mode_for(series: Series) -> Play:
    return Match(series) if series.session.in_match else Play(series)
