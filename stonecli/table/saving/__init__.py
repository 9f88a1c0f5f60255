"""Keeps games and notes as they are made, and finds them again.

`files` writes them, and `format` is what a saved game holds. `resuming` opens one to play on, and
`notes` keeps what is added to a game in a replay.
"""
