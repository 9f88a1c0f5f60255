import re

import pytest

from stonecli.cli import COMMANDS

from support import run

RULE_FLAGS = ["--size", "--players", "--stalemate", "--repetition", "--tournament", "--opening"]


def flags_in(section):
    return re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", section)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_the_rule_flags_apart(name):
    own, heading, rules = run(name, "--help").stdout.partition("\nRule options:\n")
    expected = {"rules": [], "puzzle": [], "engine": RULE_FLAGS}
    expected["match"] = [*RULE_FLAGS, "--columns"]
    assert flags_in(rules) == expected.get(name, [*RULE_FLAGS, "--columns", "--first"])
    assert bool(heading) == bool(rules)
    assert "--help" in flags_in(own)
    assert not set(flags_in(own)) & set(RULE_FLAGS)
