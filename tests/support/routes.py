"""Watching and switching off the fast path, to compare the two routes to a verdict."""

from stonecli.batch import driver


class NoFastPath:
    """Stands in for FastPath, and leaves every record to the grammar and `judge`."""

    def __init__(self, *_):
        pass

    def judge_valid_games(self, *_):
        return 0

    def needs_input(self, _buffer):
        return False

    def read_if_plain(self, _buffer):
        return None


def switch_off_fast_path(monkeypatch):
    monkeypatch.setattr(driver, "FastPath", NoFastPath)


def fully_judged(monkeypatch):
    """A list that gains each record that the driver gives to `judge` from now on."""
    records, judge = [], driver.judge

    def noting(record, require_finished):
        records.append(record)
        return judge(record, require_finished)

    monkeypatch.setattr(driver, "judge", noting)
    return records
