import re

import pytest

from support import WIN, codes, run, verdicts

ASKED = {"Question": "Why?", "Answer": "Because."}


def round_(number, first="Ana", second="Ben", moves=WIN, **tags):
    tags = {"Match": "Three Question", "Round": number, "Player1": first, "Player2": second} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + moves + "\n"


ONE = round_(1, Then="play", **ASKED)
TWO = round_(2, "Ben", "Ana", Then="play")
THREE = round_(3, **ASKED)


@pytest.mark.parametrize(
    "rounds",
    [
        [ONE, TWO, THREE],
        [ONE, TWO, THREE, ONE, TWO],
        [ONE, f'[Game "Pente"]\n{WIN}\n', TWO],
        [round_(1, Question="Why?")],
        [round_(1, Question="Why?", Then="quit")],
        [round_(1, moves="1. c3 1-0", **ASKED), TWO],
        [round_(1, moves="1. K10 1/2-1/2"), TWO],
        [ONE, round_(2, "BEN", "ana")],
    ],
    ids=range(8),
)
def test_a_sound_match(rounds):
    found = verdicts("".join(rounds))
    assert [game["problems"] + game["notes"] for game in found] == [[]] * len(rounds)


@pytest.mark.parametrize(
    ("rounds", "why"),
    [
        ([ONE, TWO, THREE, round_(4)], "at most 3"),
        ([TWO], "round 1 does not come before"),
        ([ONE, THREE], "round 2 does not come before"),
        ([ONE, TWO, TWO], "repeated"),
        ([round_("first")], "needs a Round tag"),
        ([ONE, round_(2, "Ben", "Cy")], "people have changed"),
        ([round_(1, Then="quit"), TWO], "quit"),
        ([round_(1, moves="1. K10"), TWO], "no result"),
        ([round_(1, moves="1. K10 1/2-1/2", **ASKED)], "only a winner"),
        ([round_(1, Question="Why?", Then="play")], "no answer"),
        ([round_(1, Question="Why?"), TWO], "no answer"),
    ],
    ids=range(11),
)
def test_a_broken_match(rounds, why):
    *sound, last = verdicts("".join(rounds))
    assert all(game["valid"] for game in sound)
    assert codes(last) == ["match"]
    assert why in last["problems"][0]["message"]


def test_the_winner_moving_first_again_is_a_note():
    second = verdicts(ONE + round_(2))[1]
    assert (second["valid"], codes(second, "notes")) == (True, ["match"])


def test_then_is_play_or_quit():
    assert codes(verdicts(round_(1, Then="perhaps"))[0]) == ["bad-tag"]


def test_an_unreadable_round_costs_only_itself():
    found = verdicts(round_(1, moves="1. K10 Lx 1-0", **ASKED) + TWO)
    assert [codes(game) for game in found] == [["syntax"], []]


def report(text, *arguments):
    return run("verify", *arguments, stdin=text).stdout.splitlines()


def test_a_file_that_is_one_match_gets_its_rounds_and_how_it_went():
    won = "valid Dragon Stones game: {} (White) wins with a line after 9 turns."
    assert report(ONE + TWO + THREE) == [
        f"-: round 1: {won.format('Ana')}",
        f"-: round 2: {won.format('Ben')}",
        f"-: round 3: {won.format('Ana')}",
        "-: valid Three Question match of 3 rounds between Ana and Ben: "
        "Ana won round 1, Ben won round 2, Ana won round 3; it ran its 3 rounds.",
    ]


@pytest.mark.parametrize(
    ("rounds", "ending"),
    [
        ([round_(1, Then="Quit")], ": Ana won round 1; Ben quit."),
        ([ONE, round_(2, "Ben", "Ana", "1. K10 0-1", Then="quit")], "Ana won round 2; Ben quit."),
        ([round_(1, moves="1. K10 1/2-1/2", Then="quit")], "round 1 was drawn; one of them quit."),
        ([round_(1, "", "", Then="quit")], "White (player 1) won round 1; Black (player 2) quit."),
        ([ONE], "Ana won round 1; it is unfinished."),
        ([ONE, TWO, round_(3, moves="1. K10")], "round 3 has no result; it is unfinished."),
        ([ONE, TWO, round_(3, Then="quit")], "; it ran its 3 rounds."),
        ([ONE, round_(2)], ", with 1 note: Ana won round 1, Ana won round 2; it is unfinished."),
        ([ONE, THREE], " (match): Ana won round 1, round 3 is invalid."),
        ([round_(1, moves="1. K10 K10")], " (occupied): round 1 is invalid."),
        ([round_(1, Game="Chess")], " (unknown-game): round 1 is invalid."),
        ([round_("first")], ": an unnumbered round is invalid."),
        ([ONE, *[TWO] * 50], "round 2 is invalid, round 2 is invalid, and so on."),
    ],
    ids=range(13),
)
@pytest.mark.parametrize("flags", [[], ["-v"], ["--format", "github"]], ids=str)
def test_how_a_match_went(rounds, ending, flags):
    *_, last = (line for line in report("".join(rounds), *flags) if not line.startswith("::"))
    assert f"valid Three Question match of {len(rounds)} round" in last
    assert last.endswith(ending)


def test_the_notes_of_a_lone_match_are_shown():
    assert sum("note: match" in line for line in report(ONE + round_(2))) == 1


def test_a_batch_tells_its_first_ten_matches():
    text = f'{ONE}[Game "Pente"]\n{WIN}\n{TWO}' + round_(1, Then="quit") * 11
    first, _endings, *matches, last = report(text)
    assert first.startswith("14 games")
    assert matches[0].startswith("-:1: valid Three Question match of 2 rounds")
    assert [line.endswith("Ben quit.") for line in matches] == [False] + [True] * 9
    assert last == "12 Three Question matches in all (-v shows them)."
    assert sum("Question match of" in line for line in report(text, "-v")) == 12


def test_a_match_ends_with_its_file_however_many_processes_read_them(tmp_path):
    for name, text in enumerate([ONE + TWO, THREE, f"{WIN} 1-0\n" * 200 + ONE + TWO + THREE]):
        (tmp_path / str(name)).write_text(text)
    one, two = (run("verify", tmp_path, "--jobs", jobs).stdout for jobs in (1, 2))
    assert one == two
    assert re.findall(r"(\w+) Three Question match of (\d)", one) == [
        ("valid", "2"),
        ("invalid", "1"),
        ("valid", "3"),
    ]
