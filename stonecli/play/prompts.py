"""What the table is asking, and of whom."""

from typing import NamedTuple

from stonecli.play import wording
from stonecli.play.controller import Table
from stonecli.play.session import Stage
from stonecli.rules import swap


class Prompt(NamedTuple):
    text: str
    person: int | None = None
    replies: tuple[str, ...] = ()  # the words that answer it, if it is a choice
    free_text: bool = False  # whatever is typed is the reply, and commands start with a slash


def prompt_of(table: Table) -> Prompt:
    sitting = table.sitting
    rules, stage, person = sitting.rules, sitting.stage, sitting.actor
    if sitting.decided:
        return _after_the_game(table)
    who = wording.label(sitting, person)
    if table.offer:
        by, (asked, *_) = table.offer
        text = f"{wording.name(sitting, by)} offers a draw. {wording.name(sitting, asked)}, agreed?"
        return Prompt(text, asked, ("yes", "no"))
    if table.computer_to_act:
        return Prompt(f"{who} is thinking", person)
    if table.doubted:
        text = (
            f"{rules.spell(table.doubted)} repeats your last move and loses by stalemate. Play it?"
        )
        return Prompt(text, person, ("yes", "no"))
    if table.pending:
        first = rules.spell(table.pending)
        return Prompt(f"{who}: place the second stone, or take back {first}.", person)
    if stage is Stage.COLOUR:
        assert sitting.opening
        replies = tuple(colour.lower() for colour in rules.colours)
        text = f"{who}, choose your colour ({rules.colour(sitting.game.to_move)} moves next)"
        if swap.MORE in sitting.opening.choices:
            return Prompt(f"{text} or place two more.", person, (*replies, swap.MORE))
        return Prompt(f"{text}.", person, replies)
    return Prompt(wording.turn_request(sitting), person)


def _after_the_game(table: Table) -> Prompt:
    sitting = table.sitting
    stage, person = sitting.stage, sitting.actor
    if stage is Stage.OVER:
        text = "The match is over." if sitting.round else wording.result(sitting)
        return Prompt(text, None, ("rematch", "quit"))
    who, other = wording.name(sitting, person), wording.name(sitting, 1 - person)
    if stage is Stage.QUESTION:
        text = f"{who}, ask {other} any one question (Enter alone asks none)."
        return Prompt(text, person, free_text=True)
    if stage is Stage.ANSWER:
        return Prompt(f"{who}, answer {other}'s question truthfully.", person, free_text=True)
    if sitting.winner is None:
        text = f"Play round {sitting.round + 1}? After a draw, either of you may quit."
        return Prompt(text, None, ("play", "quit"))
    return Prompt(f"{who}, play round {sitting.round + 1} or quit?", person, ("play", "quit"))
