import pytest

from support.play import (
    FIRST_WINS,
    SECOND_WINS,
    enter,
    enter_words,
    new_play,
    play,
    reopened,
    verified,
)


@pytest.fixture
def won():
    """Ana has won the first round."""
    mode = new_play("three-question", ["Ana", "Ben"])
    enter_words(mode, FIRST_WINS)
    return mode


def test_a_whole_evening_in_line_mode(tmp_path):
    lines = [*FIRST_WINS.split(), "Why?", "", "Because.", "play"]
    lines += [*SECOND_WINS.split(), "", "play", "K10", "resign", "Who?", "You."]
    result = play(["three-question", "--name=Ana", "--name=Ben", "--save", tmp_path / "m"], lines)
    assert "The question needs an answer." in result.stderr
    assert result.stdout.split("Three Question Dragon Stones\n")[-1].splitlines()[:10] == [
        "Round 1: Ana (White) wins with a line.",
        "  Ana asked: Why?",
        "  Ben answered: Because.",
        "  Ben chose to play on.",
        "Round 2: Ana (Black) wins with a line.",
        "  Ana asked nothing.",
        "  Ben chose to play on.",
        "Round 3: Ben (White) wins by resignation.",
        "  Ben asked: Who?",
        "  Ana answered: You.",
    ]
    rounds = [verdict.record for verdict in verified(tmp_path / "m")]
    assert [record.tag("Then") for record in rounds] == ["play", "play", None]


@pytest.mark.parametrize(
    "text",
    [
        "quit",
        "undo",
        "K10",
        "?",
        "/etc",
        "# 1",
        "为什么？",
        "لماذا؟",
        "👩‍👧 é",
        'a "b"] [c "d',
        "\\",
        "{ (",
    ],
)
def test_any_text_is_kept_as_typed(won, text):
    enter(won, text)
    mode = reopened(won)
    assert mode.prompt.text == "Ben, answer Ana's question truthfully."
    enter(mode, text)
    record = verified(mode.series.file.path)[0].record
    assert (record.tag("Question"), record.tag("Answer")) == (text, text)


def test_commands_take_a_slash_while_text_is_wanted(won):
    enter(won, "Wyh?", "/undo", "//undo")
    assert verified(won.series.file.path)[0].record.tag("Question") == "/undo"
    assert "shorten" in enter(won, "a" * 10_001)


def test_a_waived_question_stays_waived_and_the_loser_may_quit(won):
    enter(won, "")
    mode = reopened(won)
    assert mode.prompt.text == "Ben, play round 2 or stop?"
    enter(mode, "quit")
    assert reopened(mode).prompt.text == "The match is over."


def test_a_drawn_round_counts_and_has_no_question():
    mode = new_play("three-question", ["Ana", "Ben"])
    enter(mode, "draw", "yes")
    assert "either of you may stop" in mode.prompt.text
    enter(mode, "play")
    assert mode.title == "Three Question, round 2 of 3"
    assert len(verified(mode.series.file.path)) == 2


def test_renaming_reaches_every_round(won):
    enter(won, "", "play", "name 1 Benedict")
    seated = [verdict.record.players for verdict in verified(won.series.file.path)]
    assert seated == [("Ana", "Benedict"), ("Benedict", "Ana")]


def test_a_record_without_names_goes_on_as_a_valid_match(tmp_path):
    path = tmp_path / "match.txt"
    path.write_text('[Match "Three Question"]\n[Round "1"]\n[Then "play"]\n1. K10 1-0\n')
    play(["--resume", path], ["K10", "name 1 Ben"])
    assert [verdict.record.players[0] for verdict in verified(path)] == ["Player A", "Ben"]


def test_the_computer_moves_a_characters_stones_and_a_person_gives_their_words(tmp_path):
    flags = ["--name=Dragon", "--name=Ana", "--computer=1", "--level=1", "--save", tmp_path / "m"]
    lines = ["A1", "resign", "Where is the hoard?", "/undo", "Why?", "/spoken", "play", "A1"]
    shown = play(["three-question", *flags], lines).stdout
    assert "Dragon, ask Ana any one question" in shown
    assert "Took back the question." in shown
    first, second = verified(tmp_path / "m")
    assert (first.turns, first.record.tag("Question")) == (3, "Why?")
    assert (second.turns, second.record.players) == (2, ("Ana", "Dragon"))
    resumed = play(["--resume", tmp_path / "m"], ["A3", "transcript"]).stdout
    assert "Dragon played" in resumed
    assert "Ana answered aloud." in resumed


def test_a_match_has_no_hints():
    for command in ("hint", "threats"):
        assert "match between people" in enter(new_play("three-question"), command)


def test_a_person_answers_a_draw_for_the_computers_character():
    mode = new_play("three-question", ["Ana", "Dragon"], {2: "1"})
    enter(mode, "K10", "draw")
    assert mode.prompt.text == "Ana offers a draw. Dragon, agreed?"
