"""Plays records through the rules and says what happened. Start with judge.py."""
