"""The full screens of a replay.

`app` handles a game's keys and clock, `state` is what that screen remembers, and `view` and `panel`
draw it. `pages` has the text of its help and of a turn's details. `picker` is the list of games.
"""
