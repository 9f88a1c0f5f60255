"""The names that pictures.py imports. They are in `wording`."""

from stonecli.replay.wording import ending, fault_text, faults, last_turn, occasion

__all__ = ["ending", "fault_text", "faults", "last_turn", "occasion"]
