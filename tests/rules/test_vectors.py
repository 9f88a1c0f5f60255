"""Agreement with other referees, on seeded games and on real ones."""

import csv

import pytest

from support import codes, json_lines, run, verdicts


def as_record(vector):
    tags = {"Game": vector.get("game", "five-stones"), "Opening": "centre"}
    tags |= {key: str(vector[key]) for key in ("stalemate", "tournament") if key in vector}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + vector["moves"] + "\n"


def turn_of(place, vector):
    """Vectors count Connect6 by stones."""
    return place // 2 + 1 if place and vector.get("game") == "connect6" else place


def check(vector, found):
    assert codes(found) == [vector["why_illegal"]] * bool(vector["why_illegal"]), vector["id"]
    if vector["illegal_at"]:
        expected = turn_of(vector["illegal_at"], vector)
        assert found["problems"][0]["turn"] == expected, vector["id"]
    last_legal = vector["ended_at"] or (not vector["illegal_at"] and len(vector["moves"].split()))
    if last_legal:
        assert found["turns"] == turn_of(last_legal, vector), vector["id"]
    assert (found["winner"], found["how"]) == (vector["winner"], vector["how"]), vector["id"]
    assert found["captured"] == vector.get("captured", [0, 0]), vector["id"]


@pytest.mark.parametrize("name", ["five-stones", "pente-family"])
def test_every_vector_agrees(vectors, name):
    cases = vectors(name)
    text = "".join(map(as_record, cases))
    with_boards, quick = verdicts(text, "--board"), verdicts(text)
    for vector, found, found_quickly in zip(cases, with_boards, quick, strict=True):
        check(vector, found)
        final = [sorted(vector["final"][player].split()) for player in "12"]
        assert list(map(sorted, found.pop("stones"))) == final, vector["id"]
        assert found_quickly == found


def test_dragon_stones_is_pente_without_its_opening(vectors):
    cases = [
        vector
        for vector in vectors("pente-family")
        if vector["game"] == "pente" and vector["why_illegal"] != "opening"
    ]
    found = verdicts("".join(map(as_record, cases)), "--game", "dragon-stones")
    for vector, each in zip(cases, found, strict=True):
        check(vector, each)


def test_real_games_agree_with_the_table(shared):
    folder = shared / "records" / "pente-org"
    result = run("verify", "--format", "json", folder)
    with open(folder.with_suffix(".tsv"), newline="") as table:
        expected = {row.pop("file"): row for row in csv.DictReader(table, delimiter="\t")}
    found = {
        game["file"].removeprefix(f"{folder}/"): {
            "turns": str(game["turns"]),
            "winner": str(game["winner"] or ""),
            "how": game["how"] or "",
            "captured1": str(game["captured"][0]),
            "captured2": str(game["captured"][1]),
            "claimed": game["claimed"],
            "problem": "".join(codes(game)),
        }
        for game in json_lines(result)
    }
    assert found == expected
    assert result.exit_code == 1
