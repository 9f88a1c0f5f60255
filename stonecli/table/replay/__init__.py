"""Stepping through recorded games: a line at a time, on a full screen, or as pictures."""
