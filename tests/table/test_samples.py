import pytest

from stonecli.batch.driver import judged_games
from stonecli.rules.variants import Options
from stonecli.table import samples

from support import SAMPLES
from support.replay import PENTE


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
