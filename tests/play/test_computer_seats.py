import pytest

from stonecli.play import commands, computer
from stonecli.play.session import Stage
from stonecli.rules.variants import GAMES

from support.tables import (
    FIRST_WINS,
    asked,
    moves,
    new_table,
    play,
    reopened,
    say,
    think,
    turns,
    verified,
)


def against_computer(game="dragon-stones", seat=2, **options):
    return new_table(game, ["Ana"], {seat: "1"}, **options)


def test_undo_goes_back_to_the_persons_turn_and_redo_returns():
    table = against_computer(seat=1)
    assert say(table, "undo") == "There is nothing to undo."
    moves(table, "A1 T1")
    whole = turns(table)
    say(table, "undo")
    assert turns(table).split() == whole.split()[:3]
    assert asked(table) == "Ana (Black) to move."
    say(table, "redo")
    assert turns(table) == whole


def test_a_thought_that_the_game_has_left_behind_is_stopped_and_dropped():
    table = against_computer()
    commands.enter(table, "K10")
    thought = table.thought
    conclusion = thought.run()
    commands.enter(table, "undo")
    table.conclude(thought, conclusion)
    assert thought.stop.is_set()
    assert turns(table) == ""


def test_resigning_while_the_computer_thinks_is_the_persons_loss():
    table = against_computer()
    commands.enter(table, "K10")
    commands.enter(table, "resign")
    assert asked(table) == "Computer (Black) wins by resignation."


def test_undoing_a_resumed_result_takes_back_no_turn():
    table = against_computer(seat=1)
    say(table, "A1", "resign")
    table = reopened(table)
    assert say(table, "undo") == "Took back the resignation."


def test_a_seed_repeats_a_game_even_across_a_resume(tmp_path, no_clock):
    options = ["dragon-stones", "--computer=black", "--level=2", "--seed=7", "--save"]
    play([*options, tmp_path / "a"], ["K10", "A1", "T1", "A19"])
    play([*options, tmp_path / "b"], ["K10", "A1"])
    play(["--resume", tmp_path / "b"], ["T1", "A19"])
    whole, resumed = (verified(tmp_path / name)[0].record for name in "ab")
    assert (len(whole.moves), whole.turns) == (8, resumed.turns)
    assert resumed.tag("Computer2") == "2"


@pytest.mark.parametrize("game", [*GAMES, "--players=3"])
def test_computers_finish_a_game_by_themselves(game, tmp_path):
    seats = ["--computer=1", "--computer=2", *["--computer=3"] * (game not in GAMES)]
    size = ["--size=9"] * (game in GAMES and game != "five-stones")
    play([game, *seats, *size, "--level=1", "--seed=1", "--save", tmp_path / "g"])
    (verdict,) = verified(tmp_path / "g")
    assert verdict.result
    assert verdict.record.rules.repetition == verdict.record.rules.replacing


def test_repetition_is_off_against_a_person_and_a_level_alone_seats_the_computer(tmp_path):
    play(["--level=1", "--save", tmp_path / "g"], ["a1+f6"])
    (verdict,) = verified(tmp_path / "g")
    assert (verdict.turns, verdict.record.rules.repetition) == (2, False)


@pytest.mark.parametrize("seat", [1, 2])
def test_the_computer_takes_its_part_in_a_swap(seat):
    table = against_computer("d-pente", seat)
    say(table, *(["white"] if seat == 1 else ["K10", "A1", "L10", "T1"]))
    assert table.sitting.opening is None
    again = reopened(table)
    assert again.sitting.people == table.sitting.people
    record = verified(table.file.path)[0].record
    assert record.tag(f"Computer{record.players.index('Computer') + 1}") == "1"
    say(again, "undo")
    assert again.sitting.stage is (Stage.COLOUR if seat == 1 else Stage.TURN)
    assert asked(again).startswith("Ana, ")


def test_a_hint_and_the_threats_name_the_winning_point(no_clock):
    table = new_table("dragon-stones")
    moves(table, "A10 K1 B10 K3 C10 K5 D10 K7")
    assert "E10" in say(table, "hint")
    assert len(turns(table).split()) == 8
    shown = play(["dragon-stones"], [*FIRST_WINS.split()[:7], "threats"]).stdout
    assert "J10 and O10" in shown.splitlines()[-2]


@pytest.mark.parametrize("accepts", [True, False])
def test_the_computer_answers_an_offer_at_once(monkeypatch, accepts):
    monkeypatch.setattr("stonecli.engine.player.accepts_draw", lambda game, seat: accepts)
    table = against_computer()
    assert ("declines" in say(table, "K10", "draw")) != accepts
    assert table.sitting.result == ("1/2-1/2" if accepts else "*")


def test_the_computers_offer_can_be_taken_or_played_past(monkeypatch):
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: True)
    table = against_computer()
    say(table, "K10")
    assert asked(table) == "Computer offers a draw. Ana, agreed?"
    commands.enter(table, "A1")
    assert (table.offer, turns(table).split()[-1]) == (None, "A1")
    table = against_computer()
    say(table, "K10", "yes")
    assert verified(table.file.path)[0].record.termination == "agreement"


def test_computers_that_only_replace_agree_to_stop(monkeypatch):
    def shuffle(game, *_):
        return next(turn for turn in game.legal_turns() if turn.replaces or not game.history)

    monkeypatch.setattr("stonecli.engine.player.choose_turn", shuffle)
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: False)
    table = new_table(levels={1: "1", 2: "1"}, stalemate=False)
    think(table)
    assert table.sitting.result == "1/2-1/2"
    assert len(table.sitting.game.history) == computer.PATIENCE + 1
