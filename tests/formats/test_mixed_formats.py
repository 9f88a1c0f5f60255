"""Files of several formats, joined with `cat`, never pass with games unjudged."""

from itertools import permutations

import pytest

from support import codes, run, verdicts

SAMPLES = {
    "stones": '[Game "Pente"]\n1. K10 L9\n',
    "sgf": "(;GM[4];B[hh];W[ig])\n",
    "psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n",
}


@pytest.mark.parametrize(("first", "second"), list(permutations(SAMPLES, 2)))
def test_the_second_format_is_a_problem(first, second):
    found = verdicts(SAMPLES[first] + SAMPLES[second])
    assert found[0]["turns"] == 2
    assert codes(found[-1]) == ["syntax"]
    assert found[-1]["problems"][0]["line"] == SAMPLES[first].count("\n") + 1


def test_unreadable_games_stay_apart_when_they_are_copied(tmp_path):
    (tmp_path / "bad").write_text("K10 L9 Kk\n")
    copied = run("convert", *[tmp_path / "bad"] * 3, "--to", "stones").stdout
    assert [codes(game) for game in verdicts(copied)] == [["syntax"]] * 3
