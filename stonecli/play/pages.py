"""The pages of text that a player can ask for: the moves, the transcript, the rules and help."""

from stonecli.play import wording
from stonecli.play.commands import commands_for
from stonecli.play.controller import PlayController
from stonecli.play.save_format import record_text
from stonecli.play.session import Session
from stonecli.rulebook import pages as rulebook
from stonecli.terminal.commands import Page, command_list
from stonecli.terminal.wording import how_to_type


def page_lines(page: Page, controller: PlayController, width: int = rulebook.WIDTH) -> list[str]:
    """Only the rules are wrapped to the width."""
    session = controller.session
    if page is Page.MOVES:
        return record_text(session).rstrip("\n").split("\n")
    if page is Page.TRANSCRIPT:
        return _transcript(controller)
    if page is Page.RULES and session.in_match:
        return rulebook.match_page(False, width)
    if page is Page.RULES:
        return rulebook.game_page(session.rules, width=width)
    return _help(session)


def _transcript(controller: PlayController) -> list[str]:
    if not controller.session.in_match:
        return ["Only a Three Question match has a transcript."]
    lines = wording.transcript(controller.rounds) or ["No round has ended yet."]
    return ["Three Question Dragon Stones", "", *lines]


def _help(session: Session) -> list[str]:
    lines = [how_to_type(session.game), *command_list(commands_for(session))]
    if session.in_match:
        lines.append("In a question or an answer, a command starts with a slash: /undo.")
    return lines
