"""Works out what the players are being asked now, and which of them is to reply."""

from typing import NamedTuple

from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.session import PLAY, QUIT, Phase, Session, opponent
from stonecli.rules import swap

YES, NO, REMATCH = "yes", "no", "rematch"


class Prompt(NamedTuple):
    """A question to the players. With neither choices nor free text, it asks for a turn."""

    text: str
    person: int | None = None  # None if it is put to everyone
    choices: tuple[str, ...] = ()
    free_text: bool = False  # whatever is typed is the reply, and commands start with a slash


def prompt_of(controller: PlayController) -> Prompt:
    session = controller.session
    if session.decided:
        return _after_the_game(session)
    if offer := controller.offer:
        asked = offer.waiting[0]
        offerer, other = wording.name(session, offer.by), wording.name(session, asked)
        return Prompt(f"{offerer} offers a draw. {other}, agreed?", asked, (YES, NO))
    rules, person = session.rules, session.to_act
    who = wording.label(session, person)
    if controller.computer_to_act:
        return Prompt(f"{who} is thinking", person)
    if controller.unconfirmed:
        turn = rules.spell(controller.unconfirmed)
        text = f"{turn} repeats your last move and loses by stalemate. Play it?"
        return Prompt(text, person, (YES, NO))
    if controller.first_stone:
        first = rules.spell(controller.first_stone)
        return Prompt(f"{who}: place the second stone, or take back {first}.", person)
    if (opening := session.swap_opening) and opening.choices:
        colours = tuple(colour.lower() for colour in rules.colours)
        text = f"{who}, choose your colour ({rules.colour(session.game.to_move)} moves next)"
        if swap.MORE in opening.choices:
            return Prompt(f"{text} or place two more.", person, (*colours, swap.MORE))
        return Prompt(f"{text}.", person, colours)
    return Prompt(_turn_request(session, who), person)


def _turn_request(session: Session, who: str) -> str:
    rules, game = session.rules, session.game
    if opening := session.swap_opening:
        colour, left = rules.colour(game.to_move), opening.stones_left
        return f"{who}, place a {colour} stone ({left} to go, then a colour is chosen)."
    if rules.centre_first and not game.history:
        return f"{who} to move: the first stone goes on {rules.spell(rules.centre)}."
    if game.stones_left == 2 and rules.replacing and game.history:
        return f"{who} to move: place two stones, or replace one."
    if game.stones_left == 2:
        return f"{who} to move: place two stones."
    if len(game.history) == 2 and rules.closed_to_third_stone():
        return f"{who} to move: this stone must keep away from the centre."
    return f"{who} to move."


def _after_the_game(session: Session) -> Prompt:
    phase, person = session.phase, session.to_act
    if phase is Phase.OVER:
        text = "The match is over." if session.in_match else wording.result(session)
        return Prompt(text, None, (REMATCH, QUIT))
    who, other = wording.name(session, person), wording.name(session, opponent(person))
    if phase is Phase.QUESTION:
        text = f"{who}, ask {other} any one question (Enter alone asks none)."
        return Prompt(text, person, free_text=True)
    if phase is Phase.ANSWER:
        return Prompt(f"{who}, answer {other}'s question truthfully.", person, free_text=True)
    next_round = session.match_round + 1
    if session.winner is None:
        text = f"Play round {next_round}? After a draw, either of you may quit."
        return Prompt(text, None, (PLAY, QUIT))
    return Prompt(f"{who}, play round {next_round} or quit?", person, (PLAY, QUIT))
