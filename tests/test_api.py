import gc
import weakref

import pytest

import stonecli

from support import COPIERS, SAMPLES, WIN, record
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
        (lambda: stonecli.write(stonecli.read("1. K10 Kk L9")[0]), "not read to its end"),
        (lambda: stonecli.write(stonecli.read(WIN)[0], players=["Ana"]), "its own players"),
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
    return [(move.place, move.number) for line, _ in found.lines() for move in line.moves]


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
