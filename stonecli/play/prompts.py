"""Works out what the players are being asked now, and which of them is to reply."""

from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.session import PLAY, QUIT, Phase, Session, opponent
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION
from stonecli.terminal.presenter import Prompt
from stonecli.terminal.theme import ACCENT, ALERT

YES, NO, REVIEW, REMATCH = "yes", "no", "review", "rematch"


def prompt_of(controller: PlayController) -> Prompt:
    session = controller.session
    if session.decided:
        return _after_the_game(session)
    if offer := controller.offer:
        asked = offer.waiting[0]
        offerer, other = wording.name(session, offer.by), wording.name(session, asked)
        text = f"{offerer} offers a draw. {other}, agreed?"
        return Prompt(text, session.seat_of(asked), (YES, NO))
    if controller.unconfirmed == RESIGNATION:
        person = controller.person_at_keyboard()
        text = f"{wording.label(session, person)}, do you really resign?"
        return Prompt(text, session.seat_of(person), (YES, NO), style=ALERT)
    rules, seat = session.rules, session.game.to_move
    who = wording.label(session, session.to_act)
    if controller.computer_to_act:
        return Prompt(f"{who} is thinking", seat if session.phase is Phase.TURN else None)
    if turn := controller.unconfirmed:
        text = f"{rules.spell(turn)} repeats your last move and loses by stalemate. Play it?"
        return Prompt(text, seat, (YES, NO), style=ALERT, point=turn.points[0])
    if controller.first_stone:
        first = rules.spell(controller.first_stone)
        return Prompt(f"{who}: place the second stone, or take back {first}.", seat)
    if (opening := session.swap_opening) and opening.choices:
        colours = tuple(colour.lower() for colour in rules.colours)
        text = f"{who}, choose your colour ({rules.colour(seat)} moves next)"
        if swap.MORE in opening.choices:
            return Prompt(f"{text} or place two more.", None, (*colours, swap.MORE))
        return Prompt(f"{text}.", None, colours)
    return Prompt(_turn_request(session, who), seat)


def _turn_request(session: Session, who: str) -> str:
    rules, game = session.rules, session.game
    if opening := session.swap_opening:
        colour, left = rules.colour(game.to_move), opening.stones_left
        return f"{who}, place a {colour} stone ({left} to go, then a colour is chosen)."
    from_empty = game.start_position is None
    if rules.centre_first and from_empty and not game.history:
        return f"{who} to move: the first stone goes on {rules.spell(rules.centre)}."
    if game.stones_left == 2 and rules.replacing and game.stones():
        return f"{who} to move: place two stones, or replace one."
    if game.stones_left == 2:
        return f"{who} to move: place two stones."
    if from_empty and len(game.history) == 2 and rules.closed_to_third_stone():
        return f"{who} to move: this stone must keep away from the centre."
    return f"{who} to move."


def _after_the_game(session: Session) -> Prompt:
    phase, person = session.phase, session.to_act
    if phase is Phase.OVER and session.in_match:
        return Prompt("The match is over.", None, (REMATCH, QUIT), style=ACCENT)
    if phase is Phase.OVER:
        choices = REVIEW, REMATCH, QUIT
        return Prompt(wording.result(session), session.winner, choices, style=ACCENT)
    seat = session.seat_of(person)
    who, other = wording.name(session, person), wording.name(session, opponent(person))
    if phase is Phase.QUESTION:
        text = f"{who}, ask {other} any one question (Enter alone asks none)."
        return Prompt(text, seat, free_text=True)
    if phase is Phase.ANSWER:
        return Prompt(f"{who}, answer {other}'s question truthfully.", seat, free_text=True)
    next_round = session.match_round + 1
    if session.winner is None:
        text = f"Play round {next_round}? After a draw, either of you may quit."
        return Prompt(text, None, (PLAY, QUIT))
    return Prompt(f"{who}, play round {next_round} or quit?", seat, (PLAY, QUIT))
