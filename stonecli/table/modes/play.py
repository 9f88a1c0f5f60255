"""A game in play, between people and perhaps the computer. It is saved after every step."""

import re
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from stonecli.engine.levels import require_level
from stonecli.notation import spelling
from stonecli.referee.judge import judge
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.table import computer, wording
from stonecli.table.commands import ActionRefused, command, first_word, refusing, typed_path
from stonecli.table.computer import Advice, Decision
from stonecli.table.modes.board import NOTHING_SAID, TURN_SECONDS, Annotation, TurnBoard
from stonecli.table.modes.mode import EngineTask
from stonecli.table.pictures import is_picture, save_picture
from stonecli.table.record_tree import RecordTree
from stonecli.table.saving.files import SaveFile
from stonecli.table.saving.format import record_of, record_text
from stonecli.table.saving.resuming import usual_level
from stonecli.table.saving.series import Series
from stonecli.table.seating import (
    among_computers,
    as_second,
    check_names,
    new_session,
    read_seat,
)
from stonecli.table.session import Session, opponent
from stonecli.table.tree import Ending, Node, Phase, Reply
from stonecli.table.view import Mark, Note, Prompt, Seat, Tone

if TYPE_CHECKING:
    from stonecli.engine.threats import Threat

_AGREED_DRAW = Ending(winner=None, termination="agreement")
_MOST_STEPS_NAMED = 6
_MOST_THREATS_NAMED = 6  # of one kind, for one player
_REPEATS_TO_SUGGEST_DRAW = 3
_REPLY_NAMES = {Phase.QUESTION: "the question", Phase.ANSWER: "the answer"}


class Play(TurnBoard):
    """`unfinished` is another game that could be continued, and its file, until this one begins."""

    def __init__(self, series: Series) -> None:
        super().__init__()
        self.series = series
        self.unfinished: tuple[str, Session] | None = None
        self.notices = [*map(Note, series.remarks)]
        self._advice: Advice | None = None
        self._shows_threats = False
        self._types_offsets = False  # whether the first turn was typed as the traditional `0`
        session = self.session
        if session.game.mid_turn and session.game.history:
            self.first_stone = session.game.history[-1].turn.points[0]
            session.undo()
        self._prepare_next_step()

    @property
    def session(self) -> Session:
        return self.series.session

    @property
    def files(self) -> list[SaveFile]:
        return [self.series.file]

    @property
    def _computer_to_act(self) -> bool:
        return not self.session.decided and self.session.is_computer(self.session.to_act)

    @property
    def _is_fresh(self) -> bool:
        """Whether no person has done anything yet, in this game or any before it in the file."""
        return not (self.session.has_persons_step or self.series.earlier or self.series.rounds[1:])

    @property
    def is_done(self) -> bool:
        return self.session.phase is Phase.OVER and all(each.level for each in self.session.people)

    # Steps.

    def _apply(
        self, step: Turn | Ending | str, person: int | None = None, said: Annotation = NOTHING_SAID
    ) -> None:
        session = self.session
        node = session.apply(step, person)
        said.add_to(node)
        who, times = session.name(node.person), node.played.occurrence if node.played else 0
        if node.step == Reply(Phase.COLOUR, swap.MORE):
            self.notify(f"{who} will place two more stones.")
        elif isinstance(node.step, Reply) and node.step.phase is Phase.COLOUR:
            self.notify(f"{who} takes {self.rules.colour(session.seat_of(node.person))}.")
        elif times >= _REPEATS_TO_SUGGEST_DRAW and not session.decided:
            self.notify(f"This position has stood {times} times: a draw, perhaps?")
        self._after_change()

    def _after_change(self) -> None:
        self.cancel()
        self._prepare_next_step()
        self._keep()

    def _prepare_next_step(self) -> None:
        session = self.tree = self.session
        self._advice = None
        self._find_threats()
        self.set_task(None)
        if self._computer_to_act:
            self._start_search(f"{session.label(session.to_act)} is thinking", TURN_SECONDS)

    def _keep(self) -> None:
        """A failure is only a notice, so that play can go on."""
        self.notices += self.series.file.save(self.series.text)

    def _read_turn(self, text: str) -> Turn:
        turn = super()._read_turn(text)
        if not self.session.turn:
            # As in a record, a first turn of `0`, which names no point, makes later ones offsets.
            is_bare = not (self.rules.on_cells or self.session.game.start_position)
            self._types_offsets = is_bare and not re.search(spelling.POINT, text)
        elif self._types_offsets and turn != RESIGNATION:
            from stonecli.notation.typed import read_turn

            try:
                return read_turn(text, self.rules, offsets=True)
            except ValueError:
                raise ActionRefused(f"The game began with 0. {self.how_to}") from None
        return turn

    def _click(self, point: Point) -> None:
        if not self.session.turn:
            self._types_offsets = False
        super()._click(point)

    def play(self, turn: Turn, said: Annotation = NOTHING_SAID) -> None:
        if turn == RESIGNATION:
            self.resign()
        else:
            super().play(turn, said)

    def _take_turn(self, turn: Turn, said: Annotation) -> None:
        point, game = turn.points[0], self.session.game
        loses = turn.replaces and point == game.stalemating_point()
        if loses and self.has_person and self.prompt.point != point:
            name = self.rules.spell(turn)
            text = f"{name} repeats your last move and loses by stalemate. Play it?"
            self._confirm(text, game.to_move, partial(self._apply, turn, None, said), point)
        else:
            self._apply(turn, None, said)

    def _confirm(
        self, text: str, seat: int, action: partial[None], point: Point | None = None
    ) -> None:
        self.asking = Prompt(
            text, {"yes y": action, "no n": lambda: None}, seat, Tone.ALERT, point=point
        )

    def _annotate(self, said: Annotation) -> None:
        if not self.shown.turn:
            raise ActionRefused("a comment goes after a turn, and none has been played")
        said.add_to(self.line[self.shown.turn])
        self._keep()

    def _require_undecided(self) -> None:
        if self.session.decided:
            raise ActionRefused(f"the {'round' if self.session.in_match else 'game'} is over")

    def _require_person(self) -> None:
        """Raises ActionRefused unless the game is waiting for a person's turn or choice."""
        super()._require_turn()
        self._require_undecided()
        if self._computer_to_act:
            raise ActionRefused("it is the computer's turn")

    def _require_turn(self) -> None:
        self._require_person()
        if self.session.phase is Phase.COLOUR:
            raise ActionRefused("a colour has to be chosen first")

    def require_over(self) -> None:
        if self.session.phase is not Phase.OVER:
            raise ActionRefused(
                f"this {'match' if self.session.in_match else 'game'} is not over yet"
            )

    def require_decided(self) -> None:
        if not self.session.decided:
            raise ActionRefused("a game is reviewed once it is over")

    def require_beginning(self) -> None:
        if not self._is_fresh:
            raise ActionRefused("this game has begun; see `new` and `mygames`")

    def unfinished_file(self) -> str:
        self.require_beginning()
        if not self.unfinished:
            raise ActionRefused("there is no game to continue here; `mygames` lists them all")
        return self.unfinished[0]

    # Undo and redo. Each passes over the computer's steps.

    def undo(self) -> None:
        session = self.session
        if self.first_stone or self.prompt.tone is Tone.ALERT:
            self.cancel()
            self.notify("Taken back.")
            return
        if not session.has_persons_step:
            raise ActionRefused("there is nothing to undo")
        nodes = [session.undo()]
        while session.is_computers_step(nodes[0]):
            nodes.insert(0, session.undo())
        self.notify(f"Took back {self._step_names(nodes)}.")
        self._after_change()

    def _require_undone(self) -> None:
        if not self.session.node.children:
            raise ActionRefused("there is nothing to redo")

    @command("redo", label="Redo", key="c-y", needs=_require_undone)
    def redo(self) -> None:
        """put it back"""
        session = self.session
        nodes = session.node.children[:1]
        while nodes[-1].children and session.is_computers_step(nodes[-1].children[0]):
            nodes.append(nodes[-1].children[0])
        session.go(nodes[-1])
        self.notify(f"Put back {self._step_names(nodes)}.")
        self._after_change()

    def _step_names(self, nodes: list[Node]) -> str:
        """`K10 and the resignation`"""
        names = []
        for step in (node.step for node in nodes):
            if isinstance(step, Ending):
                names.append(f"the {(step.termination or 'result') if step.winner else 'draw'}")
            elif isinstance(step, Reply):
                names.append(_REPLY_NAMES.get(step.phase, "the choice"))
            elif isinstance(step, Turn):
                names.append("the resignation" if step == RESIGNATION else self.rules.spell(step))
        return f"{len(names)} turns" if len(names) > _MOST_STEPS_NAMED else wording.listed(names)

    # The computer.

    @command("hint", label="Hint", key="c-n", needs=_require_person)
    def ask_hint(self) -> None:
        """ask the computer for a good turn"""
        if not self.task:
            self.cancel()  # a hint is for the whole turn
            self._start_search("Looking for a hint")

    @command("threats", label="Threats", key="c-t")
    def toggle_threats(self) -> None:
        """mark the threats, or stop"""
        self._shows_threats = not self._shows_threats
        self._find_threats()
        if not self._shows_threats:
            self.notify("Threats are no longer marked.")

    @command("computer", argument="[LEVEL]", label="Computer", key="f6", needs=require_beginning)
    def seat_computer(self, level: str) -> None:
        """play this game against the computer"""
        session = self.session
        with refusing():
            level = as_second(require_level(level.lower() or usual_level()))
        person = self._person_at_keyboard()
        people = among_computers(self.rules, person + 1, session.people[person].name, level)
        session.people = new_session(self.rules, people, session.in_match).people
        self.notify(f"The computer plays at level {level}. New game has the other levels.")
        self._prepare_next_step()

    def _start_search(self, label: str, least_seconds: float = 0) -> None:
        search = computer.search_for(self.session)
        self.set_task(EngineTask(label, search, self._use_search, least_seconds))

    def _use_search(self, result: Decision | Advice) -> None:
        if isinstance(result, Advice):
            self._advice = result
            return
        session, person, busy_with = self.session, self.session.to_act, (self.asking, self._past)
        self._apply(result.step)
        if session.decided:
            return
        self.asking, self._past = busy_with  # whatever the person did while it was thinking
        if all(map(session.is_computer, session.still_playing)) and computer.is_idle(session.game):
            self._apply(_AGREED_DRAW, person)
        elif result.offers_draw and not self.asking:
            self._offer_draw(person)

    def _find_threats(self) -> None:
        is_wanted = self._shows_threats and not self.session.decided
        self._threats = computer.threats(self.session.game) if is_wanted else []

    # Endings.

    def _person_at_keyboard(self) -> int:
        """The person to act or, while the computer thinks, the next who is not a computer."""
        session = self.session
        self._require_undecided()
        humans = [person for person in session.still_playing if not session.is_computer(person)]
        if not humans:
            raise ActionRefused("only computers are playing")
        return next((person for person in humans if person >= session.to_act), humans[0])

    @command("draw", label="Offer a draw", needs=_person_at_keyboard)
    def offer_draw(self) -> None:
        """offer a draw"""
        self.asking = None
        self._offer_draw(self._person_at_keyboard())

    def _offer_draw(self, by: int) -> None:
        """Computers answer at once, and then people in turn. A character's choice is a person's."""
        session = self.session
        others = [person for person in session.still_playing if person != by]
        computers = [] if session.in_match else [*filter(session.is_computer, others)]
        for person in computers:
            if not computer.accepts_draw(session.game, session.seat_of(person)):
                if not session.is_computer(by):
                    self._decline(person)
                return
        self._ask_about_draw(by, by, *(person for person in others if person not in computers))

    def _ask_about_draw(self, by: int, agreed: int, *waiting: int) -> None:
        if not waiting:
            self._apply(_AGREED_DRAW, agreed)
            return
        session, asked = self.session, waiting[0]
        answers = {
            "yes y accept agreed draw": partial(self._ask_about_draw, by, *waiting),
            "no n decline": partial(self._decline, asked),
        }
        text = f"{session.name(by)} offers a draw. {session.name(asked)}, agreed?"
        self.asking = Prompt(text, answers, session.seat_of(asked))

    def _decline(self, person: int) -> None:
        self.notify(f"{self.session.label(person)} declines the draw.")

    @command("resign", label="Resign", needs=_person_at_keyboard)
    def resign(self) -> None:
        """give up this game"""
        session, person = self.session, self._person_at_keyboard()
        if self.rules.players > 2:  # where resigning is a turn, and the others play on
            self._require_turn()
        resign = partial(self._resign, person)
        if self.has_person:
            self.cancel()
            text = f"{session.label(person)}, do you really resign?"
            self._confirm(text, session.seat_of(person), resign)
        else:
            resign()

    def _resign(self, person: int) -> None:
        if self.rules.players > 2:
            self._apply(RESIGNATION)
        else:
            self._apply(Ending(self.session.seat_of(opponent(person)), "resignation"), person)

    @command("rematch", label="Rematch", key="f9", needs=require_over)
    def rematch(self) -> None:
        """play again, once the game is over"""
        self.series.rematch()
        self.notify("A rematch, with the seats moved round.")
        self._after_change()

    # Names and saving.

    @command("name", argument="SEAT NAME", label="Name a player", asks="a seat and a name: 1 Ana")
    def rename(self, argument: str) -> None:
        """name a player, as in: name 1 Ana"""
        session, (where, name) = self.session, first_word(wording.tidy(argument))
        with refusing("no name is changed: "):
            if not name:
                raise ValueError("give a seat and a name, as in `name 1 Ana`")
            person = session.person_in(seat := read_seat(where, self.rules))
            others = {other.name for index, other in enumerate(session.people) if index != person}
            check_names([name, *filter(None, others)])
        self.series.rename(person, name)
        self.notify(f"{self.rules.colour(seat)} is {name}.")
        self._keep()

    def save(self, name: str) -> None:
        if (path := typed_path(name)) and is_picture(path):
            tree = RecordTree(judge(record_of(self.session)))
            tree.go([tree.root, *tree.root.onward()][self.shown.turn])
            self.notify(save_picture(tree, path))
        else:
            self.notices += self.series.save_as(path)

    def show_moves(self) -> None:
        self.page = ["The record so far", *record_text(self.session).splitlines()]

    # What is shown.

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def subtitle(self) -> str:
        wins = (f"{self.session.name(at)} {count}" for at, count in enumerate(self.series.wins))
        score = ", ".join(wins)
        return f"Score: {score}" if score else ", ".join(wording.unusual_rules(self.rules))

    @property
    def caption(self) -> str:
        node = self.line[self.shown.turn]
        if not node.played:
            return ""
        return f"{self.session.name(node.person)} {wording.turn_phrase(self.rules, node.played)}."

    @property
    def threats(self) -> list["Threat"]:
        return [] if self._past else self._threats

    def seats(self) -> list[Seat]:
        session, game = self.session, self.shown.game
        if session.swap_opening and not session.decided:  # nobody has a colour yet
            return self._seats(game, [None, None], game.to_move, {})
        seated = enumerate(session.people_by_seat, 1)
        remarks = {seat: f"level {person.level}" for seat, person in seated if person.level}
        if session.winner and not self._past:
            remarks[session.winner] = "wins"
        active = game.to_move if self._past else self.prompt.seat or session.winner
        return self._seats(game, session.names_by_seat, active, remarks)

    def _prompt(self) -> Prompt:
        session, rules = self.session, self.rules
        if session.decided:
            after = ("review", "rematch")
            return Prompt(session.result_sentence, {}, session.winner, Tone.RESULT, offers=after)
        seat, who = session.game.to_move, session.label(session.to_act)
        if self._computer_to_act:
            return Prompt(f"{who} is thinking", seat=seat if session.phase is Phase.TURN else None)
        if (opening := session.swap_opening) and opening.choices:
            answers = {}
            for at, colour in enumerate(map(str.lower, rules.colours), 1):
                choice = swap.choice_for(opening.person, at)
                answers[f"{colour} {colour[0]}"] = partial(self._apply, choice)
            text = f"{who}, choose your colour ({rules.colour(seat)} moves next)"
            if swap.MORE in opening.choices:
                answers["more m two-more"] = partial(self._apply, swap.MORE)
                text += " or place two more"
            return Prompt(f"{text}.", answers)
        offers = ("continue",) if self.unfinished and self._is_fresh else ()
        return Prompt(who + self._turn_request(), seat=seat, offers=offers)

    def _turn_request(self) -> str:
        rules, game = self.rules, self.session.game
        if self.first_stone:
            return f": place {self._second_stone}"
        if opening := self.session.swap_opening:
            colour, left = rules.colour(game.to_move), opening.stones_left
            return f", place a {colour} stone ({left} to go, then a colour is chosen)."
        from_empty = game.start_position is None
        if rules.centre_first and from_empty and not game.history:
            return f" to move: the first stone goes on {rules.spell(rules.centre)}."
        if game.stones_left == 2:
            can_replace = rules.replacing and game.stones()
            return f" to move: place two stones{', or replace one' if can_replace else ''}."
        if from_empty and len(game.history) == 2 and rules.closed_to_third_stone():
            return " to move: this stone must keep away from the centre."
        return " to move."

    @property
    def how_to(self) -> str:
        if self.session.phase is not Phase.TURN or self._computer_to_act:
            return ""
        if self._types_offsets and self.session.turn:
            return "Type an offset from the centre, such as R3 or L2U3."
        return super().how_to

    def notes(self) -> list[Note]:
        session, notes = self.session, super().notes()
        if self._past or session.decided:
            return [*map(Note, self.shown.node.comments)]
        if self._is_fresh:
            notes += map(Note, wording.summary(self.rules))
            if self.unfinished:
                other = self.unfinished[1]
                names = " v ".join(map(other.name, range(len(other.people))))
                what = f"round {other.match_round}" if other.in_match else other.rules.title
                text = f"Continue {names}, at turn {other.turn} of {what}?"
                notes.insert(0, Note(text, Tone.RESULT, "continue"))
        if session.swap_opening:
            opener, chooser = session.name(swap.OPENER), session.name(swap.OTHER)
            notes.append(Note(f"{opener} opens against {chooser}. Nobody has a colour yet."))
        if self._advice:
            notes.append(Note(self._advice.text))
        if self._shows_threats:
            summary = self._threat_summary()
            notes.append(Note(" ".join([summary, *wording.explanations(summary)])))
        return notes

    def _threat_summary(self) -> str:
        rules, points_by_threat = self.rules, defaultdict(list)
        for point, player, kind in self._threats:
            points_by_threat[rules.colour(player), kind].append(rules.spell(point))
        parts = []
        for (colour, kind), points in points_by_threat.items():
            if (unnamed := len(points) - _MOST_THREATS_NAMED) > 1:
                points[_MOST_THREATS_NAMED:] = [f"{unnamed} more"]
            parts.append(f"{colour} {kind} at {wording.listed(points)}")
        return f"Threats: {'; '.join(parts) or 'none'}."

    def tips(self) -> list[str]:
        is_new = self._is_fresh and not self.session.decided
        return ["Click a point, type it, or pick it with ^P and the arrows."] if is_new else []

    def marks(self) -> dict[Point, Mark]:
        hinted = self._advice.points if self._advice and not self._past else ()
        return dict.fromkeys(hinted, Mark.HINT) | super().marks()

    def _present_buttons(self) -> list[str]:
        session = self.session
        if session.decided:
            return ["back", "undo", "review", "rematch", "new"]
        if not self._is_fresh or self.first_stone or self.prompt.answers:
            return ["back", "undo", "hint", "threats", "new"]
        has_computer = any(person.level for person in session.people)
        return [
            *self.prompt.offers,
            "hint" if has_computer else "computer",
            "new",
            "mygames",
            "puzzles",
        ]

    def _is_on(self, name: str) -> bool:
        return name == "threats" and self._shows_threats

    def introduction(self) -> list[str]:
        others = "`computer` plays against you, `new` has the other games, and `puzzles` puzzles."
        is_new = self._is_fresh and not any(each.level for each in self.session.people)
        return [*([others] if is_new else []), *super().introduction()]

    def farewell(self) -> list[str]:
        return [self.session.result_sentence] if self.session.phase is Phase.OVER else []
