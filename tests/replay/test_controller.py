import random
from pathlib import Path

import pytest

from stonecli.batch.driver import Judged, judged_games, read_records
from stonecli.referee.judge import judge
from stonecli.replay import samples, story
from stonecli.replay.controller import ReplayController
from stonecli.replay.game_list import GameList
from stonecli.replay.picker import Picker
from stonecli.replay.state import State
from stonecli.rules.game import Game
from stonecli.rules.turns import Point
from stonecli.rules.variants import Options
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.notices import Refused
from stonecli.terminal.theme import Theme

SAMPLES = Path(__file__).parents[2] / "games"
PENTE = '[Game "Pente"]\n'


def shelf_of(text):
    records = enumerate(read_records([text.encode()]), 1)
    return GameList(Judged("game.txt", number, judge(record)) for number, record in records)


def study_of(text):
    return ReplayController(shelf_of(text))


def played(study):
    return " ".join(str(done.turn) for done in study.cursor.game.history)


def test_the_samples_are_valid_and_end_in_every_way():
    verdicts = [judged.verdict for judged in judged_games([str(SAMPLES)], Options())]
    assert [verdict.problems + verdict.notes for verdict in verdicts] == [[]] * len(verdicts)
    assert {verdict.how or verdict.record.termination for verdict in verdicts} == {
        *("line", "captures", "stalemate", "full-board", "repetition", "last-standing"),
        *("resignation", "agreement"),
    }


def test_samples_come_from_the_package_where_there_is_one(tmp_path, monkeypatch):
    assert set(samples.sample_files()) == {path.stem for path in SAMPLES.glob("*.txt")}
    (tmp_path / "only.txt").write_text(f"{PENTE}K10")
    monkeypatch.setattr(samples.resources, "files", {"stonecli.samples": tmp_path}.get)
    assert [judged.file for judged in samples.sample_games(["only"], Options())] == ["only"]


def test_a_sample_is_found_by_part_of_its_name():
    assert samples.sample_names("Three Question") == ["three-question"]
    assert samples.sample_names("line") == ["five-stones-line", "dragon-stones-line"]
    with pytest.raises(ValueError, match="did you mean three-question"):
        samples.sample_names("three-questoin")


def test_variations_are_entered_and_left():
    study = study_of(f"{PENTE}1. K10 L10 (1... A1 2. A2 (2. B2 B3) A3) (1... T1) 2. M10")
    study.go_to(2)
    offers = [story.offer(study.cursor, variation) for variation in study.cursor.variations]
    assert offers == ["A1 instead of L10", "T1 instead of L10"]
    study.enter()
    study.forward()
    study.enter()
    study.end()
    assert (played(study), study.cursor.depth) == ("K10 A1 B2 B3", 2)
    study.leave()
    assert played(study) == "K10 A1 A2"
    study.leave()
    study.enter(2)
    assert played(study) == "K10 T1"
    study.back()
    study.end()
    assert (played(study), study.cursor.depth) == ("K10 L10 M10", 0)


def test_going_back_leaves_every_variation_that_starts_there():
    study = study_of(f"{PENTE}1. K10 L10 (1... A1 (1... B1))")
    study.end()
    study.enter()
    study.enter()
    study.back()
    assert (played(study), study.cursor.depth) == ("K10", 0)


def test_an_illegal_variation_shows_its_fault_and_spoils_nothing():
    study = study_of(f"{PENTE}1. K10 L10 (1... K10) 2. M10")
    study.go_to(2)
    study.enter()
    assert [problem.code for problem in story.faults(study.cursor)] == ["occupied"]
    study.back()
    study.end()
    assert (played(study), story.faults(study.cursor)) == ("K10 L10 M10", [])


def test_a_fault_ends_the_line_but_its_correction_can_be_entered():
    study = study_of(f"{PENTE}1. K10 L10 2. K10 (2. A1 A2) A3 3. A4")
    study.go_to(5)
    assert (played(study), study.cursor.scene.marked) == ("K10 L10", (Point.named("K10"),))
    assert story.ending(study.cursor) == ""
    study.enter()
    assert played(study) == "K10 L10 A1"


def test_half_of_an_illegal_connect6_turn_is_not_shown():
    study = study_of('[Game "Connect6"]\n1. K10 L10+L11 2. M10+L10')
    study.end()
    assert played(study) == "K10 L10+L11"


def test_a_refusal_changes_nothing():
    study = study_of(f"{PENTE}1. K10")
    for request in (study.back, study.enter, study.leave, lambda: study.go_to(2)):
        with pytest.raises(Refused):
            request()
    for number in (0, 2):
        with pytest.raises(Refused, match=f"no game {number}"):
            study.open(number)
    assert (study.number, study.cursor.turn) == (1, 0)


def test_any_walk_keeps_the_board_true():
    study, chance = study_of((SAMPLES / "five-stones-variations.txt").read_text()), random.Random(1)
    state, depths = State(study.shelf, study, 1), set()
    for _ in range(600):
        steps = (study.forward,) * 4 + (study.enter,) * 2 + (study.back, study.leave)
        state.attempt(chance.choice((*steps, lambda: study.go_to(chance.randrange(11)))))
        cursor, fresh = study.cursor, Game(study.cursor.rules)
        for move in cursor.moves[: cursor.turn]:
            fresh.play(move.turn)
        assert (cursor.game.stones(), cursor.game.outcome) == (fresh.stones(), fresh.outcome)
        depths.add(cursor.depth)
    assert depths == {0, 1, 2}


@pytest.mark.parametrize(
    ("tags", "ending"),
    [
        ("", "The record ends here, with no result."),
        ('[Result "0-1"]', "0-1 claimed, not decided on the board."),
        ('[Result "0-1"][Termination "time"][Player2 "de Wit"]', "de Wit (Black) wins on time."),
        ('[Result "draw"][Termination "agreement"]', "It is a draw by agreement."),
    ],
)
def test_an_ending_says_only_what_the_record_does(tags, ending):
    study = study_of(f"{PENTE}{tags}\n1. K10")
    assert story.ending(study.cursor) == ""
    study.end()
    assert story.ending(study.cursor) == ending


def test_a_shelf_reads_only_as_far_as_it_is_asked():
    shelf = shelf_of(f"{PENTE}1. K10 *\n" * 50)
    assert shelf.has(3)
    assert (len(shelf.entries), shelf.complete) == (3, False)
    assert not shelf.has(51)


def test_a_packed_game_comes_back_whole():
    annotated = f"{PENTE}1. K10! {{first}} L10 (1... A1) 2. K10 *\n"
    deep = f"{PENTE}1. K10 {'(1. K9 ' * 1500}{')' * 1500} *\n"
    shelf = shelf_of(annotated * 30 + deep)
    assert shelf.has(31)
    first, packed = shelf.game(1).verdict, shelf.game(30).verdict
    assert (packed.record, packed.turns, packed.fault) == (first.record, 2, first.fault)
    assert packed.problems[0].line == 60
    assert sum(1 for _ in shelf.game(31).verdict.record.lines()) == 1501


def test_a_round_leads_only_to_the_next_of_its_match():
    match = (SAMPLES / "three-question.txt").read_text()
    study = study_of(f"{match}\n{match}")
    while study.can_go_on:
        study.forward()
    assert study.number == 3


def test_the_next_game_passes_over_one_that_cannot_be_shown():
    shelf = shelf_of(f'{PENTE}1. K10 *\n[Game "Chequers"]\n1. K10 *\n{PENTE}1. A1 *')
    state = State(shelf, ReplayController(shelf), 1)
    state.attempt(lambda: state.open(2))
    assert state.news.startswith("Game 2 cannot be shown")
    state.open_neighbour(1)
    assert state.study.number == 3


def test_autoplay_stops_at_the_end_and_starts_again_from_the_start():
    study = study_of(f"{PENTE}1. K10 L10")
    state = State(study.shelf, study, 3)
    state.toggle_autoplay()
    state.tick()
    assert (study.cursor.turn, state.playing) == (2, False)
    state.toggle_autoplay()
    assert (study.cursor.turn, state.playing) == (0, True)
    speeds = [state.change_speed(faster) or state.speed for faster in (1, 1, 1, 1, 0)]
    assert speeds == [4, 8, 16, 16, 8]


def picker_text(shelf, words=""):
    picker, canvas = Picker(shelf), Canvas(80, 24)
    picker.search(words)
    picker.draw(canvas, Theme(), "", print)
    return "\n".join("".join(character for character, _ in row.values()) for row in canvas.rows)


def test_a_search_gives_up_only_once_every_game_is_read():
    shelf = shelf_of(f"{PENTE}1. K10 *\n" * 3)
    shelf.has(1)
    assert "Still looking" in picker_text(shelf, "nobody")
    shelf.has(4)
    assert "No game has those words" in picker_text(shelf, "nobody")


def test_a_long_event_does_not_hide_the_date_in_the_list():
    shelf = shelf_of(f'{PENTE}[Event "{"Championship " * 9}"]\n[Date "2024.03.09"]\n1. K10')
    shelf.has(1)
    assert "2024.03.09" in picker_text(shelf)
