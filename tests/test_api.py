import gc
import subprocess
import sys
import weakref

import pytest

import stonecli
from stonecli import new_game as new

from support import COPIERS, SAMPLES, WIN, played, record
from support.routes import fully_judged


@pytest.mark.parametrize("size", [(13, 9), "13x9"])
def test_sizes(size):
    rules = stonecli.new_game("pente", size=size).rules
    assert (rules.width, rules.height) == (13, 9)


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: stonecli.new_game(stalemate="off"), "True, False"),
        (lambda: stonecli.new_game("chess"), "not a game"),
        (lambda: stonecli.parse_turn("K1O", stonecli.new_game()), "letter O"),
        (lambda: stonecli.write(stonecli.read("1. K10 Kk L9")[0]), "not all read"),
        (lambda: stonecli.write(stonecli.read(WIN)[0], players=["Ana"]), "its own players"),
        (lambda: stonecli.write(record(WIN), tags={"Result": "0-1"}), "its own players and result"),
        (lambda: stonecli.write(new(), tags={"size": 9}), "would change the game"),
        (lambda: stonecli.write(new(), tags={"Position": "Red: c3"}), "would change the game"),
        (lambda: stonecli.write(new(), tags={'A"] [B': 1}), "not a tag's name"),
        (lambda: stonecli.write(new(), tags={"": 1}), "not a tag's name"),
        (lambda: stonecli.write(new(), tags={"Result": "maybe"}), "must be"),
        (lambda: stonecli.write(new(), players=["Ana"], tags={"Red": "Ben"}), "not in both"),
        (lambda: stonecli.write(stonecli.judge(record(WIN)).game, tags={"Result": "0-1"}), "0-1"),
        (lambda: stonecli.choose_turn(new(), level=9), "the levels are 1, 2"),
        (lambda: stonecli.choose_turn(stonecli.judge(record(WIN)).game), "is over"),
        (lambda: stonecli.analyze(new(), seconds=0), "above 0"),
        (lambda: stonecli.analyze(new(), seconds=float("nan")), "above 0"),
    ],
)
def test_what_would_go_wrong_silently_is_refused(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def test_read_file_gives_every_record_before_it_fails(tmp_path):
    (tmp_path / "a.gz").write_bytes(b"\x1f\x8b broken")
    (tmp_path / "b").write_text(WIN)
    records = stonecli.read_file(tmp_path)
    assert len(next(records).turns) == 9
    with pytest.raises(stonecli.Unreadable, match=r"a\.gz"):
        next(records)


@pytest.mark.parametrize("encoding", ["hex", "rot13", "zlib", "idna", "undefined", "nope", "a\0"])
def test_an_encoding_that_is_not_for_text_is_unknown(tmp_path, encoding):
    (tmp_path / "game").write_text(WIN)
    with pytest.raises(LookupError):
        list(stonecli.read_file(tmp_path, encoding=encoding))


def test_read_file_does_not_judge(tmp_path, monkeypatch):
    (tmp_path / "games").write_text(f"{WIN}\n1. K10 K10\n")
    judged = fully_judged(monkeypatch)
    assert [len(record.turns) for record in stonecli.read_file(tmp_path)] == [9, 2]
    assert judged == []


def places(found):
    return [(move.span, move.number) for line, _ in found.lines() for move in line.moves]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "five-stones-variations.txt").read_text(encoding="utf-8"),
        "1. K10 " + "(1. K11 L9 " * 2000 + ")" * 2000 + " L10 *",
        f"{WIN} A9",
        '[Game "Chess"] K10',
    ],
    ids=["annotated", "deep", "illegal", "unknown game"],
)
def test_records_and_verdicts_are_copied_whole(text, copier):
    verdict = stonecli.judge(record(text))
    twin = COPIERS[copier](verdict)
    for copied in (twin.record, COPIERS[copier](verdict.record)):
        assert copied == verdict.record
        assert (places(copied), copied.problems) == (
            places(verdict.record),
            verdict.record.problems,
        )
    assert (twin.problems, twin.turns, twin.how) == (verdict.problems, verdict.turns, verdict.how)


def test_a_long_record_is_freed_without_waiting_for_the_collector():
    gc.disable()
    try:
        verdict = stonecli.judge(record(f"1. K10 {{{'word ' * 5000}}} K10"))
        held = weakref.ref(verdict.record)
        del verdict
        assert held() is None
    finally:
        gc.enable()


def test_tags_are_written_and_read_back():
    tags = {"Event": 'The "Open"] \\', "Round": 3, "Result": "0-1", "Termination": "resignation"}
    found = record(stonecli.write(played("pente", "K10 L9"), players=["Ana"], tags=tags))
    assert [found.tag(name) for name in tags] == list(map(str, tags.values()))
    assert (found.players[0], found.claimed, stonecli.judge(found).valid) == ("Ana", "0-1", True)


def test_a_tag_of_none_is_written_as_unknown():
    assert '[Date "?"]' in stonecli.write(played("pente", "K10"), tags={"Date": None})


def test_one_name_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="a list of names"):
        stonecli.write(played("pente", "K10"), players="Ana")


def test_a_winner_tag_gives_an_undecided_game_its_result():
    text = stonecli.write(played("pente", "K10"), players=["Ana", "Ben"], tags={"Winner": "Ben"})
    assert record(text).claimed == "0-1"


def test_tags_replace_those_of_a_record_and_leave_it_unchanged():
    original = record(f'[Event "Old"] [Site "Here"] {WIN}')
    found = record(stonecli.write(original, tags={"event": "New"}))
    assert (found.tag("Event"), found.tag("Site"), original.tag("Event")) == ("New", "Here", "Old")


def test_the_engine_repeats_for_a_seed_and_leaves_the_game_alone(no_clock):
    game = played("five-stones", "c3+d4")
    turns = [stonecli.choose_turn(game, level=1, seed=seed) for seed in range(8)]
    assert turns == [stonecli.choose_turn(game, level="1", seed=seed) for seed in range(8)]
    assert (len(set(turns)) > 1, len(game.history)) == (True, 1)
    assert all(turn in game.legal_turns() and str(turn).islower() for turn in turns)


def test_an_analysis_has_a_proof_or_an_estimate():
    won = stonecli.analyze(new(position="Red: a1 b1 c1 d1; Blue: e1; to move: Red"))
    assert (str(won.best), won.win_in, won.estimate) == ("xe1", 1, None)
    level = stonecli.analyze(played("pente", "K10"), seconds=0.05)
    assert (level.win_in, level.loss_in, type(level.estimate)) == (None, None, int)


def test_the_search_is_not_loaded_until_it_is_called():
    code = "import sys; from stonecli import *; print(str(new_game()), *sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "stonecli.api" in loaded
    late = [
        name for name in loaded.split() if name.startswith(("stonecli.engine", "stonecli.arena"))
    ]
    assert late == ["stonecli.engine", "stonecli.engine.levels"]


def test_a_round_played_after_quit_is_refused_as_the_command_refuses_it(tmp_path):
    tags = '[Match "Three Question"]\n[Round "{}"]\n[Then "quit"]\n1. K10 1-0\n'
    (tmp_path / "match").write_text(text := tags.format(1) + tags.format(2))
    for records in (stonecli.read(text), stonecli.read_file(tmp_path / "match")):
        found = [[each.code for each in stonecli.judge(record).problems] for record in records]
        assert found == [[], ["match"]]
