import pytest

from support import WIN, codes, verdicts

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
