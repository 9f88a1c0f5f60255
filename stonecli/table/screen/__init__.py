"""Pieces of a full screen. They draw what they are given, and know nothing of play."""
