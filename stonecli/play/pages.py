"""The pages of text that a player can ask for: the moves, the transcript, the rules and help."""

from stonecli.play import wording
from stonecli.play.commands import COMMANDS, Request
from stonecli.play.controller import PlayController
from stonecli.play.save_format import record_text
from stonecli.play.session import Session
from stonecli.rulebook import pages as rulebook


def page_lines(
    request: Request, controller: PlayController, width: int = rulebook.WIDTH
) -> list[str]:
    """The page that a request asks for. Only the rules are wrapped to the width."""
    session = controller.session
    if request is Request.MOVES:
        return record_text(session).rstrip("\n").split("\n")
    if request is Request.TRANSCRIPT:
        return _transcript(controller)
    if request is Request.RULES and session.in_match:
        return rulebook.match_page(False, width)
    if request is Request.RULES:
        return rulebook.game_page(session.rules, width=width)
    return _help(session)


def _transcript(controller: PlayController) -> list[str]:
    if not controller.session.in_match:
        return ["Only a Three Question match has a transcript."]
    lines = wording.transcript(controller.rounds) or ["No round has ended yet."]
    return ["Three Question Dragon Stones", "", *lines]


def _help(session: Session) -> list[str]:
    lines = [wording.how_to_type(session.rules)]
    for word, command in COMMANDS.items():
        applies = command.for_matches if session.in_match else command.for_games
        if applies:
            usage = f"{word} {command.argument}"
            lines.append(f"  {usage:16}{command.summary}")
    if session.in_match:
        lines.append("In a question or an answer, a command starts with a slash: /undo.")
    return lines
